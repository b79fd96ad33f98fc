"""What a document says is what its lesson's page shows and its evidence quotes, in every format."""

import base64
import json
import re

import pytest
from bs4 import BeautifulSoup
from docx.enum.style import WD_STYLE_TYPE
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from reportlab.lib.pagesizes import A4

from content.markup.document import Document
from content.markup.render import render_lesson
from formats.base.errors import UnreadableFile
from formats.documents import blocks, chapters, marks, notebook
from formats.documents.omissions import SourceText, missing_words
from formats.documents.pdf.writer import MarkdownWriter
from tests.formats.documents import builders as make
from tests.formats.documents.builders import raw_pdf, run, slide_run
from tests.formats.documents.samples import pdf, photo


def shown(body):
    return BeautifulSoup(render_lesson(Document(body), {}, lambda link: link), "html.parser")


def said(body):
    return [piece.text for section in Document(body).sections for piece in section.pieces]


@pytest.fixture
def lesson(converted):
    """The Markdown of a file of which nothing is reported as left out."""

    def read(suffix, content):
        found = converted(f"a.{suffix}", content)
        assert found.notes == []
        return found.bodies[0]

    return read


def styled_word():
    def add_styles(document):
        document.styles.add_style("Lama", WD_STYLE_TYPE.CHARACTER).font.double_strike = True
        document.styles.add_style("Naik", WD_STYLE_TYPE.CHARACTER).font.superscript = True

    return word_line(
        '<w:rStyle w:val="Naik"/>',
        '<w:position w:val="-6"/>',
        '<w:rStyle w:val="Lama"/>',
        add_styles,
    )


LINE = ["Ada 10", "6", " mol H", "2", "O seharga ", "Rp900", " Rp650."]


def word_line(raised, lowered, struck, edit=None):
    return make.word("".join(map(run, LINE, ["", raised, "", lowered, "", struck, ""])), edit=edit)


def html_line(raised, lowered, struck, head=""):
    forms = ["{}", raised, "{}", lowered, "{}", struck, "{}"]
    return f"{head}<p>{''.join(map(str.format, forms, LINE))}</p>"


def pdf_line(line="", annotation=""):
    fonts = ["12 Tf 0", "8 Tf 4", "12 Tf 0", "8 Tf -2", "12 Tf 0", "12 Tf 0", "12 Tf 0"]
    text = " ".join(map("/F {} Ts ({}) Tj".format, fonts, LINE))
    return raw_pdf(f"BT 72 700 Td {text} ET {line}", annotation=annotation)


def rich_cell():
    styles = [
        {},
        {"vertAlign": "superscript"},
        {},
        {"vertAlign": "subscript"},
        {},
        {"strike": True},
        {},
    ]
    runs = (TextBlock(InlineFont(**style), text) for style, text in zip(styles, LINE, strict=True))
    return make.sheet([[CellRichText(*runs)]])


UP, DOWN = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
SLIDE_STYLES = ["", 'baseline="30000"', "", 'baseline="-25000"', "", 'strike="dblStrike"', ""]
CSS = "<style>.a{vertical-align:super}.b{vertical-align:sub}i{text-decoration:line-through}</style>"
STRIKE_OUT = "<</Subtype/StrikeOut/Rect[0 0 1 1]/QuadPoints[209 710 245 710 209 697 245 697]>>"


@pytest.mark.parametrize(
    ("suffix", "file"),
    [
        ("docx", lambda: word_line(UP, DOWN, "<w:strike/>")),
        ("docx", styled_word),
        ("pptx", lambda: make.slide("".join(map(slide_run, LINE, SLIDE_STYLES)))),
        ("html", lambda: html_line("<sup>{}</sup>", "<sub>{}</sub>", "<del>{}</del>")),
        ("html", lambda: html_line("<u class=a>{}</u>", "<u class=b>{}</u>", "<i>{}</i>", CSS)),
        ("pdf", lambda: pdf_line("209 703.5 m 245 703.5 l S 72 698 m 110 698 l S")),
        ("pdf", lambda: pdf_line("209 703 36 0.6 re f 209 705 36 0.6 re f")),
        ("pdf", lambda: pdf_line(annotation=STRIKE_OUT)),
        ("xlsx", rich_cell),
    ],
)
def test_raised_lowered_and_struck_text_keeps_its_meaning(lesson, suffix, file):
    body = lesson(suffix, file())
    assert said(body) == ["Ada 10⁶ mol H₂O seharga Rp650."]
    assert [shown(body).find(tag).text for tag in ("sup", "sub", "s")] == ["6", "2", "Rp900"]


