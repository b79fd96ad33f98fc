"""The upload page, and the glossary's own pages."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.models import OPS_GROUP, Enrolment, GlossaryEntry, Lesson, Mail, Quiz, Slot
from courses.notices import GLOSSARY_KEY
from tests.formats.tables.files import table

FILES = {
    "roster": ("name,email\n<b>Baru</b>,baru@example.com".encode("utf-16"), Enrolment),
    "schedule": (table("<b>Baru</b>,,15/05/2077,14.30,15.30,2"), Slot),
    "glossary": (b"term,definition\n<b>Baru</b>,Arti.", GlossaryEntry),
    "quiz": (b"Satu tambah satu? {=Dua ~Tiga}", Quiz),
}


@pytest.fixture
def browser(client, editor, static_files):
    client.force_login(editor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def targets(course, cohort):
    module = course.modules.create(key="m", title="Modul")
    return {"roster": cohort, "schedule": cohort, "glossary": course, "quiz": module}


@pytest.fixture
def send(browser, targets):
    def send(kind, content, **more):
        data = {"target": targets[kind].pk, "file": SimpleUploadedFile("data.txt", content)}
        return browser.post(address(kind), data | more)

    return send


def address(kind):
    return f"{reverse('admin:upload')}?kind={kind}"


def confirmation(preview):
    fields = BeautifulSoup(preview.text, "html.parser").select("form.upload input")
    return {each["name"]: each["value"] for each in fields} | {"save": ""}


def page_of(course):
    page = Lesson.pages.get(course=course, key=GLOSSARY_KEY)
    return page.published and page.published.body


@pytest.mark.parametrize("kind", FILES)
def test_nothing_is_saved_until_the_preview_is_confirmed(
    browser, send, kind, inbox, django_capture_on_commit_callbacks
):
    content, model = FILES[kind]
    before = model.objects.count()
    with django_capture_on_commit_callbacks() as queued:
        preview = send(kind, content)
    assert "1 new" in preview.text
    assert "<b>Baru" not in preview.text
    assert (model.objects.count(), Mail.objects.count(), queued) == (before, 0, [])
    for _click in range(2):
        saved = browser.post(address(kind), confirmation(preview), follow=True)
        assert "data.txt is saved" in saved.text
        assert model.objects.count() == before + 1
    assert len(inbox.take()) == (kind == "roster")


@pytest.mark.parametrize("kind", FILES)
def test_editor_of_another_course_can_neither_see_nor_fill_this_one(browser, send, outsider, kind):
    browser.force_login(outsider)
    assert "Kursus Uji" not in browser.get(address(kind)).text
    content, model = FILES[kind]
    before = model.objects.count()
    assert "Select a valid choice" in send(kind, content, save="").text
    assert model.objects.count() == before


def test_only_editors_open_the_page(browser, mentor, django_user_model):
    ops = django_user_model.objects.create_user("ops@example.com")
    ops.groups.add(Group.objects.get_or_create(name=OPS_GROUP)[0])
    for user, status in [(mentor, 302), (ops, 403)]:
        browser.force_login(user)
        assert browser.get(address("roster")).status_code == status


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"email\nbukan", "Row 2, email, “bukan”"),
        (b"", "The file is empty"),
        pytest.param(b"x" * (2 * 1024 * 1024 + 1), "larger than 2 MB", id="large"),
    ],
)
def test_wrong_file_shows_its_cause_and_no_save_button(send, content, cause):
    page = send("roster", content).text
    assert cause in page
    assert 'name="save"' not in page


def test_largest_file_survives_the_trip_through_the_preview(browser, send):
    content = b"email,catatan\n" + b"a@example.com,%s\n" % (b"x" * 104_000) * 20
    browser.post(address("roster"), confirmation(send("roster", content)))
    assert Enrolment.objects.filter(user__email="a@example.com").exists()


def test_overwriting_is_carried_from_the_preview_to_the_save(browser, send):
    content = FILES["schedule"][0]
    send("schedule", content, save="")
    Slot.objects.update(capacity=9)
    assert "Tick “Replace" in send("schedule", content).text
    browser.post(address("schedule"), confirmation(send("schedule", content, overwrite="on")))
    assert Slot.objects.get().capacity == 2


def test_every_change_to_an_entry_is_published(browser, course):
    def post(view, entry=None, **data):
        url = reverse(f"admin:courses_glossaryentry_{view}", args=[entry.pk] if entry else [])
        return browser.post(url, data)

    for term in ("CPC", "CPM"):
        post("add", course=course.pk, term=term, definition="Lama.")
    cpc, cpm = course.glossary.all()
    assert "already has this term" in post("add", course=course.pk, term="cpc", definition="x").text
    assert "already has this term" in post("change", cpm, term="cpc", definition="x").text
    post("change", cpc, term="CPC", definition="Baru.")
    post("delete", cpm, post="yes")
    assert page_of(course) == "## CPC\n\nBaru.\n"
    post("changelist", action="delete_selected", _selected_action=cpc.pk, post="yes")
    assert page_of(course) is None


def test_editor_sees_only_their_own_glossary(browser, course, outsider):
    entry = course.glossary.create(term="Rahasia", definition="Arti.")
    url = reverse("admin:courses_glossaryentry_changelist")
    assert "Rahasia" in browser.get(url).text
    browser.force_login(outsider)
    assert "Rahasia" not in browser.get(url).text
    browser.post(f"{url}{entry.pk}/change/", {"term": "Lain", "definition": "x"})
    browser.post(f"{url}add/", {"course": course.pk, "term": "Lain", "definition": "x"})
    assert [each.term for each in course.glossary.all()] == ["Rahasia"]
