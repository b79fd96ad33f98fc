from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from courses.assignments.forms import web_addresses
from courses.assignments.uploads import LARGEST_FILE_MB, SUFFIXES, check_file
from pandu.web.middleware import LARGEST_FORM_MB
from tests.courses.assignments.samples import PDF
from tests.courses.folders import picture
from tests.paths import CHECKOUT

pytestmark = pytest.mark.quick


def zipped(name):
    with ZipFile(content := BytesIO(), "w") as archive:
        archive.writestr(name, "<x/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "given_name", "name"),
    [
        (PDF, "C:\\Tugas\\Rencana.PDF", "Rencana.pdf"),
        (PDF, "rencana.docx", "rencana.pdf"),
        (PDF, "rencana", "rencana.pdf"),
        (PDF, "a\u202efdp\n.txt", "afdp .pdf"),
        (zipped("xl/workbook.xml"), "anggaran.xlsx", "anggaran.xlsx"),
        ("harga;jumlah\r\né;2".encode("utf-16"), "data.csv", "data.csv"),
        ("harga;jumlah\r\né;2".encode("cp1252"), "data.csv", "data.csv"),
        (picture(), "foto.pdf", "foto.png"),
        (picture(kind="WEBP"), "foto.webp", "foto.webp"),
    ],
    ids=range(9),
)
def test_a_file_is_kept_whole_and_named_by_its_content(content, given_name, name):
    checked = check_file(BytesIO(content), given_name)

    assert (checked.name, checked.content) == (name, content)


@pytest.mark.parametrize(
    ("content", "name", "code"),
    [
        (b"", "a.pdf", "empty"),
        (PDF + bytes(LARGEST_FILE_MB * 2**20), "a.pdf", "size"),
        (b"<svg/>", "a.svg", "kind"),
        (b"<html>", "a.html", "kind"),
        (zipped("word/document.xml"), "a.docm", "kind"),
        (b"<html>", "a.pdf", "unreadable"),
        (zipped("a.exe"), "a.docx", "unreadable"),
        (zipped("word/document.xml")[:-30], "a.docx", "unreadable"),
        (bytes(range(256)) * 9, "a.txt", "unreadable"),
        (b"<svg/>", "a.png", None),
    ],
    ids=range(10),
)
def test_other_files_are_refused(content, name, code):
    with pytest.raises(ValidationError) as refused:
        check_file(BytesIO(content), name)

    assert refused.value.code == code


def test_a_photo_is_turned_upright_and_loses_its_location():
    exif = Image.Exif()
    exif[0x0112], exif[0x8825] = 6, {1: "S", 2: (6.0, 12.0, 0.0)}

    checked = check_file(BytesIO(picture((40, 20), "JPEG", exif=exif)), "foto.jpg")

    photo = Image.open(BytesIO(checked.content))
    assert (photo.size, dict(photo.getexif())) == ((20, 40), {})


@given(
    st.sampled_from([b"", PDF, b"PK\x03\x04", b"\x89PNG", b"\xd0\xcf\x11\xe0", b"WEBVTT"]),
    st.binary(max_size=40),
    st.text(max_size=300),
    st.sampled_from(["", ".html", *SUFFIXES]),
)
def test_any_file_is_refused_or_gets_a_plain_name(head, rest, stem, suffix):
    try:
        name = check_file(BytesIO(head + rest), stem + suffix).name
    except ValidationError:
        return
    assert name.endswith(SUFFIXES)
    assert len(name) < 255
    assert not set(name) & set("/\\\n\0")


def test_a_link_is_completed_and_must_lead_to_the_web():
    assert web_addresses(["bit.ly/x"]) == ["https://bit.ly/x"]
    for links in (["javascript:alert(1)"], ["ftp://a.example/x"], ["ini"], ["a.example"] * 11):
        with pytest.raises(ValidationError):
            web_addresses(links)


def test_the_largest_file_gets_through_the_site_and_its_proxies():
    nginx = (CHECKOUT / "deploy/nginx.conf").read_text()
    megabytes = nginx.partition("client_max_body_size ")[2].partition("m;")[0]

    assert LARGEST_FILE_MB < LARGEST_FORM_MB <= int(megabytes)
    assert "max_size" not in (CHECKOUT / "deploy/Caddyfile").read_text()
