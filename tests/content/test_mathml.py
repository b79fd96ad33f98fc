import pytest
from hypothesis import given
from hypothesis import strategies as st

from content.markup.formulas import render_formula
from content.markup.paste import convert_paste
from content.mathml import TAGS, to_latex

X, TWO, FIVE = "<mi>x</mi>", "<mn>2</mn>", "<mn>5</mn>"
TABLE = f"<mtable><mtr><mtd>{X}</mtd><mtd>{TWO}</mtd></mtr><mtr><mtd>{FIVE}</mtd></mtr></mtable>"


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        (f"{TWO}<mfrac><mn>1</mn>{TWO}</mfrac>", r"2\frac{1}{2}"),
        (f"<msup><mrow>{TWO}{X}</mrow><mn>12</mn></msup>", "{2x}^{12}"),
        (f"<mroot><mn>8</mn><mn>3</mn></mroot><msqrt>{X}{TWO}</msqrt>", r"\sqrt[3]{8}\sqrt{x2}"),
        (f"{X}<mo>&minus;</mo><mover>{X}<mo>¯</mo></mover>", r"x-\overline{x}"),
        (f'<mo>(</mo><mfrac linethickness="0">{FIVE}{TWO}</mfrac><mo>)</mo>', r"\binom{5}{2}"),
        (f"<munderover><mo>∑</mo>{TWO}{FIVE}</munderover>{X}", r"\sum_{2}^{5}x"),
        (f"<mi>sin</mi><mo>&#x2061;</mo>{X}<mo>×</mo>{FIVE}<mo>%</mo>", r"\sin x\times5\%"),
        (f"{TWO}<mtext> laba_bersih</mtext>", r"2\text{ laba}\_\text{bersih}"),
        (f"<mfenced>{X}{TWO}</mfenced>", "(x,2)"),
        (f"<mo>{{</mo>{TABLE}", r"\left\{\begin{matrix}x & 2 \\ 5\end{matrix}\right."),
        (f"<mmultiscripts>{X}<mprescripts/>{TWO}{FIVE}</mmultiscripts>", "{}_{2}^{5}x"),
        (f'<semantics>{X}<annotation encoding="wiris">{{}}</annotation></semantics>', "x"),
        (f'<semantics>{X}<annotation encoding="TeX">y^2</annotation></semantics>', "y^2"),
    ],
)
def test_formula_keeps_its_meaning_and_can_be_drawn(mathml, latex):
    assert to_latex(f"<math>{mathml}</math>") == latex
    assert convert_paste(f"<p>Nilai <math>{mathml}</math>.</p>").markdown == f"Nilai ${latex}$."
    assert render_formula(latex, "inline").startswith("<math")


SHOWN = sorted(TAGS - {"annotation", "annotation-xml", "mphantom"})
trees = st.recursive(
    st.sampled_from([X, TWO, "<mo>(</mo>", "<mtext>}$</mtext>", ""]),
    lambda inner: st.builds(
        "<{0}>{1}</{0}>".format, st.sampled_from(SHOWN), st.lists(inner, max_size=3).map("".join)
    ),
    max_leaves=6,
)


@given(trees)
def test_malformed_formula_still_gives_balanced_latex(mathml):
    latex = to_latex(f"<math>{mathml}</math>").replace(r"\}", "")
    assert latex.count("{") == latex.count("}")


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p><del>a</del><strike>b</strike> c</p>", "~~ab~~ c"),
        ("<ul style='text-decoration-line: line-through'><li>a<li>b</ul>", "- ~~a~~\n- ~~b~~"),
        ("<s><p>a <b>b</b></p><p>c</p></s>", "~~a **b**~~\n\n~~c~~"),
        ("<style>.c1{vertical-align:super}</style>10<span class=c1>6</span>", "10<sup>6</sup>"),
        ("<style>p .x,a::after{}.y{text-decoration:line-through}</style><u class=y>a</u>", "~~a~~"),
        ("<p>H<sub>2 </sub>O <code>x<sup>2</sup><s>y</s></code></p>", "H<sub>2</sub> O `x^2`"),
        ("<p><m:math><m:msup><m:mi>c</m:mi><m:mn>2</m:mn></m:msup></m:math></p>", "$c^{2}$"),
        ('<p>a <script type="math/tex">x_1</script></p>', "a $x_1$"),
    ],
)
def test_struck_raised_and_lowered_text_is_kept_however_it_is_marked(html, markdown):
    assert convert_paste(html).markdown == markdown
