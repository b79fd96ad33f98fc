import io

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pytest_django.asserts import assertContains

from courses.models import School
from courses.school import whatsapp_link
from tests.courses.admin.forms import Form
from tests.courses.folders import picture
from tests.courses.responses import errors_shown

SCHOOL = "/admin/courses/school/"


def settings_form(client):
    return Form(client, client.get(SCHOOL)["Location"])


def test_name_logo_and_contact_reach_the_site(owner, student, client):
    settings_form(owner).save(
        name="Sekolah Contoh",
        email="halo@example.com",
        whatsapp_url="0812-3456-7890",
        new_logo=SimpleUploadedFile("logo.png", picture((2000, 1000))),
    )
    logo = School.objects.get().logo_url
    for text in ["Sekolah Contoh", "mailto:halo@example.com", "wa.me/6281234567890", logo]:
        assertContains(student.get("/"), text)
    assert Image.open(io.BytesIO(client.get(logo).getvalue())).size == (384, 192)

    settings_form(owner).save(remove_logo="on")
    assert client.get(logo).status_code == 404


def test_bad_logo_saves_nothing(owner):
    page = settings_form(owner).send(name="Baru", new_logo=SimpleUploadedFile("a.png", b"<svg/>"))
    assert list(errors_shown(page)) == ["new_logo"]
    assert School.objects.get().name == "Pandu"


def test_editor_cannot_change_the_school(editor):
    School.objects.create(pk=1)
    assert editor.get(SCHOOL).status_code == 403
    assert editor.post(f"{SCHOOL}1/change/", {"name": "X"}).status_code == 403


@pytest.mark.parametrize(
    "text",
    [
        "0812-3456-7890",
        "812 3456 7890",
        "+62 (0)812 3456 7890",
        "\u202a+62 812\u20113456\u20117890\u202c",
        "wa.me/081234567890",
        "https://api.whatsapp.com/send?phone=6281234567890",
    ],
)
def test_number_as_people_write_it(text):
    assert whatsapp_link(text) == "https://wa.me/6281234567890"


@pytest.mark.parametrize(
    "link", ["https://chat.whatsapp.com/AbC123", "https://wa.me/6281234567890?text=Halo+kak"]
)
def test_whatsapps_own_link_is_kept(link):
    assert whatsapp_link(link) == link


@pytest.mark.parametrize(
    "text", ["0812", "javascript:alert(1)", "https://wa.me.example.com/6281234567890", "http://["]
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValidationError):
        whatsapp_link(text)
