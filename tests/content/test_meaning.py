"""What a lesson's markup means is what its evidence says, and what its page shows."""

import hashlib
import re
from itertools import count

import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from content.limits import MAX_NESTING
from content.markup import formulas, tags
from content.markup.document import Document
from content.markup.headings import sections_under
from content.markup.parser import LESSON, check_nesting
from content.markup.plain.formulas import RULES, formula_text
from content.markup.render import render_lesson
from content.markup.syntax.strikes import STRIKES
from tests.content.test_markup import pieces


def evidence(body):
    return [piece.text for piece in pieces(Document(body))]


def page(body):
    return BeautifulSoup(render_lesson(Document(body), {}, lambda link: link), "html.parser")


def shown(body, selector):
    return [" ".join(tag.get_text().split()) for tag in page(body).select(selector)]


# For each of the parser's rules: something that it reads, and the evidence that this gives.
ELEMENTS = {
    "too_deep": (f"{'>' * 200} Dalam", [f"{'>' * 116} Dalam"]),
    "html_table": ("<table><tr><th>A<tr><td>b</table>", ["A: b"]),
    "html_pre": ("<pre>\nif a &lt; b:\n    c\n</pre>", ["if a < b:\n    c"]),
    "table": ("|A|\n|-|\n|b|", ["A: b"]),
    "code": ("    a\n      b", ["a\n  b"]),
    "comment": ("<!-- page 2 -->\n<!-- kunci -->\nA", ["A"]),
    "math_block": ("Jadi\n$$\na\n- b\n$$", ["Jadi", "a − b"]),
    "container_note": ("::: tip Ingat ~~ini~~\nA\n:::", ["Ingat", "A"]),
    "fence": ("```\na\n```", ["a"]),
    "blockquote": ("> A", ["A"]),
    "hr": ("A\n\n---", ["A"]),
    "list": ("- A\n  1. B", ["A", "B"]),
    "footnote_def": ("[^a]: Tanpa kalimat.", ["Tanpa kalimat."]),
    "reference": ("[A]\n\n[a]: /b", ["A"]),
    "heading": ("# A\nB", ["B"]),
    "lheading": ("A\n=\nB", ["B"]),
    "paragraph": ("A\n\nB", ["A", "B"]),
    "text": ("A", ["A"]),
    "linkify": ("Di https://a.example/b", ["Di https://a.example/b"]),
    "newline": ("A\nb  \nc", ["A b", "c"]),
    "math_inline": ("$x^2$", ["x²"]),
    "escape": (r"\*a\*", ["*a*"]),
    "backticks": ("`a`", ["`a`"]),
    "strikethrough": ("A ~~b~~", ["A"]),
    "lone_star": ("*Hitung 2*3*", ["Hitung 2*3"]),
    "emphasis": ("*A* **b**", ["A b"]),
    "deep_brackets": (f"{'[' * 30}A", [f"{'[' * 30}A"]),
    "link": ("[A](/b)", ["A"]),
    "image": ("A ![b](c.png)", ["A"]),
    "footnote_ref": ("A[^1]\n\n[^1]: b", ["A (b)"]),
    "autolink": ("<https://a.example>", ["https://a.example"]),
    "mathml": ("<math><msup><mn>2</mn><mn>3</mn></msup></math>", ["2³"]),
    "html_inline": ("<script>a", ["<script>a"]),
    "entity": ("a &amp; b", ["a & b"]),
}
# What a<tag>2</tag>c says.
TAGS = {
    **dict.fromkeys(["b", "i", "u", "em", "strong", "ins", "kbd", "mark", "code"], "a2c"),
    **dict.fromkeys(["a", "span", "font", "small"], "a2c"),
    **dict.fromkeys(["s", "del", "strike"], "ac"),
    **dict.fromkeys(tags.BLOCKS, "a 2 c"),
    "li": "a|• 2 c",
    "sup": "a²c",
    "sub": "a₂c",
}


