import io
import os
import time

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image
from pytest_django.asserts import assertContains

from content import pictures
from courses.adminkit import unsaved_pictures
from courses.models import Lesson
from tests.courses.admin.forms import Form, edit
from tests.courses.folders import picture

UPLOAD = "/admin/markdown/pictures/"


def upload(client, content, name="Foto Saya.png"):
    return client.post(UPLOAD, {"picture": SimpleUploadedFile(name, content)}).json()


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def read(content):
    return Image.open(io.BytesIO(pictures.read_picture(io.BytesIO(content)).content))


def test_phone_photo_is_upright_smaller_and_says_nothing_of_its_place():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "S"}
    image = read(picture((2000, 1500), "JPEG", exif=exif))
    assert (image.size, dict(image.getexif())) == ((1280, 1707), {})


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "shown"),
    [
        ("CMYK", "JPEG", (0, 0, 0, 0), (255, 255, 255, 255)),
        ("I;16", "PNG", 0x8000, (128, 128, 128, 255)),
        ("1", "PNG", 1, (255, 255, 255, 255)),
        ("LA", "PNG", (0, 128), (0, 0, 0, 128)),
    ],
)
def test_resizing_keeps_colour_and_transparency(mode, kind, colour, shown):
    image = read(saved(Image.new(mode, (2560, 20), colour), kind))
    assert image.size == (1280, 10)
    assert image.convert("RGBA").getpixel((5, 5)) == pytest.approx(shown, abs=3)


def test_small_picture_and_animation_stay_as_they_are():
    frames = [Image.new("RGB", (1400, 10), colour) for colour in ["red", "blue"]]
    for content in [picture(), saved(frames[0], "GIF", save_all=True, append_images=frames[1:])]:
        assert pictures.read_picture(io.BytesIO(content)).content == content


def test_reading_a_result_again_changes_nothing():
    once = pictures.read_picture(io.BytesIO(picture((2000, 30))))
    assert pictures.read_picture(io.BytesIO(once.content)) == once


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG"),
        (lambda: picture((300, 300), "JPEG")[:900], "not a PNG"),
        (lambda: b"x" * (pictures.MAX_PICTURE_BYTES + 1), "larger than 10 MB"),
        (lambda: saved(Image.new("1", (9000, 8000)), "PNG"), "too many pixels"),
        (lambda: saved(Image.new("1", (1, 2_000_000)), "PNG"), "too many pixels"),
    ],
)
def test_bad_file_is_refused_with_its_name_and_cause(editor, make, cause, tmp_path):
    error = upload(editor, make())["error"]
    assert error.startswith("Foto Saya.png: ")
    assert cause in error
    assert not list(tmp_path.iterdir())


def test_a_progressive_jpeg_counts_by_its_samples(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_DECODED_PIXELS", 4_000_000)
    photo = Image.new("RGB", (2600, 2600))

    assert read(saved(photo, "JPEG", subsampling="4:4:4")).width == 1280
    assert read(saved(photo, "JPEG", subsampling="4:2:0", progressive=True)).width == 1280
    with pytest.raises(ValidationError, match="too many pixels"):
        read(saved(photo, "JPEG", subsampling="4:4:4", progressive=True))


def test_unsaved_picture_shows_in_its_editors_preview_only(editor, colleague):
    name = upload(editor, picture())["name"]
    html = editor.post("/admin/markdown/preview/", {"text": f"![a]({name})"}).json()["html"]
    assert f'src="{UPLOAD}{name}"' in html
    assert [each.get(UPLOAD + name).status_code for each in [editor, colleague]] == [200, 404]


def test_two_pictures_with_one_file_name_stay_apart(lesson, editor, student):
    names = [upload(editor, picture((width, 2)), "image.png")["name"] for width in [3, 5]]
    edit(editor, lesson).save(body="\n\n".join(f"![a]({name})" for name in names))
    page = student.get(lesson.get_absolute_url())
    assertContains(page, 'width="3"')
    assertContains(page, 'width="5"')


def test_picture_comes_along_with_copied_text_within_own_courses(
    lesson, editor, colleague, outsider, django_capture_on_commit_callbacks
):
    body = f"![a]({upload(editor, picture())['name']})"
    with django_capture_on_commit_callbacks(execute=True):
        edit(editor, lesson).save(body=body, on_save="draft")
    elsewhere = outsider.user.enrolments.get().course.modules.create(title="M")
    for client, module in [(colleague, lesson.module), (outsider, elsewhere)]:
        Form(client, "/admin/courses/lesson/add/").save(title="B", module=module.pk, body=body)
    assert [each.images.count() for each in Lesson.objects.order_by("pk")] == [1, 1, 0]


def test_unsaved_pictures_are_limited_and_expire(editor, monkeypatch, tmp_path):
    monkeypatch.setattr(unsaved_pictures, "MAX_WAITING", 1)
    first = tmp_path / unsaved_pictures.path_of(editor.user, upload(editor, picture())["name"])
    assert "without saving" in upload(editor, picture((9, 9)))["error"]
    os.utime(first, (0, time.time() - unsaved_pictures.KEPT_FOR.total_seconds() - 60))
    assert "name" in upload(editor, picture((9, 9)))
    assert not first.exists()