def test_struck_row_of_a_sheet_is_shown_and_never_quoted(lesson):
    rows = [["Kelas", "Biaya"], ["Roti", 800], ["Kopi", 650]]
    body = lesson("xlsx", make.sheet(rows, A2=Font(strike=True), B2=Font(strike=True)))
    assert said(body) == ["Kelas: Kopi; Biaya: 650"]
    assert [tag.text for tag in shown(body)("s")] == ["Roti", "800"]


def test_grid_line_that_crosses_a_label_strikes_nothing(lesson):
    body = lesson("pdf", raw_pdf("BT /F 12 Tf 72 700 Td (Laba naik.) Tj ET 40 704 m 500 704 l S"))
    assert said(body) == ["Laba naik."]


def test_titles_keep_their_powers_and_lose_what_is_struck(converted):
    assert converted("a.html", "<h1>Per m<sup>2</sup> <s>2026</s></h1>Isi.").title == "Per m²"
    title = slide_run("Per m") + slide_run("2", 'baseline="30000"')
    [body] = converted("a.pptx", make.slide(slide_run("Isi."), title)).bodies
    assert Document(body).headings[0].text == "Per m²"


def m(name, *parts, **options):
    """An element of an Office equation. A part that is no element is a run."""
    stated = "".join(f'<m:{key} m:val="{value}"/>' for key, value in options.items())
    inner = "".join(p if p.startswith("<") else f"<m:r><m:t>{p}</m:t></m:r>" for p in parts)
    return f"<m:{name}>{f'<m:{name}Pr>{stated}</m:{name}Pr>' * bool(stated)}{inner}</m:{name}>"


def fraction(above, below, **options):
    return m("f", m("num", above), m("den", below), **options)


EQUATIONS = {
    r"2\frac{1}{2}\text{ gelas}": ["2", fraction("1", "2"), " gelas"],
    r"x-\overline{x}": ["𝑥−", m("acc", m("e", "x"), chr="\u0305")],
    r"\sqrt[3]{8}=2": [m("rad", m("deg", "3"), m("e", "8")), "=2"],
    r"\binom{5}{2}": [m("d", m("e", fraction("5", "2", type="noBar")))],
    r"\frac{\sqrt{4ac}}{2a}": [fraction(m("rad", m("e", "4ac"), degHide=1), "2a")],
    r"\frac{\text{laba bersih}}{n}\times100\%": [fraction("laba bersih", "n"), "×100%"],
    r"\sum_{i=1}^{n}x_{i}": [
        m(
            "nary",
            m("sub", "i=1"),
            m("sup", "n"),
            m("e", m("sSub", m("e", "x"), m("sub", "i"))),
            chr="∑",
        )
    ],
    r"\left[\begin{matrix}1 & 2\end{matrix}\right]": [
        m("d", m("e", m("m", m("mr", m("e", "1"), m("e", "2")))), begChr="[", endChr="]")
    ],
    r"\lim_{x\to0}y": [
        m("func", m("fName", m("limLow", m("e", "lim"), m("lim", "x→0"))), m("e", "y"))
    ],
}


@pytest.mark.parametrize("suffix", ["docx", "pptx"])
def test_office_equations_are_drawn_and_quoted_with_their_meaning(lesson, suffix):
    equations = [m("oMath", *parts) for parts in EQUATIONS.values()]
    if suffix == "docx":
        file = make.word(*(run("Nilai ") + xml for xml in equations))
    else:
        file = make.slide(
            "".join(f"{slide_run(' Nilai ')}<a14:m>{xml}</a14:m>" for xml in equations)
        )
    body = lesson(suffix, file)
    assert re.findall(r"\$(.+?)\$", body) == list(EQUATIONS)
    assert len(shown(body)("math")) == len(EQUATIONS)
    assert all(text in " ".join(said(body)) for text in ("2½ gelas", "∛8", "/(2a)"))


def test_equation_on_its_own_line_is_a_block_and_a_struck_one_is_no_evidence(lesson):
    struck = "<m:r><w:rPr><w:strike/></w:rPr><m:t>y=9</m:t></m:r>"
    body = lesson("docx", make.word(m("oMathPara", m("oMath", "y=8")), m("oMath", struck)))
    assert body.split("\n\n") == ["$$y=8$$", "~~$y=9$~~"]
    assert "9" not in "".join(said(body))


