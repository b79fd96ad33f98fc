import io
from datetime import date

import pdfplumber
import pypdfium2
import pytest

from formats.certificates.fonts import missing_characters, printable
from formats.certificates.pdf import CertificateText, certificate_pdf

URL = "https://kelas.example.com/certificates/0123456789abcdef0123456789abcdef/"


def pdf_of(name, course="Pemasaran"):
    text = CertificateText(
        name, course, "Sekolah Contoh", "Direktur Contoh", "", "7K3M", date(2027, 5, 15), URL, "id"
    )
    return certificate_pdf(text)


def page_of(content):
    [page] = pdfplumber.open(io.BytesIO(content)).pages
    return page


def test_each_script_is_drawn_in_its_own_font():
    page = page_of(content := pdf_of("Đặng {nb} محمد 王さ김 สมชาย श्री"))

    fonts = {char["text"]: char["fontname"] for char in page.chars}
    for letters, script in {"ح": "Arabic", "ส": "Thai", "श्र": "Devanagari"}.items():
        assert script in fonts[letters]
    # pdfminer doesn't read the CJK font's own table of codes.
    assert "王さ김" in pypdfium2.PdfDocument(content)[0].get_textpage().get_text_range()
    assert fonts["P"] == fonts["ặ"] == fonts["{"]
    assert [link["uri"] for link in page.hyperlinks] == [URL]


@pytest.mark.parametrize("name", ["W" * 150, "Wulandari " * 15])
def test_the_longest_name_and_title_stay_in_their_places(name):
    page = page_of(pdf_of(name, "Q" * 200))

    of_name, of_title = ([c for c in page.chars if c["text"] == letter] for letter in "WQ")
    assert (len(of_name), len(of_title)) == (name.count("W"), 200)
    assert all(70 < char["x0"] < char["x1"] < page.width - 70 for char in page.chars)
    assert max(char["bottom"] for char in of_name) < min(char["top"] for char in of_title) - 30
    assert min(char["size"] for char in of_name + of_title) >= 9


def test_only_a_visible_character_that_no_font_has_is_missing():
    assert missing_characters("Budi ꦧꦸꦧ") == "ꦧꦸ"
    assert missing_characters("𝓑udi\u2066 葛\U000e0100 ❤️") == ""
    assert printable("𝓑udi ꦧ\nJose\u0301") == "Budi José"
