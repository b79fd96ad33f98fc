import re
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pagesizes import A4

from content.markup.document import Document
from formats.base.errors import UnreadableFile
from formats.documents.convert import convert
from formats.documents.pdf.hyphens import Hyphens
from tests.formats.documents.samples import pdf

LEFT = "Pelaku usaha kecil perlu mengenal pema-\nsaran digital supaya produknya dikenal\noleh"
RIGHT = "orang di luar kotanya, termasuk anak-\nanak muda yang gemar belanja daring.\nItu saja."


def pages_of(body):
    return {p.text: p.location for section in Document(body).sections for p in section.pieces}


def test_columns_are_read_in_order_though_written_row_by_row(blocks):
    def page(sheet):
        sheet.put(72, 100, "Paragraf pembuka ini melintasi kedua kolom dari tepi kiri ke kanan.")
        for number, pair in enumerate(zip(LEFT.split("\n"), RIGHT.split("\n"), strict=True)):
            sheet.put(72, 140 + 14 * number, pair[0])
            sheet.put(310, 140 + 14 * number, pair[1])
        sheet.put(72, 220, "Penutup", 14)
        sheet.put(72, 240, "Paragraf penutup ini juga melintasi kedua kolom dari kiri ke kanan.")

    text = " ".join(blocks("a.pdf", pdf(page)))
    assert re.search(
        "pembuka.*mengenal pemasaran digital.*dikenal oleh orang di luar kotanya, termasuk "
        "anak-anak muda.*Itu saja. ## Penutup Paragraf",
        text,
    )


def test_running_headers_logos_numbers_and_watermarks_go_and_headings_stay(blocks):
    def page(sheet):
        number = sheet.getPageNumber()
        sheet.picture(500, 20, 40, 30)
        sheet.put(72, 40, "Modul Pemasaran Digital", 9)
        sheet.put(72, 90, f"Latihan {number}", 11, "Helvetica-Bold")
        sheet.put(72, 120, f"Kerjakan semua soal di lembar ke-{number} bersama kelompokmu.")
        sheet.put(72, 800, f"Kursus Contoh | {number + 10}", 9)
        sheet.put(450, 800, f"Halaman {number} dari 3", 9)
        sheet.rotate(45)
        sheet.put(300, 750, "DRAF", 60)

    task = "Kerjakan semua soal di lembar ke-{} bersama kelompokmu."
    expected = [[f"<!-- page {n} -->", f"## Latihan {n}", task.format(n)] for n in (1, 2, 3)]
    assert blocks("a.pdf", pdf(page, page, page)) == [text for each in expected for text in each]


def test_sentence_is_whole_across_pages_and_has_the_page_where_it_starts(converted):
    first = "Iklan yang baik punya satu pesan. Pesan itu disam-"
    body = converted("a.pdf", pdf(first, "paikan berulang. Ukur hasilnya.")).bodies[0]
    assert pages_of(body) == {
        "Iklan yang baik punya satu pesan.": "page 1",
        "Pesan itu disampaikan berulang.": "page 1",
        "Ukur hasilnya.": "page 2",
    }


def test_headings_come_from_size_numbering_and_outline(converted):
    def page(sheet):
        sheet.put(72, 80, "Panduan Iklan", 24)
        for y, text, size in ((130, "BAB I", 16), (190, "1.1 Tujuan", 13), (310, "BAB II", 16)):
            sheet.put(72, y, text, size)
            sheet.put(72, y + 25, "Bagian ini menjelaskan cara kerja iklan berbayar.")
        sheet.put(72, 250, "Catatan kecil\nJudul ini hanya dikenali dari kerangka dokumen.")
        for level, title in enumerate(["BAB I", "Tujuan", "Catatan kecil"]):
            sheet.bookmarkPage(title)
            sheet.addOutlineEntry(title, title, level)

    found = converted("a.pdf", pdf(page))
    assert found.title == "Panduan Iklan"
    assert [(each.level, each.text) for each in Document(found.bodies[0]).headings] == [
        (2, "BAB I"),
        (3, "1.1 Tujuan"),
        (4, "Catatan kecil"),
        (2, "BAB II"),
    ]