def test_every_element_has_a_rule_for_its_text():
    active = LESSON.get_active_rules()
    assert {*active["block"], *active["inline"]} == ELEMENTS.keys()
    assert {*tags.FORMATTING, *tags.WRAPPERS, *tags.BLOCKS, *STRIKES} == TAGS.keys()
    assert RULES.keys() == formulas.TAGS
    for body, texts in ELEMENTS.values():
        assert evidence(body) == texts
    for tag, text in TAGS.items():
        assert "|".join(evidence(f"a<{tag}>2</{tag}>c")) == text


@pytest.mark.parametrize("place", ["block", "inline"])
def test_a_token_without_a_rule_is_not_flattened(place, monkeypatch):
    tokens = LESSON.parse("Baru\n\n---")
    (tokens[-1] if place == "block" else tokens[1].children[0]).type = "new_element"
    monkeypatch.setattr("content.markup.document.parse", lambda body: tokens)

    with pytest.raises(LookupError):
        Document("")


@pytest.mark.parametrize(
    ("body", "text", "raised"),
    [
        ("10<sup>6</sup> bita", "10⁶ bita", "6"),
        ("101<sub>2</sub>", "101₂", "2"),
        ("10<sup>-<i>n</i> </sup>m", "10⁻ⁿ m", "-n"),
        ("10<sup>1,5</sup>", "10^(1,5)", "1,5"),
        ("P<sub>jual</sub>", "P_(jual)", "jual"),
        ("Pandu<sup>®</sup>", "Pandu®", "®"),
        ("<sub>Harga dapat berubah</sub>", "Harga dapat berubah", "Harga dapat berubah"),
        ("<b><i><u><b><i><u>2<sup>5</sup>", "2⁵", "5"),
    ],
)
def test_raised_and_lowered_text_keeps_its_place(body, text, raised):
    assert evidence(body) == [text]
    assert shown(body, "sup, sub") == [raised]


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        ("Harga ~~lama~~ Rp650.000.", ["Harga Rp650.000."]),
        ("Harga ~~lama.~~ Rp650.000.", ["Harga Rp650.000."]),
        ("~~Aturan lama.~~ Aturan baru.", ["Aturan baru."]),
        ('Harga <span style="text-decoration: line-through">lama</span> baru', ["Harga baru"]),
        ("<del>\n\nSatu lama.\n\n- lama\n\n```\nlama\n```\n\n</del>\n\nBaru.", ["Baru."]),
        ("<b><i><u><b><i><u><s>lama</s> baru", ["baru"]),
        ("|A|B|\n|-|-|\n|~~lama~~|~~lama~~|\n|x|<s>lama</s> y|", ["A: x; B: y"]),
        ("<table><tr><th>A<tr style='text-decoration:line-through'><td>lama</table>", []),
        ("Baru ~~lama $x$ `lama`~~", ["Baru"]),
        ("Baru[^1]\n\n[^1]: Ya ~~lama~~", ["Baru (Ya)"]),
    ],
)
def test_struck_text_is_struck_on_the_page_and_is_no_evidence(body, texts):
    assert evidence(body) == texts
    assert " ".join(shown(body, "s, del")).count("lama") == body.count("lama")


def test_a_strike_tag_that_is_only_named_strikes_nothing():
    assert evidence("Tag <s> mencoret.\n\nLanjut.") == ["Tag <s> mencoret.", "Lanjut."]


