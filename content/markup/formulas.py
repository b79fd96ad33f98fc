from html import escape

import nh3
from latex2mathml.converter import convert

LONGEST_FORMULA = 2000

_TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "msub", "msup",
    "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded",
}  # fmt: skip
_ATTRIBUTES = {"*": {"display", "mathvariant", "stretchy", "fence", "accent", "linethickness"}}


def render_formula(latex: str, display: str) -> str:
    """LaTeX as MathML, which browsers draw by themselves, or as code if it can't be read."""
    source = f"<code>{escape(latex)}</code>"
    if len(latex) > LONGEST_FORMULA:
        return source
    try:
        mathml = convert(latex, display=display)
    except Exception:  # noqa: BLE001  (the converter's many errors share no base class)
        return source
    return nh3.clean(mathml, tags=_TAGS, attributes=_ATTRIBUTES)
