"""Every kind of document but PDF, and the files that are refused."""

import io
import re
from contextlib import suppress
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pagesizes import A4

from content.markup.document import Document
from content.markup.parser import parse
from content.markup.render import render_lesson
from formats.base.errors import UnreadableFile
from formats.documents import blocks as markdown
from formats.documents import chapters, html
from formats.documents.captions import read_captions
from formats.documents.office import archive
from formats.documents.text import read_plain
from tests.formats.documents import samples
from tests.formats.documents.samples import CAPTIONS, VIDEO, pdf


def to_markdown(page):
    html.find_formulas(soup := html.parse(page))
    return html.write(soup, None)


def said(body):
    return [(p.text, p.location) for section in Document(body).sections for p in section.pieces]


def test_word_handout_keeps_what_a_reader_sees(converted):
    found = converted("a.docx", samples.handout())
    assert found.title == "Modul Harga Jual"
    assert re.sub(r"img-\w+", "img", found.bodies[0]).split("\n\n") == [
        "Lembaga Kursus Contoh",
        "## A. Titik Impas",
        "Titik impas tercapai saat pendapatan sama dengan total biaya.",
        "1. Hitung biaya tetap.",
        "   ![](img.webp)",
        "2. Bagi dengan margin.\n   - Bulatkan ke atas.",
        r"\# bukan \*judul\* \<b>",
        r"BEP = $\frac{F}{P-V}$",
        "```\nif laba > 0:\n    print(laba)\n```",
        "Selamat mencoba",
    ]


def test_slides_keep_their_numbers_notes_and_charts(converted):
    found = converted("a.pptx", samples.slides(), speaker_notes=True)
    assert (found.title, found.notes[0]) == ("Kemasan Produk", "Hidden slides are left out: 2.")
    assert "- Kertas kraft\n  - Tahan minyak\n\n::: note " in found.bodies[0]
    assert "## Penjualan" in found.bodies[0]
    assert said(found.bodies[0])[2:] == [
        ("Catatan pembicara", "slide 3"),
        ("Aluminium foil menjaga aroma kopi enam bulan.", "slide 3"),
        ("Mei; Pesanan: 12", "slide 4"),
        ("Juni; Pesanan: 30.5", "slide 4"),
        ("Sumber: kasir.", "slide 4"),
    ]


def test_speaker_s_notes_are_kept_from_students_unless_asked_for(converted):
    deck = pptx.Presentation(io.BytesIO(samples.slides()))
    del deck.slides[1].element.attrib["show"]
    found = converted("a.pptx", samples.saved(deck))
    assert "Aluminium" not in found.bodies[0]
    assert found.has_hidden
    assert [": 3." in note and "a.pptx.yml" in note for note in found.notes] == [True]
    assert not converted("a.pptx", samples.saved(deck), speaker_notes=True).has_hidden


def test_workbook_gives_values_as_shown_and_nothing_hidden(converted):
    found = converted("a.xlsx", samples.workbook())
    assert [text for text, _location in said(found.bodies[0])] == [
        "Tarif yang berlaku untuk semua kurir",
        "Pulau: Sulawesi; Kota: Makassar; Ongkos kirim: Rp 42.500; Diskon: 12,5%; "
        "Sejak: 2027-05-01",
        "Pulau: Sulawesi; Kota: Palu | Donggala; Ongkos kirim: Rp 1.250.001; Diskon: 10,0%",
    ]
    assert "Hidden sheets are left out: Nilai." in found.notes[0]
    assert "no saved result" in found.notes[1]


def test_web_page_loses_its_scripts_and_menus_and_keeps_its_video(converted):
    page = """<title>Situs</title><nav>Menu</nav><main><h1>Foto</h1><script>alert(1)</script>
        <h3>Cahaya</h3><p onclick="x()">Lihat!<a href="bab 2.html">ini</a>
        <a href="javascript:x()">itu</a> \\(x_1\\)<p hidden>Kunci</p><img src="g.png" alt="G">
        <iframe src="//player.vimeo.com/video/12"></iframe></main><footer>Hak cipta</footer>"""
    found = converted("a.html", page)
    assert found.title == "Foto"
    assert found.bodies[0].split("\n\n") == [
        "## Cahaya",
        r"Lihat\![ini](bab%202.html) itu $x_1$",
        "![G](g.png)",
        "![](https://player.vimeo.com/video/12)",
    ]


def test_plain_text_keeps_its_headings_lists_and_lines(blocks):
    wrapped = "Baris ini dipotong oleh penyunting teks pada kolom enam\npuluh."
    text = f"BAB I PENDAHULUAN\n\n{wrapped}\nNama: Contoh\n1) Satu\n   - Dua\n\nA\tB\n1\t2"
    assert blocks("a.txt", text) == [
        "## BAB I PENDAHULUAN",
        wrapped.replace("\n", " "),
        "Nama: Contoh",
        "1. Satu",
        "   - Dua",
        "| A | B |\n| --- | --- |\n| 1 | 2 |",
    ]


def test_caption_sentence_has_the_time_at_which_it_starts():
    body = read_captions(f"video: {VIDEO}\n\n{CAPTIONS}").body
    assert body.startswith(f"![]({VIDEO})")
    assert said(body) == [
        ("Halo semua, selamat datang di kelas foto produk.", "second 1"),
        ("Reflektor dipakai untuk memantulkan cahaya jendela.", "second 65"),
    ]


