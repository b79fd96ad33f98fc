"""Meaning that editors and printers keep in their own way: fonts, formats, pictures and strokes."""

import openpyxl
import pytest

from tests.formats.documents import builders as make
from tests.formats.documents.builders import raw_pdf, run, slide_run
from tests.formats.documents.samples import saved
from tests.formats.documents.test_meaning import said, shown


@pytest.fixture
def read(converted):
    """The evidence of a file of which nothing is reported as left out."""

    def evidence(suffix, content):
        found = converted(f"a.{suffix}", content)
        assert found.notes == []
        return said(found.bodies[0])

    return evidence


def test_symbol_font_is_read_as_it_is_shown(read):
    symbol = run("m", '<w:rFonts w:ascii="Symbol"/>')
    sign = '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>'
    word = make.word(run("Dosis ") + sign + run(" 5 ") + symbol + run("g"))
    styled = '<a:r><a:rPr><a:{} typeface="Symbol"/></a:rPr><a:t>{}</a:t></a:r>'.format
    slide = make.slide(styled("sym", "Dosis \uf0b3 5 ") + styled("latin", "m") + slide_run("g"))
    pdf = raw_pdf("BT 72 700 Td /F 12 Tf (Dosis ) Tj /A 12 Tf (a 5 bc) Tj ET", "\uf0b3\uf06dg")
    pdf = pdf.replace(
        b"/Type/Font/Subtype/Type1/BaseFont/Naskh", b"/Subtype/Type1/BaseFont/ABCDEF+SymbolMT"
    )

    for suffix, file in [("docx", word), ("pptx", slide), ("pdf", pdf)]:
        assert read(suffix, file) == ["Dosis ≥ 5 μg"]


def test_old_equations_are_reported(converted):
    ole = '<o:OLEObject xmlns:o="urn:schemas-microsoft-com:office:office" ProgID="Equation.3"/>'
    field = r"<w:r><w:instrText> EQ \f(1,2)</w:instrText></w:r>"
    file = make.word(f"{run('Luasnya')}<w:r><w:object>{ole}</w:object></w:r>{field}")

    [note] = converted("a.docx", file).notes
    assert "MathType" in note
    assert ": 2." in note


def test_footnote_of_a_struck_rule_is_no_evidence(read):
    mark = '<w:r><w:rPr><w:strike/></w:rPr><w:footnoteReference w:id="2"/></w:r>'
    line = run("Ada denda", "<w:strike/>") + mark + run(" Tanpa denda.")

    assert read("docx", make.word(line, footnote=run("Rp5.000."))) == ["Tanpa denda."]


def test_number_that_is_partly_bold_gets_no_stars(read):
    assert read("docx", make.word(run("Rp1", "<w:b/>") + run("25"))) == ["Rp125"]


def test_number_of_a_sheet_keeps_its_unit(read):
    cases = [
        (5, '0 "kg"', "5 kg"),
        (12, '"BRG-"0000', "BRG-0012"),
        (15, '0"%"', "15%"),
        (0.155, "0.0%", "15,5%"),
        (1500, "[$SGD-4809] #,##0", "SGD 1.500"),
        (1500, r'_-"Rp"* #,##0_-;\-"Rp"* #,##0_-', "Rp 1.500"),
        (1_500_000, '0.0,," jt"', "1,5 jt"),
        (1_500_000, "#,##0,", "1.500.000"),
        (2.5, "# ?/?", "2,5"),
        (7, "@", "7"),
    ]
    book = openpyxl.Workbook()
    for row, (value, form, _text) in enumerate(cases, 1):
        book.active.cell(row, 1, value).number_format = form

    assert read("xlsx", saved(book)) == [text for *_cell, text in cases]


POWER = "<math><msup><mi>x</mi><mn>2</mn></msup></math>"
MATHJAX = (
    '<span class="MathJax"><nobr><span class="math">x2</span></nobr>'
    f'<span class="MJX_Assistive_MathML">{POWER}</span></span>'
)