def test_a_heading_keeps_its_powers_and_loses_what_is_struck():
    document = Document("## Promo ~~Mei~~ 10<sup>6</sup>\nA\n## Promo 106\nB")
    paths = [section.headings_from("Judul") for section in document.sections[1:]]

    assert paths == [["Judul", "Promo 10⁶"], ["Judul", "Promo 106"]]
    assert sections_under("Promo 10⁶", paths) == [0]
    assert sections_under("Promo 106", paths) == [1]
    assert sections_under("Promo ~~Mei~~ 10<sup>6</sup>", paths) == [0]
    assert sections_under("Promo Mei 106", paths) == []


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"2\frac{1}{2}", "2½"),
        (r"2\frac{3}{7}", "2 3/7"),
        (r"x-\bar{x}", "x − x̄"),
        (r"\sqrt[3]{8}=2", "∛8 = 2"),
        (r"\sqrt[n]{a+b}", "ⁿ√(a + b)"),
        (r"\sqrt{2}x", "(√2)x"),
        (r"\binom{5}{2}=10", "(5 choose 2) = 10"),
        (r"x=\frac{-b\pm\sqrt{b^2-4ac}}{2a}", "x = (−b ± √(b² − 4ac))/(2a)"),
        (r"\frac{1}{x}y", "(1/x)y"),
        (r"\frac{\frac{a}{b}}{c}", "(a/b)/c"),
        (r"6\div\frac{a}{b}", "6 ÷ (a/b)"),
        (r"{a+b}^2", "(a + b)²"),
        (r"M(1+i)^n", "M(1 + i)ⁿ"),
        (r"\frac{M}{(1+i)^n}", "M/(1 + i)ⁿ"),
        (r"{x^2}^3", "(x²)³"),
        (r"e^{q/2}", "e^(q/2)"),
        (r"\sum_{i=1}^n x_i", "∑ᵢ₌₁ⁿ xᵢ"),
        (r"2\sin x+\log_2 8", "2 sin x + log₂ 8"),
        (r"\frac{\text{Laba bersih}}{\text{Modal}}\times 100%", "(Laba bersih)/(Modal) × 100%"),
        (r"1{,}5 \le 30^\circ", "1,5 ≤ 30°"),
        (r"\overline{AB}", "bar(AB)"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "(1, 2; 3, 4)"),
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", "a = b; = c"),
        (r"\text{a<b}", "a<b"),
        (r"\sout{900}650", "650"),
        (r"a\not=b", "a ≠ b"),
    ],
)
def test_a_formula_is_drawn_and_means_the_same_as_text(latex, text):
    for body in (f"${latex}$", f"$${latex}$$", rf"\( {latex} \)", f"\\[\n{latex}\n\\]"):
        assert evidence(body) == [text]
        assert len(shown(body, "math")) == 1


def test_a_formula_may_touch_a_word_or_have_spaces_inside_its_dollars():
    assert evidence("H$_2$O, 10$^6$, $n$th dan $ x^2 $") == ["H₂O, 10⁶, nth dan x²"]


def test_a_formula_that_cannot_be_read_stays_as_typed():
    for latex in (r"\left(a", "{" * 300 + "a" + "}" * 300):
        assert formula_text(latex) == latex
        assert shown(f"${latex}$", "code") == [latex]


@pytest.mark.parametrize(
    "line",
    [
        "Berharga $12 sebulan atau $120 setahun, $5-$10 per hari",
        "Dijual 9$/bulan dan 29$/bulan, atau $5 sampai 10$",
        "Pakai =B2*$D$1 dan =VLOOKUP(A2,$F$2:$G$20,2,0)",
        "Rentang $A:$C dan =$A1*B$1",
        "Gabung $depan.$belakang atau $a$b, ${a}/${b}, US$ 5 dan $ 6",
        "Total =B2*C2*D2, 2*30*7 dan panjang*lebar*tinggi",
        "Hitung (1+2)*5 dan 2*(3+4), x**2 + y**2, COUNT(*) atau SUM(*)",
        "Tanda $, $$ dan $$$",
    ],
)
def test_prices_cells_and_variables_stay_as_typed(line):
    assert evidence(line) == shown(line, "p") == [line]


def test_emphasis_inside_a_word_and_escaped_brackets_still_work():
    body = r"Kamu meng*install*nya, *file*nya dan *A*uto*R*egresi \[1\] 2 × \[a + b\]"

    assert shown(body, "em") == ["install", "file", "A", "R"]
    assert evidence(body) == ["Kamu menginstallnya, filenya dan AutoRegresi [1] 2 × [a + b]"]