def test_lists_code_links_and_pictures_survive(blocks):
    def page(sheet):
        sheet.put(72, 100, "1. Buka akun iklan.\n2. Pilih tujuan:")
        sheet.put(92, 128, "a. jangkauan\n• penjualan")
        sheet.put(72, 180, "if x < 1:\n    print(x)", 10, "Courier")
        sheet.put(72, 230, "# Baca panduan ini, *bukan* <b>itu</b>.")
        sheet.linkURL("https://example.com/a", (108, A4[1] - 234, 152, A4[1] - 220))
        sheet.picture(72, 260, 120, 80)
        for number in range(4):
            sheet.rect(80 + 30 * number, 200, 24, 60 + 20 * number, fill=1)

    *text, photo, chart = blocks("a.pdf", pdf(page))
    assert text == [
        "1. <!-- page 1 -->Buka akun iklan.",
        "2. Pilih tujuan:",
        "   - a. jangkauan",
        "   - penjualan",
        "```\nif x < 1:\n    print(x)\n```",
        r"\# Baca [panduan](https://example.com/a) ini, \*bukan\* \<b>itu\</b>.",
    ]
    assert photo != chart
    assert all(each.startswith("![](img-") for each in (photo, chart))


@pytest.mark.parametrize("ruled", [True, False], ids=["ruled", "aligned"])
def test_table_that_goes_on_to_the_next_page_keeps_its_header(converted, ruled):
    first = [["Kanal", "Biaya"], ["Radio", "Rp 5"], ["Koran", "Rp 7"]]
    second = [["Baliho", "Rp 9"], ["Brosur", "Rp 1"], ["Spanduk", "Rp 2"]]
    content = pdf(lambda s: s.table(600, first, ruled), lambda s: s.table(80, second, ruled))
    found = pages_of(converted("a.pdf", content).bodies[0])
    assert len(found) == 5
    assert found["Kanal: Koran; Biaya: Rp 7"] == "page 1"
    assert found["Kanal: Baliho; Biaya: Rp 9"] == "page 2"


def test_table_without_rules_at_its_sides_keeps_its_outer_columns(blocks):
    rows = [["Kanal", "Biaya", "Klik", "Hasil"], ["Radio", "5", "7", "Baik"], list("ABCD")]

    def page(sheet):
        sheet.table(100, rows, ruled=False)
        sheet.lines([(x, A4[1] - 100, x, A4[1] - 160) for x in (202, 332, 462)])
        sheet.lines([(72, A4[1] - y, 560, A4[1] - y) for y in (100, 120, 140, 160)])

    [table] = blocks("a.pdf", pdf(page))[1:]
    assert "| Radio | 5 | 7 | Baik |" in table


def test_what_stands_under_an_item_stays_in_its_list(blocks):
    def page(sheet):
        sheet.put(72, 100, "• Dua kanal:")
        sheet.put(92, 114, "• Radio.")
        sheet.put(100, 128, "Murah di pagi hari.", 9)
        sheet.put(92, 142, "• Koran.")
        sheet.put(72, 180, "Pilih salah satu yang paling dekat dengan pembeli.")

    assert blocks("a.pdf", pdf(page))[1:] == [
        "  - Radio.",
        "    Murah di pagi hari.",
        "  - Koran.",
        "Pilih salah satu yang paling dekat dengan pembeli.",
    ]


def test_code_keeps_its_words_and_its_lines_whole(blocks):
    def page(sheet):
        sheet.put(72, 70, "Jalankan kedua baris ini, lalu bandingkan hasilnya dengan\nlaporan.")
        sheet.put(72, 120, "biaya = iklan.total()\nhasil = toko.omzet()", 10, "Courier")
        sheet.put(240, 120, "# dalam ribuan rupiah\n# sebelum kena pajak", 10, "Courier")
        for x, token in ((72, "roas"), (98.2, "."), (106.4, "py")):
            sheet.put(x, 145, token, 10, "Courier")

    lines = blocks("a.pdf", pdf(page))[2].split("\n")
    assert re.fullmatch(r"biaya = iklan.total\(\) +# dalam ribuan rupiah", lines[1])
    assert lines[3] == "roas.py"