def noted_word(kind):
    mark = f'<w:r><w:rPr>{UP}</w:rPr><w:{kind}Reference w:id="2"/></w:r>'
    note = run(" Hanya jika ") + run("beku ", "<w:dstrike/>") + run("dingin.")
    return make.word(
        run("Tahan tiga bulan.") + mark, run("Luasnya 5 m") + run("1", UP), **{kind: note}
    )


NOTED_PAGE = """<main><p>Tahan tiga bulan.<sup><a href="#n1" id="r1">[1]</a></sup>
    <p>Luasnya 5 m<sup>1</sup></main><div><p><a href="#r1" id="n1">[1]</a> Hanya jika dingin."""
NOTED_PDF = """BT 72 700 Td /F 12 Tf (Luasnya 5 m) Tj /F 8 Tf 4 Ts (1) Tj
    0 -40 Td /F 12 Tf 0 Ts (Tahan tiga bulan.) Tj /F 8 Tf 4 Ts (1) Tj
    0 -560 Td /F 6 Tf 3 Ts (1) Tj /F 9 Tf 0 Ts ( Hanya jika) Tj 0 -11 Td (dingin.) Tj ET"""


@pytest.mark.parametrize(
    ("suffix", "file"),
    [
        ("docx", lambda: noted_word("footnote")),
        ("docx", lambda: noted_word("endnote")),
        ("html", lambda: NOTED_PAGE),
        ("pdf", lambda: raw_pdf(NOTED_PDF)),
    ],
)
def test_footnote_comes_with_its_sentence(lesson, suffix, file):
    body = lesson(suffix, file())
    power, noted = sorted(said(body))
    assert power == "Luasnya 5 m¹"
    assert re.fullmatch(r"Tahan tiga bulan\D*Hanya jika dingin\W*", noted)
    assert "dingin" in shown(body).text


def test_each_part_of_a_book_gets_its_own_footnotes(monkeypatch):
    monkeypatch.setattr(chapters, "LONGEST_WHOLE", 100)
    monkeypatch.setattr(chapters, "LONGEST_PART", 50)
    text = "".join(f"## Bab {n}\n\nIsi dari bab yang ke-{n} ini.[^{n}]\n\n" for n in range(4))
    body = text + "\n\n".join(f"[^{n}]: Catatan {n}." for n in range(4))
    parts = chapters.split_book(body)
    assert len(parts) > 1
    assert [piece for part in parts for piece in said(part)] == said(body)


PRICES = [
    ["Kota", "Daring", "", "Tatap muka", ""],
    ["", "Pelajar", "Umum", "Pelajar", "Umum"],
    ["Medan", "Rp1", "Rp2", "Rp4", "Rp6"],
    ["Kupang", "Gratis", "", "Rp3", "Rp5"],
]
MERGES = [(0, 0, 1, 0), (0, 1, 0, 2), (0, 3, 0, 4), (3, 1, 3, 2)]


def boxes(rows, merges):
    for y, row in enumerate(rows):
        for x, text in filter(lambda pair: pair[1], enumerate(row)):
            *_, bottom, right = next((area for area in merges if area[:2] == (y, x)), (y, x))
            yield x, y, right - x + 1, bottom - y + 1, text


def html_table(rows, merges=()):
    cells = (
        "<tr>" * (x == 0 or ((x, y) == (1, 1) and not rows[1][0]))
        + f"<td colspan={across} rowspan={down}>{text}"
        for x, y, across, down, text in boxes(rows, merges)
    )
    return f"<table>{''.join(cells)}</table>"


def pdf_table(rows, merges=()):
    def page(sheet):
        for x, y, across, down, text in boxes(rows, merges):
            sheet.rect(72 + 90 * x, A4[1] - 100 - 20 * y, 90 * across, -20 * down)
            sheet.put(76 + 90 * x, 114 + 20 * y, text)

    return pdf(page)


TABLES = {"docx": make.word_table, "pptx": make.slide_table, "xlsx": make.sheet}
TABLES |= {"html": html_table, "pdf": pdf_table}


@pytest.mark.parametrize("suffix", TABLES)
def test_value_is_quoted_under_both_rows_of_its_header(lesson, suffix):
    body = lesson(suffix, TABLES[suffix](PRICES, MERGES))
    medan, kupang = said(body)
    assert medan == (
        "Kota: Medan; Daring Pelajar: Rp1; Daring Umum: Rp2; "
        "Tatap muka Pelajar: Rp4; Tatap muka Umum: Rp6"
    )
    assert "Daring Umum: Gratis; Tatap muka Pelajar: Rp3" in kupang
    assert len(shown(body).tbody("tr")) == 2