def test_rolling_captions_say_each_line_once():
    cues = [
        " \nhalo<00:00:01.500><c> semua</c>",
        "halo semua\n ",
        "halo semua\nx &lt; 5",
        "x < 5\nya",
    ]
    text = "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    body = read_captions(f"WEBVTT\n{text}\nNOTE periksa lagi\n").body
    assert said(body) == [("halo semua x < 5 ya", "second 0")]


def test_other_spaces_and_apostrophes_make_no_new_speaker_or_line():
    cues = "<v Bu Ani>Jum'at", "<v Bu\xa0Ani>Jum’at\nlibur."
    text = "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert said(read_captions(f"WEBVTT\n{text}").body) == [("Bu Ani: Jum'at libur.", "second 0")]


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def stamped_scan(sheet):
    sheet.picture(0, 0, *A4)
    sheet.put(400, 820, "Dipindai dengan ponsel")


OLD_OFFICE = b"\xd0\xcf\x11\xe0" + bytes(600)
ENTITY = '<!DOCTYPE d [<!ENTITY e "isi">]><d>&e;</d>'


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf(stamped_scan), "no text layer"),
        ("a.pdf", lambda: pdf("Isi.", encrypt="sandi"), "encrypted"),
        ("a.pdf", lambda: pdf("Isi.")[:-200], "cut short"),
        ("a.pdf", lambda: pdf(*[""] * 2001), "more than 2,000 pages"),
        ("a.pdf", lambda: "<html>Silakan masuk</html>", "download may have failed"),
        ("a.pdf", lambda: samples.photo().read(), "It is a picture"),
        ("a.pdf", lambda: b"", "empty"),
        ("a.docx", lambda: zipped({"word/document.xml": "<d/>"})[:-30], "cut short"),
        ("a.docx", lambda: OLD_OFFICE, "old Office format"),
        ("a.docx", lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", lambda: zipped({"word/document.xml": ENTITY}), "declares entities"),
        ("a.docx", lambda: zipped({"a.txt": ""}), "ZIP archive"),
        ("a.odt", lambda: zipped({"mimetype": "", "content.xml": ""}), "OpenDocument"),
        ("a.doc", lambda: r"{\rtf1 Isi}", "Rich Text"),
        ("a.html", lambda: "<div>" * 500, "nested too deeply"),
        ("a.html", lambda: "<script>x</script>", "no text"),
        ("a.srt", lambda: "Hanya teks.", "no captions"),
        ("a.srt", lambda: CAPTIONS.replace("00:01:12,000", "00"), "Line 11 should"),
        ("a.srt", lambda: f"video: https://example.com\n{CAPTIONS}", "not the address"),
    ],
)
def test_unreadable_file_is_refused_for_its_true_reason(converted, name, make, cause):
    with pytest.raises(UnreadableFile, match=cause):
        converted(name, make())


def test_office_file_that_unpacks_too_far_is_refused(converted, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(UnreadableFile, match="when unpacked"):
        converted("a.pptx", zipped({"ppt/presentation.xml": " " * 10_001}))


def test_content_decides_the_kind(converted):
    assert converted("a.pdf", samples.slides()).title == "Kemasan Produk"
    assert "<!-- time 1:05 -->" in converted("a.txt", CAPTIONS).bodies[0]


def test_book_is_cut_at_headings_and_every_sentence_keeps_its_page(monkeypatch):
    monkeypatch.setattr(chapters, "LONGEST_WHOLE", 300)
    monkeypatch.setattr(chapters, "LONGEST_PART", 200)
    page = "<!-- page {0} -->\n\n## Bab {0}\n\nIsi bab {0}.\n\n### Lanjutan\n\nSisa bab {0}."
    body = "\n\n".join(page.format(n) for n in range(1, 12))
    cut = chapters.split_book(body)
    assert len(cut) > 2
    assert [each for part in cut for each in said(part)] == said(body)
    assert all(re.match(r"<!-- page \d+ -->\n\n## ", part) for part in cut)


MARKS = [*"*_`[]()<>#|$~!\\&-+=:.1a ", "\n", "<!-- page 1 -->", "&amp;", "<b>", ":::", "1. ", "---"]
marked = st.lists(st.sampled_from(MARKS), max_size=12).map("".join)


@pytest.mark.parametrize(
    "write",
    [
        lambda text: to_markdown(f"<p>{escape(text)}</p>"),
        lambda text: to_markdown(f"<h2>{escape(text)}</h2>"),
        markdown.paragraph,
        lambda text: markdown.heading(2, text),
    ],
)
@given(marked)
def test_literal_text_never_becomes_markup(write, text):
    tokens = parse(write(text))
    children = [child for token in tokens for child in token.children or []]
    assert len(tokens) == 3 or not text.strip()
    assert {each.type for each in children} <= {"text", "softbreak"}
    assert " ".join(each.content for each in children).split() == text.split()


PIECES = ["00:01:02,000", "01:02.000", " --> ", "\n", "\n\n", "1", "WEBVTT", "<v A>", "- ", "Ya. "]
PIECES += ["<table>", "<td rowspan=3>", "<li>", "<h1>", "<pre>", "<a href=x>", "\\(", "\\)", "\t"]
PIECES += ["00:00:01,000 --> 00:00:02,000\n", "<video>", "<script>", "===", "9" * 30, "<caption>"]


@pytest.mark.parametrize(
    "read", [to_markdown, lambda text: read_captions(text).body, lambda text: read_plain(text).body]
)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_harmless_lesson_or_a_clear_error(read, text):
    with suppress(UnreadableFile):
        assert "<script" not in render_lesson(Document(read(text)), {}, lambda link: None)