@pytest.mark.parametrize(
    ("body", "texts"),
    [
        (
            "<table><caption>Tarif</caption><tr><th rowspan=2>Kelas<th colspan=2>Tatap muka"
            "<tr><th>Pelajar<th>Umum<tr><td rowspan=2>Kopi<td>450<td>650"
            "<tr><td colspan=2>0</table>",
            [
                "Tarif",
                "Kelas: Kopi; Tatap muka Pelajar: 450; Tatap muka Umum: 650",
                "Kelas: Kopi; Tatap muka Pelajar / Tatap muka Umum: 0",
            ],
        ),
        (
            "|Kelas|Tatap muka||\n|-|-|-|\n|Kelas|Pelajar|Umum|\n|Kopi|450|650|",
            ["Kelas: Kopi; Tatap muka Pelajar: 450; Tatap muka Umum: 650"],
        ),
        ("|Kode|:|MK1|\n|-|-|-|\n|Bobot|:|3 SKS|", ["Kode: MK1", "Bobot: 3 SKS"]),
        ("| | |\n|-|-|\n|Bobot|3 SKS|", ["Bobot: 3 SKS"]),
        ("<table><tr><th>Kode<td>MK1<tr><th>Bobot<td>3 SKS</table>", ["Kode: MK1", "Bobot: 3 SKS"]),
        ("<table><tr><td>Kode<td>MK1<tr><td>Bobot<td>3 SKS</table>", ["Kode: MK1", "Bobot: 3 SKS"]),
        ("|Hanya|satu|baris|\n|-|-|-|", ["Hanya; satu; baris"]),
        ("<table><tr><th>Isi<tr><td><ol><li>a</li><li>b</li></ol></table>", ["Isi: 1. a 2. b"]),
        ("<table><tr><th>Isi<tr><td>\n\n- a\n- b\n\n</td></table>", ["Isi: • a • b"]),
        (
            "<table><tr><th>Luar<tr><td><table><tr><th>A<tr><td>b</table></table> Selesai.",
            ["Luar:", "A: b", "Selesai."],
        ),
    ],
)
def test_each_value_of_a_table_has_the_name_of_its_column(body, texts):
    assert evidence(body) == texts
    assert "<" not in page(body).get_text()


def test_code_in_the_cells_of_an_html_table_stays_code():
    body = (
        "<table>\n    <tr>\n        <th>&nbsp;</th>\n        <th>Set</th>\n        <th>List</th>\n"
        "    </tr>\n    <tr>\n<td>Contoh</td>\n<td>\n\n```python\nfor a in b:\n    c('</td>')\n```"
        "\n\n</td>\n<td><pre>x = []\ny = 1</pre></td>\n</tr>\n"
        '<tr><td>Urut</td><td colspan="2">-</td></tr>\n</table>'
    )
    found = pieces(Document(body))

    assert [(piece.kind, piece.text, piece.lead_in) for piece in found] == [
        ("prose", "Contoh; Set:", None),
        ("code", "for a in b:\n    c('</td>')", 0),
        ("prose", "Contoh; List:", None),
        ("code", "x = []\ny = 1", 2),
        ("row", "Urut; Set / List: -", None),
    ]
    assert shown(body, "td pre") == ["for a in b: c('</td>')", "x = [] y = 1"]
    assert shown(body, "td[colspan='2']") == ["-"]


def test_a_footnote_comes_with_its_sentence():
    body = "Garansi dua tahun.[^air] Servis gratis.\n\n## Lain[^2]\n\n"
    body += "[^air]: Kecuali air.\n[^2]: Baru."

    assert evidence(body) == ["Garansi dua tahun. (Kecuali air.)", "Servis gratis.", "Baru."]
    assert shown(body, "a[href='#note-1']") == ["1)"]
    assert shown(body, "#note-1 p") == ["Kecuali air."]
    assert Document(body).headings[0].text == "Lain"