@pytest.mark.parametrize("suffix", TABLES)
@pytest.mark.parametrize("colon", [[":"], []])
def test_table_of_labels_has_no_header(lesson, suffix, colon):
    rows = [["Kode", *colon, "MKT-204"], ["Bobot", *colon, "3 SKS"], ["Semester", *colon, "Genap"]]
    body = lesson(suffix, TABLES[suffix](rows))
    assert said(body) == ["Kode: MKT-204", "Bobot: 3 SKS", "Semester: Genap"]
    assert [len(shown(body)(tag)) for tag in ("thead", "th", "td")] == [0, 3, 3]


def test_code_and_lists_in_cells_keep_their_lines(lesson):
    cells = (
        "<tr><td>if<td><pre>if a &lt; 2:\n    b *= 3</pre><tr><td>for<td><ol><li>Satu<li>Dua</ol>"
    )
    body = lesson("html", f"<table><tr><th>Kata<th>Contoh{cells}</table>")
    assert "if a < 2:\n    b *= 3" in said(body)
    assert [item.text.strip() for item in shown(body).select("td li")] == ["Satu", "Dua"]


STEPS = [("Buka situs.", "List Number"), ("Siapkan berkas.", "List Number"), ("KTP", "List Bullet")]
STEPS += [("Harus berwarna.", None), ("Isi data:", "List Number"), ("Nama", "List Bullet")]
TYPED = "1. Buka situs.\n2. Siapkan berkas.\n• KTP\n\nHarus berwarna.\n\n3. Isi data:\n• Nama"


@pytest.mark.parametrize(
    ("suffix", "file"),
    [
        ("docx", lambda: make.word(edit=lambda d: [d.add_paragraph(*step) for step in STEPS])),
        ("pdf", lambda: pdf(TYPED)),
        ("txt", lambda: TYPED),
    ],
)
def test_what_stands_between_two_steps_belongs_to_the_first(lesson, suffix, file):
    [steps] = shown(lesson(suffix, file()))("ol")
    assert [
        " ".join(step.text.split()).removeprefix("page 1 ") for step in steps("li", recursive=False)
    ] == [
        "Buka situs.",
        "Siapkan berkas. KTP Harus berwarna.",
        "Isi data: Nama",
    ]


@pytest.mark.parametrize("suffix", ["html", "txt"])
def test_list_twelve_levels_deep_is_kept_with_what_follows(lesson, suffix):
    page = "<ul><li>Butir" * 12 + "</ul>" * 12 + "Akhir."
    text = "".join(f"{'    ' * depth}- Butir\n" for depth in range(12)) + "\nAkhir."
    pieces = Document(lesson(suffix, page if suffix == "html" else text)).sections[0].pieces
    assert [piece.depth for piece in pieces] == [*range(1, 13), 0]


def stated(text, glyph):
    return f"/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>> BDC ({glyph}) Tj EMC"


@pytest.mark.parametrize(
    ("drawing", "letters", "expected"),
    [
        ("/A 12 Tf (dc ba) Tj", "منجد", "من جد"),
        ("/A 12 Tf (cba) Tj", ["س", "لا", "م"], "سلام"),
        ("/A 12 Tf (cba) Tj", "\ufeb3\ufefc\ufee1", "سلام"),
        (
            "/F 12 Tf (Akad ini disebut \\() Tj /A 12 Tf (dc ba) Tj /F 12 Tf (\\) saja.) Tj",
            "منجد",
            "Akad ini disebut (من جد) saja.",
        ),
        ("/A 12 Tf (dc) Tj /F 12 Tf ( 25 ) Tj /A 12 Tf (ba) Tj", "منجد", "من 25 جد"),
        (f"/F 12 Tf {stated('رٌ', 'x')} {stated('و', 'x')} {stated('نُ', 'x')}", "", "نُورٌ"),
    ],
)
def test_arabic_is_in_the_order_in_which_it_is_read(lesson, drawing, letters, expected):
    assert said(lesson("pdf", raw_pdf(f"BT 72 700 Td {drawing} ET", letters))) == [expected]


def test_arabic_that_the_file_does_not_spell_is_a_picture_and_is_reported(converted):
    drawing = "BT 72 700 Td /F 12 Tf (Artinya jujur.) Tj 0 -40 Td /A 12 Tf (cba) Tj ET"
    found = converted("a.pdf", raw_pdf(drawing, "م\ue123ن"))
    assert said(found.bodies[0]) == ["Artinya jujur."]
    assert len(Document(found.bodies[0]).image_sources) == 1
    assert ["Arabic" in note and note.endswith(": 1.") for note in found.notes] == [True]