@pytest.mark.parametrize(
    "formula",
    [
        '<img class="equation_image" src="/equation_images/x" alt="LaTeX: x^2">',
        '<img class="texrender" alt="x^2" src="https://example.com/filter/tex/pix.php/a.gif">',
        f'<span class="mwe-math-mathml-a11y" style="display: none">{POWER}</span>'
        '<img class="mwe-math-fallback-image-inline" alt="{\\displaystyle x^{2}}" src="a.svg">',
        MATHJAX,
        f'{MATHJAX}<script type="math/tex">x^2</script>',
    ],
    ids=["Canvas", "Moodle", "Wikipedia", "MathJax copied", "MathJax saved"],
)
def test_formula_of_a_site_is_read_once(read, formula):
    assert read("html", f"<p>Luas {formula} meter.</p>") == ["Luas x² meter."]


def test_style_that_does_not_apply_strikes_nothing(read):
    sheet = "<style>@media print{p{text-decoration:line-through}}</style>"
    old = '<span class="a line-through">Rp900</span>'

    assert read("html", f'{sheet}<p class="hover:line-through">{old} Rp650</p>') == ["Rp650"]


def test_lists_keep_their_levels_and_letters(converted, read):
    lists = [(0, 1, "Buka"), (1, 1, "KTP"), (2, 1, "Asli"), (1, 2, "KK"), (0, 2, "Kirim")]
    google = "".join('<ol class="c lst-kix_a-{}" start={}><li>{}</ol>'.format(*e) for e in lists)
    items = shown(converted("a.html", google).bodies[0])("li")
    lettered = '<ol type=A><li>x<li>y</ol><ol style="list-style-type: lower-roman" start=4><li>z'

    assert [len(item.find_parents("li")) for item in items] == [level for level, *_ in lists]
    assert read("html", lettered) == ["A. x", "B. y", "iv. z"]


@pytest.mark.parametrize(("suffix", "table"), [("docx", make.word_table), ("xlsx", make.sheet)])
@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ([["Nama", "Statistika"], ["Kode", "ST101"], ["Bobot", "3 SKS"]], "Bobot: 3 SKS"),
        ([["a.", "Nama", ":", "Statistika"], ["b.", "Bobot", ":", "3 SKS"]], "Bobot: 3 SKS"),
        ([["Nama", ":", "Statistika"], ["", "", "Dasar"], ["Bobot", ":", "3 SKS"]], "Bobot: 3 SKS"),
        ([["Kelas", "Biaya"], ["Roti", "Gratis"], ["Kopi", "Rp650"]], "Kelas: Kopi; Biaya: Rp650"),
    ],
)
def test_table_of_labels_is_told_from_one_with_a_header(read, suffix, table, rows, last):
    assert read(suffix, table(rows))[-1].endswith(last)


def placed(*texts):
    return " ".join("BT /F {} Tf {} {} Td ({}) Tj ET".format(*text) for text in texts)


@pytest.mark.parametrize(
    ("texts", "strokes", "expected"),
    [
        (
            [(12, 72, 700, "Pakai 2"), (8, 113, 705, 1), (8, 113, 696, 2), (12, 122, 700, "gelas")],
            "112.5 703 m 118 703 l S",
            ["Pakai 2 1/2 gelas"],
        ),
        (
            [(12, 72, 700, "x ="), (12, 93, 708, "a + b"), (12, 100, 691, "2a")],
            "92 703 28.5 0.5 re f",
            ["x = (a + b)/(2a)"],
        ),
        (
            [(12, 72, 700, "Budi Santoso"), (12, 94, 686, "guru")],
            "72 698.5 m 143 698.5 l S",
            ["Budi Santoso guru"],
        ),
    ],
    ids=["mixed", "display", "underline"],
)
def test_stacked_fraction_of_a_pdf_keeps_its_bar(read, texts, strokes, expected):
    assert read("pdf", raw_pdf(f"{placed(*texts)} {strokes}")) == expected


def test_power_of_several_words_stays_raised(read):
    drawing = (
        "BT 72 700 Td /F 12 Tf (Ada 2) Tj /F 8 Tf 4 Ts (n + 1) Tj /F 12 Tf 0 Ts ( cara.) Tj ET"
    )

    assert read("pdf", raw_pdf(drawing)) == ["Ada 2ⁿ⁺¹ cara."]


def test_latin_sentence_with_a_longer_arabic_quotation_keeps_its_order(read):
    drawing = "BT 72 700 Td /F 12 Tf (Doa: ) Tj /A 12 Tf (dc ba) Tj ET"

    assert read("pdf", raw_pdf(drawing, "منجد")) == ["Doa: من جد"]