def test_long_name_in_code_type_does_not_break_its_paragraph(blocks):
    def page(sheet):
        sheet.put(72, 100, "Untuk tiap iklan, panggil")
        sheet.put(195, 100, "hitung_biaya_per_klik", 9, "Courier")
        sheet.put(72, 114, "sebelum membuat laporan.")

    assert blocks("a.pdf", pdf(page))[1:] == [
        "Untuk tiap iklan, panggil hitung_biaya_per_klik sebelum membuat laporan."
    ]


WORDS = ["•", "1.", "o", "-", "BAB I", "kata-", "Iklan itu.", "dan biaya yang lain", "2", ":", "<b"]
FONTS = ["Helvetica", "Helvetica-Bold", "Courier"]
PLACES = st.integers(2, 12).map(lambda step: step * 14)
TEXTS = st.tuples(PLACES, PLACES, *map(st.sampled_from, (WORDS, (7, 11, 18), FONTS)))


@settings(max_examples=25)
@given(st.lists(st.tuples(st.lists(TEXTS), st.lists(st.tuples(*[PLACES] * 4))), max_size=3))
def test_any_layout_gives_a_lesson_or_a_clear_error(tmp_path_factory, pages):
    def draw(texts, frames, sheet):
        for each in texts:
            sheet.put(*each)
        for x, y, width, height in frames:
            sheet.rect(x, A4[1] - y, width - 28, 28 - height)

    file = tmp_path_factory.getbasetemp() / "layout.pdf"
    file.write_bytes(pdf(*(partial(draw, *each) for each in pages)))
    with suppress(UnreadableFile):
        assert "<!-- page " in convert(file, file.parent).bodies[0]


def test_unruled_table_tells_a_cell_s_second_line_from_the_next_row(blocks):
    def page(sheet):
        for left, cells in ((72, "Cara|Buku\ntulis|Kasir|Bank"), (250, "Biaya|Rp 5|Rp 9|Rp 0")):
            for top, cell in zip((100, 130, 164, 178), cells.split("|"), strict=True):
                sheet.put(left, top, cell)

    rows = blocks("a.pdf", pdf(page))[1].split("\n")[2:]
    assert rows == ["| Buku tulis | Rp 5 |", "| Kasir | Rp 9 |", "| Bank | Rp 0 |"]


def test_page_that_lies_on_its_side_is_read_upright(blocks):
    def page(sheet):
        sheet.rotate(90)
        sheet.put(72, A4[1] + 130, "Kedua.")
        sheet.put(72, A4[1] + 100, "Pertama.")

    assert blocks("a.pdf", pdf(page))[1:] == ["Pertama.", "Kedua."]


def test_scanned_page_among_others_is_shown_and_reported(converted):
    found = converted("a.pdf", pdf("Teks biasa.", lambda sheet: sheet.picture(0, 0, *A4)))
    assert "<!-- page 2 -->\n\n![](img-" in found.bodies[0]
    assert found.notes == ["These pages have no text layer, so they are only shown as pictures: 2."]


def test_table_of_contents_is_left_out(blocks):
    contents = "\n".join(f"Bagian {name} ............ 2" for name in "ABC")
    assert blocks("a.pdf", pdf(contents, "Isi.")) == ["<!-- page 2 -->", "Isi."]


def test_table_of_contents_with_its_numbers_apart_is_left_out(blocks):
    def page(sheet):
        for number, text in enumerate(["Bab satu", *(f"Bagian {e} . . . . . ." for e in "ABC")]):
            sheet.put(72, 100 + 14 * number, text)
            sheet.put(400, 100 + 14 * number, "2")

    assert blocks("a.pdf", pdf(page, "Isi.")) == ["<!-- page 2 -->", "Isi."]


@pytest.mark.parametrize(
    "word", ["pema|saran", "berbeda-|beda", "sayur-|mayur", "e-|commerce", "ke-|3", "se-|Jawa"]
)
def test_only_a_hyphen_that_breaks_a_word_goes(word):
    wrapped = word.replace("-|", "|").replace("|", "-\n")
    assert Hyphens([]).unwrap(wrapped) == word.replace("|", "")
