"""An equation of Word or PowerPoint (OMML) as MathML."""

import re
import unicodedata
from collections.abc import Iterable
from html import escape
from typing import Any

from django.utils.translation import gettext as _

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_FORMS = {
    "sSup": "<msup>{e}{sup}</msup>",
    "sSub": "<msub>{e}{sub}</msub>",
    "sSubSup": "<msubsup>{e}{sub}{sup}</msubsup>",
    "sPre": "<mmultiscripts>{e}<mprescripts></mprescripts>{sub}{sup}</mmultiscripts>",
    "limLow": "<munder>{e}{lim}</munder>",
    "limUpp": "<mover>{e}{lim}</mover>",
}
_EMPTY = dict.fromkeys(["num", "den", "e", "sup", "sub", "deg", "lim"], "<mrow></mrow>")
_OFF = ("0", "false", "off", "noStrike")
_L = r"[^\W\d_]"
# Word doesn't tell “laba bersih” from a product such as “ac”: a word is long, or follows a space.
_TOKEN = re.compile(
    rf"(?P<mtext>\s*{_L}+(?:\s+{_L}+)+\s*|\s*{_L}{{4,}}\s*|\s+{_L}{{2,}}\s*|sin|cos|tan|log|lim|ln)"
    rf"|(?P<mn>\d+(?:[.,]\d+)*)|(?P<mi>{_L})|(?P<mspace>(?<![^\w])\s+(?![^\w]))|(?P<mo>\S)"
)
_ITALIC_LETTER = re.compile("[\U0001d400-\U0001d7ff\u210e]")


def equation_html(equation: Any) -> str:
    """An <m:oMath> as HTML. One that has a line to itself is a block."""
    is_block = equation.getparent().tag == f"{MATH}oMathPara"
    runs = list(equation.iter(f"{MATH}r"))
    is_struck = bool(runs) and all(map(_is_struck, runs))
    content = _mathml(equation, marks_struck=not is_struck)
    math = f'<math display="{"block" if is_block else "inline"}">{content}</math>'
    return f"<s>{math}</s>" if is_struck else math


def old_equation_notes(roots: Iterable[Any]) -> list[str]:
    """A note if there are objects of Equation Editor 3.0 or MathType, or Word's EQ fields."""
    count = 0
    for root in roots:
        for node in root.iter("{*}OLEObject", "{*}oleObj", "{*}instrText"):
            kind = node.get("ProgID") or node.get("progId") or node.text or ""
            count += bool(re.match(r"(?i)Equation\.|\s*eq\s", kind))
    note = _(
        "Equations made with MathType or the old equation editor are left out: %(count)d. "
        "Convert them to Office equations, and import the file again."
    )
    return [note % {"count": count}] * bool(count)


def _mathml(node: Any, marks_struck: bool) -> str:
    name = node.tag.rpartition("}")[2]
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    if name == "r":
        tokens = _tokens(node)
        is_struck = marks_struck and _is_struck(node)
        return f'<menclose notation="horizontalstrike">{tokens}</menclose>' if is_struck else tokens
    inner = [(e.tag.removeprefix(MATH), _mathml(e, marks_struck)) for e in node.findall("*")]
    parts = _EMPTY | {part: f"<mrow>{content}</mrow>" for part, content in inner}
    elements = [content for part, content in inner if part == "e"]

    def option(key: str, default: str = "") -> str:
        found = node.find(f"{MATH}{name}Pr/{MATH}{key}")
        return default if found is None else escape(found.get(f"{MATH}val", "on"))

    match name:
        case _ if name in _FORMS:
            return _FORMS[name].format(**parts)
        case "f":
            bar = ' linethickness="0"' * (option("type") == "noBar")
            return f"<mfrac{bar}>{parts['num']}{parts['den']}</mfrac>"
        case "rad" if parts["deg"] == _EMPTY["deg"] or option("degHide", "0") not in _OFF:
            return f"<msqrt>{parts['e']}</msqrt>"
        case "rad":
            return f"<mroot>{parts['e']}{parts['deg']}</mroot>"
        case "d":
            signs = option("begChr", "("), option("endChr", ")"), option("sepChr", "|")
            rows = "".join(f"<mrow>{content}</mrow>" for content in elements)
            return '<mfenced open="{}" close="{}" separators="{}">{}</mfenced>'.format(*signs, rows)
        case "nary":
            sign = f"<mo>{option('chr', '∫')}</mo>"
            return f"<munderover>{sign}{parts['sub']}{parts['sup']}</munderover>{parts['e']}"
        case "acc":
            return f"<mover>{parts['e']}<mo>{option('chr', '^')}</mo></mover>"
        case "bar" | "groupChr":
            tag = "mover" if option("pos") == "top" else "munder"
            sign = option("chr", "¯" if name == "bar" else "⏟")
            return f"<{tag}>{parts['e']}<mo>{sign}</mo></{tag}>"
        case "borderBox":
            is_crossed = any(
                option(f"strike{way}", "0") not in _OFF for way in ("H", "BLTR", "TLBR")
            )
            return (
                f'<menclose notation="{"strike" if is_crossed else "box"}">{parts["e"]}</menclose>'
            )
        case "phant" if option("show", "on") in _OFF:
            return ""
        case "m":
            return f"<mtable>{''.join(content for _part, content in inner)}</mtable>"
        case "mr":
            return f"<mtr>{''.join(f'<mtd>{content}</mtd>' for content in elements)}</mtr>"
        case "eqArr":
            # An ampersand only says where the lines align.
            lines = "".join(f"<mtr><mtd>{content}</mtd></mtr>" for content in elements)
            return f"<mtable>{lines.replace('<mo>&amp;</mo>', '')}</mtable>"
    return "".join(content for _part, content in inner)


def _tokens(run: Any) -> str:
    text = "".join(node.text or "" for node in run.findall("{*}t"))
    text = _ITALIC_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if run.find(f"{MATH}rPr/{MATH}nor") is not None:
        return f"<mtext>{escape(text)}</mtext>"
    found = _TOKEN.finditer(text)
    return "".join(f"<{t.lastgroup}>{escape(t[0])}</{t.lastgroup}>" for t in found)


def _is_struck(run: Any) -> bool:
    for style in run.findall("{*}rPr"):
        # PowerPoint says it in an attribute, and Word in an element.
        lines = [*style.findall("{*}strike"), *style.findall("{*}dstrike")]
        values = [style.get("strike", "0"), *(next(iter(e.values()), "on") for e in lines)]
        if any(value not in _OFF for value in values):
            return True
    return False