def test_a_long_footnote_is_also_quoted_whole_where_it_stands():
    sentence, *note = evidence(f"Ya.[^1]\n\n[^1]: {'Kata panjang. ' * 100}Akhir.")

    assert sentence.endswith("…)")
    assert note[-1] == "Akhir."


def nested_list(depth):
    return "".join(f"{'  ' * level}- tingkat{level}\n" for level in range(depth))


@pytest.mark.parametrize("depth", [10, MAX_NESTING, 60])
def test_deep_lists_lose_nothing(depth):
    body = f"{nested_list(depth)}\n## Berikut\n\nPenutup."
    words = [*(f"tingkat{level}" for level in range(depth)), "Penutup"]

    for text in (" ".join(evidence(body)), page(body).get_text()):
        assert re.findall(r"tingkat\d+|Penutup", text) == words


def test_nesting_past_the_limit_is_refused_with_its_line():
    check_nesting(nested_list(MAX_NESTING))
    for body, line in [
        (nested_list(MAX_NESTING + 1), 21),
        (f"A\n\n{'>' * 5000} B", 3),
        ("<table><tr><td>" * 300 + "</table>" * 300, 1),
    ]:
        with pytest.raises(ValidationError, match=f"line {line} "):
            check_nesting(body)


def test_arabic_reads_from_right_to_left():
    body = "## السلام\n\nالسلام عليكم (1)\n\nالسلام artinya keselamatan.\n\n- كتاب جديد\n- buku\n"

    assert [(tag.name, tag["dir"]) for tag in page(body).select("[dir]")] == [
        ("h2", "rtl"), ("p", "rtl"), ("ul", "rtl"), ("li", "ltr"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("body", "flattened"),
    [
        ("Ada 10<sup>6</sup> bita.", "Ada 106 bita."),
        ("~~Aturan lama.~~", "Aturan lama."),
        ("Luas $x^2$ meter.", "Luas `x^2` meter."),
        ("Dua tahun.[^1]\n\n[^1]: Kecuali air.", "Dua tahun.[^1]"),
        ("|Kode|:|A|\n|-|-|-|\n|Bobot|:|3|", "Kode: Bobot; :: :; A: 3"),
    ],
)
def test_the_anchor_of_a_citation_from_an_earlier_release_is_still_on_the_page(body, flattened):
    assert page(body).find(id=f"s-{hashlib.sha256(flattened.encode()).hexdigest()[:8]}")


# Each is how it is written and what it says. {a} and {b} are new words, {n} is a new number,
# and {x} is a word that must be in no evidence.
INLINES = [
    *((f"{mark}{{a}}{mark}", "{a}") for mark in ("", "*", "**")),
    *((f"<{tag}>{{a}}</{tag}>", "{a}") for tag in sorted(tags.FORMATTING - tags.SCRIPTS)),
    *((f"<{tag}>{{x}}</{tag}> {{a}}", "{a}") for tag in sorted(STRIKES)),
    ("~~{x} **{x}** 10<sup>{x}</sup>~~ {a}", "{a}"),
    ("{a} <!-- {x} -->", "{a}"),
    ("`{a}`", "`{a}`"),
    ("[{a}](https://a.example/{x})", "{a}"),
    ("{a} ![](grafik.png)", "{a}"),
    ("{n}<sup>6</sup>", "{n}⁶"),
    ("{n}<sub>2</sub>", "{n}₂"),
    ("{n}<sup>{a}</sup>", "{n}^({a})"),
    (r"${n}\frac{{1}}{{2}}$", "{n}½"),
    (r"\( \sqrt[3]{{{n}}} \)", "∛{n}"),
    ("<math><mfrac><mn>{n}</mn><mi>y</mi></mfrac></math>", "{n}/y"),
    ("${n} dan ${n}", "${n} dan ${n}"),
    ("{n}*30*7", "{n}*30*7"),
    ("$F${n}:$G$2", "$F${n}:$G$2"),
    ("{a}[^{n}]", "{a} ({b})"),
]
BLOCKS = [
    ("{0}", "{0}"),
    ("> {0}", "{0}"),
    ("- {a}\n  1. {0}", "{0}"),
    ("::: tip {a}\n{0}\n:::", "{a} {0}"),
    ("| {a} |\n|-|\n| {0} |", "{a}: {0}"),
    ("| {a} | : | {0} |\n|-|-|-|", "{a}: {0}"),
    ("<table><tr><th colspan=2>{a}<tr><th>p<th>{b}<tr><td><td>{0}</table>", "{a} {b}: {0}"),
    ("<table><tr><th>{a}<tr><td>\n\n{0}\n\n```\n{b}\n```\n\n</table>", "{a}: {0} {b}"),
    ("<ul><li>{0}</li></ul>", "• {0}"),
    ("{0}\n```python\n{a} = {n}\n```", "{0} {a} = {n}"),
    ("{0}\n$$\n\\binom{{{n}}}{{2}}\n$$", "{0} ({n} choose 2)"),
    ("<del>\n\n{x}\n\n- {x}\n\n</del>\n\n{0}", "{0}"),
    ("## {a} ~~{x}~~\n{0}", "{a} {0}"),
]


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(BLOCKS), st.lists(st.sampled_from(INLINES), min_size=1, max_size=4)
        ),
        max_size=6,
    )
)
def test_evidence_has_every_word_and_number_with_its_meaning_and_no_struck_word(blocks):
    numbers, notes, written, meant = count(100), [], [], []

    def filled(forms, *inside):
        n = next(numbers)
        new = {"a": f"kata{n}", "b": f"lain{n}", "n": n, "x": "coret"}
        notes.extend([f"[^{n}]: lain{n}"] * ("[^" in forms[0]))
        return [form.format(*inside[side : side + 1], **new) for side, form in enumerate(forms)]

    for block, inlines in blocks:
        line = map(" ".join, zip(*map(filled, inlines), strict=True))
        source, meaning = filled(block, *line)
        written.append(source)
        meant.append(meaning)
    document = Document("\n\n".join([*written, *notes]))
    said = " ".join(
        text
        for section in document.sections
        for text in (*(h.text for h in section.path[-1:]), *(p.text for p in section.pieces))
    )

    assert [meaning for meaning in meant if meaning not in said] == []
    assert set(re.findall(r"(?:kata|lain)\d+", " ".join(written))) <= set(re.findall(r"\w+", said))
    assert "coret" not in said


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("| $P(A|B)$ | peluang |", "Rumus: P(A|B); Arti: peluang"),
        ("`a || b` | atau", "Rumus: `a || b`; Arti: atau"),
        ("| $5 | murah | $9 | |", "Rumus: $5; Arti: murah | $9"),
    ],
)
def test_a_row_with_more_cells_than_its_header_loses_none(row, text):
    body = f"> | Rumus | Arti |\n> |-|-|\n> | x | y |\n> {row}"

    assert evidence(body) == ["Rumus: x; Arti: y", text]
    assert len(shown(body, "td")) == 4


@pytest.mark.parametrize("line", ["Jika a<b dan c>d", "Bungkus dengan <div> atau <p>"])
def test_what_only_looks_like_a_tag_stays_as_typed(line):
    assert evidence(line) == shown(line, "p") == [line]


def test_letters_with_a_line_laid_over_them_are_struck():
    old = "".join(f"{letter}\u0336" for letter in "Rp900")

    assert evidence(f"Biaya {old} Rp650.") == ["Biaya Rp650."]
    assert shown(f"Biaya {old} Rp650.", "s") == [old]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("```math\nx^2\n```", "x²"),
        ("\\begin{equation}\nx^2\n\\end{equation}", "x²"),
        ("\\begin{align*}\na &= 1 \\\\\nb &= 2\n\\end{align*}", "a = 1; b = 2"),
        ("$ a+b $", "a + b"),
    ],
)
def test_formulas_of_notebooks_and_github_are_drawn(body, text):
    assert evidence(body) == [text]
    assert len(shown(body, "math")) == 1