def ipynb(*cells):
    filled = [{"cell_type": "code", "metadata": {}, "source": "", **cell} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": filled})


def test_notebook_gives_its_text_code_outputs_and_pictures(converted):
    picture = {"image/png": base64.b64encode(photo().read()).decode()}
    table = "<table><tr><th>kota<th>laba<tr><td>Palu<td>7</table>"
    outputs = [
        {"output_type": "stream", "text": ["10%\r100%\n", "\x1b[31mselesai\x1b[0m\n"]},
        {"output_type": "execute_result", "data": {"text/html": table, "text/plain": "df"}},
        {"output_type": "display_data", "data": {**picture, "text/plain": "<Figure>"}},
        {"output_type": "error", "ename": "KeyError", "evalue": "'x'", "traceback": []},
    ]
    text = ["# Membaca data\n", "Lihat ini. ![](attachment:a.png)"]
    file = ipynb(
        {"cell_type": "markdown", "source": text, "attachments": {"a.png": picture}},
        {"source": "df = baca()", "outputs": outputs},
        {"source": "### BEGIN SOLUTION\nkunci = 4"},
        {"source": "cetak()", "outputs": [{"output_type": "stream", "text": "baris\n" * 2000}]},
    )
    found = converted("a.ipynb", file)
    *pieces, cut = said(found.bodies[0])
    assert (found.title, found.has_hidden) == ("Membaca data", True)
    assert pieces == [
        *("Lihat ini.", "df = baca()", "100%\nselesai"),
        *("kota: Palu; laba: 7", "KeyError: 'x'", "cetak()"),
    ]
    assert len(cut) <= notebook.LONGEST_OUTPUT + 2
    assert len(re.findall(r"!\[\]\(img-", found.bodies[0])) == 2
    assert [note[-2] for note in found.notes] == ["3", "4"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not a Jupyter"),
        ("[]", "not a Jupyter"),
        ("{}", "not a Jupyter"),
        (ipynb({}, {}), "cells"),
    ],
)
def test_broken_or_oversized_notebook_is_refused_by_name(converted, monkeypatch, content, cause):
    monkeypatch.setattr(notebook, "MAX_CELLS", 1)
    with pytest.raises(UnreadableFile, match=cause):
        converted("a.ipynb", content)


def test_words_that_a_converter_loses_are_reported_by_their_place(converted, monkeypatch):
    heading = '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' + run("Biaya")
    unknown = f"<w:bdo>{run('tanpa pajak')}</w:bdo>".replace("bdo", "unheardOf")
    files = {
        "a.docx": make.word(run("Isi."), heading, run("Harga ") + unknown),
        "a.html": "<p>Isi.<h2>Biaya</h2><svg><text>tanpa pajak</text></svg>",
        "a.pdf": pdf("Isi.", "Harga tanpa pajak"),
    }
    write = MarkdownWriter.write
    monkeypatch.setattr(MarkdownWriter, "write", lambda it: write(it).replace("tanpa pajak", ""))
    notes = [note for file in files.items() for note in converted(*file).notes]
    places = ["under “Biaya”", "under “Biaya”", "page 2"]
    assert [note.partition(". ")[2] for note in notes] == [f"{e}: tanpa pajak" for e in places]


passages = st.lists(st.sampled_from(["kopi", "teh", "gula", "12", "7"]), min_size=1).map(" ".join)


@given(st.lists(passages, max_size=6), st.integers(0, 5))
def test_only_the_passage_that_was_dropped_is_reported(kept, place):
    source = [SourceText("kept", text) for text in kept]
    assert missing_words(source, "\n".join(kept)) == {}
    source.insert(place, SourceText("lost", "susu 95"))
    assert missing_words(source, "\n".join(kept)) == {"lost": ["susu", "95"]}


signs = st.sampled_from(["", marks.STRUCK, marks.RAISED, marks.LOWERED])
runs = st.tuples(st.text("a1 *_~$[]().\\<", min_size=1, max_size=3), signs)


@given(st.lists(runs, max_size=5))
def test_marked_text_is_shown_whole_and_struck_just_where_it_was(runs):
    page = shown(blocks.paragraph("".join(marks.mark(t, sign) if sign else t for t, sign in runs)))
    struck = "".join(text for text, sign in runs if sign == marks.STRUCK)
    assert page.text.split() == "".join(text for text, _sign in runs).split()
    assert "".join(tag.text for tag in page("s")).replace(" ", "") == struck.replace(" ", "")
