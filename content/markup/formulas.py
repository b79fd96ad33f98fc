"""LaTeX as MathML, which browsers draw by themselves."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element

from text.clean import clean

LONGEST_FORMULA = 2000
DEEPEST_FORMULA = 50

TAGS = {
    "math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "msub", "msup",
    "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "mstyle", "mpadded",
    "menclose", "mphantom",
}  # fmt: skip
_ATTRIBUTES = {
    "*": {"display", "mathvariant", "stretchy", "fence", "accent", "linethickness", "notation"},
    "mspace": {"width"},
    "mpadded": {"width"},
    "mtd": {"columnalign"},
}
# The converter takes "50%" for the start of a comment, and knows "aligned" only as "align*".
_BARE_PERCENT = re.compile(r"(?<!\\)%")
_ALIGNED = re.compile(r"(?<=\\begin\{)align(?:ed)?(?=\})|(?<=\\end\{)align(?:ed)?(?=\})")
_ESCAPED_SIGN = re.compile(r"\\([$%&#_{}])")


@lru_cache(512)  # a lesson's page needs each one both as text and drawn
def read_formula(latex: str, display: str = "inline") -> Element | None:
    """The formula's MathML. None if it can't be read, or is too long or too deep."""
    if len(latex) > LONGEST_FORMULA:
        return None
    try:
        latex = _ALIGNED.sub("align*", _BARE_PERCENT.sub(r"\\%", latex))
        math = convert_to_element(latex, display=display)
    except Exception:  # noqa: BLE001  (the converter's many errors share no base class)
        return None
    level = [math]
    for _depth in range(DEEPEST_FORMULA):
        for element in level:
            element.text = _ESCAPED_SIGN.sub(r"\1", clean(unescape(element.text or "")))
            if element.tag not in TAGS:
                return None
        if not (level := [child for element in level for child in element]):
            return math
    return None


def render_formula(latex: str, display: str) -> str:
    """Draw a formula, or show it as code if it can't be read."""
    if (math := read_formula(latex, display)) is None:
        return f"<code>{escape(latex)}</code>"
    return nh3.clean(tostring(math, encoding="unicode"), tags=TAGS, attributes=_ATTRIBUTES)
