"""A formula as one line of text that means the same: 2½, x̄, ∛8, (b ± √D)/(2a).

It is read from the MathML that the page draws. Libraries that go straight from LaTeX to text
lose the meaning: pylatexenc gives "21/2" for 2½, and "√(8)" for ∛8.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from content.markup.formulas import read_formula
from content.markup.plain.scripts import subscript, superscript

_FRACTIONS = {
    unicodedata.normalize("NFKD", sign).replace("⁄", "/"): sign for sign in "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}
_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
# Over one letter an accent combines with it. Over more, it is named.
_ACCENTS = {
    "¯": ("\u0304", "bar"),
    "―": ("\u0304", "bar"),
    "^": ("\u0302", "hat"),
    "~": ("\u0303", "tilde"),
    "→": ("\u20d7", "vec"),
    "˙": ("\u0307", "dot"),
    "¨": ("\u0308", "ddot"),
}
_DECORATIONS = frozenset("⏞⏟―_")
_SIGNS = frozenset("+−-±∓")
_OPERATORS = _SIGNS | frozenset("×·⋅*∗÷=≠<>≤≥≈≡∼∝→←↔⇒⇔⟹⟺∈∉⊂⊆∪∩∧∨")
_OPENERS, _CLOSERS = frozenset("([{,;"), frozenset(")]},;.")
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_ATOM = re.compile(
    r"(?:[0-9]+(?:[.,][0-9]+)*|\([^()]*\)|\S)[\u0300-\u036f\u20d7²³¹\u2070-\u209fᵢⱼ′°!]*"
)


def formula_text(latex: str) -> str:
    """The formula as text, or its LaTeX if that can't be read."""
    math = read_formula(latex)
    return " ".join((latex if math is None else _text(math)).split())


def _text(element: Element) -> str:
    return RULES[element.tag](element)


def _leaf(element: Element) -> str:
    return element.text or ""


def _row(element: Element) -> str:
    children = list(_flattened(element))
    texts = ["", *map(_text, children), ""]
    line = ""
    for child, before, text, after in zip(children, texts, texts[1:], texts[2:], strict=False):
        follows_operand = bool(before.strip()) and before not in _OPERATORS | _OPENERS
        if text in _OPERATORS and (follows_operand or text not in _SIGNS):
            text = f" {text} "
        elif text in (",", ";") and not (before.isdigit() and after.isdigit()):
            text += " "
        elif child.tag in ("mfrac", "msqrt", "mroot") and len(text) > 1:
            text = _set_apart(child, before, text, after)
        elif _is_named(child):
            gap = " " * (after[:1] not in _OPENERS | _CLOSERS)
            text = " " * line[-1:].isalnum() + text + gap
        elif text[:1].isdigit() and line[-1:].isdigit():
            text = f" {text}"
        line += text
    # \not draws a slash before the sign that it negates.
    return unicodedata.normalize("NFC", re.sub(r"⧸( ?.)", "\\1\u0338", line))


def _flattened(element: Element) -> Iterator[Element]:
    """A row's children, without the rows that only group or style them."""
    for child in element:
        if child.tag in ("mrow", "mstyle") and len(child) == 1:
            yield from _flattened(child)
        elif child.tag != "mphantom":
            yield child


def _is_named(element: Element) -> bool:
    """Whether it is a word, a function or a large operator, from which a letter must stand off."""
    if element.tag in _SCRIPTS and len(element):
        return _is_named(element[0])
    text = element.text or ""
    return element.tag != "mn" and (len(text) > 1 or text in ("∑", "∏", "∫", "∬", "∮"))


def _set_apart(element: Element, before: str, text: str, after: str) -> str:
    """Put a fraction or root in brackets where its neighbour would seem to belong to it."""
    if element.get("linethickness") == "0":
        return text
    ends = {"", *_OPERATORS}
    if after not in ends | _CLOSERS:
        return f"({text})"
    if before in (ends | _OPENERS) - {"÷"} or text[0] in _ROOTS.values():
        return text
    is_mixed_number = before.isdigit() and re.fullmatch("[0-9]+/[0-9]+", text)
    return f" {text}" if is_mixed_number else f"({text})"


def _grouped(text: str) -> str:
    text = text.strip()
    return text if not text or _ATOM.fullmatch(text) else f"({text})"


def _parts(element: Element, count: int) -> list[str]:
    return ([_text(child).strip() for child in element] + [""] * count)[:count]


def _fraction(element: Element) -> str:
    above, below = map(_grouped, _parts(element, 2))
    if element.get("linethickness") == "0":
        return f"{above} choose {below}"
    return _FRACTIONS.get(f"{above}/{below}", f"{above}/{below}")


def _root(element: Element) -> str:
    radicand, degree = _parts(element, 2)
    return _ROOTS.get(degree, f"{superscript(degree)}√") + _grouped(radicand)


def _scripts(*places: Callable[[str], str]) -> Callable[[Element], str]:
    def rule(element: Element) -> str:
        base, *scripts = _parts(element, 1 + len(places))
        if scripts[0] in _ACCENTS and element.tag == "mover":
            mark, name = _ACCENTS[scripts[0]]
            return base + mark if len(base) == 1 else f"{name}({base})"
        is_word = len(element) and not len(element[0])
        placed = (
            place(s) for place, s in zip(places, scripts, strict=True) if s not in _DECORATIONS
        )
        if len(element) and any(inner.tag in ("msup", "msubsup") for inner in element[0].iter()):
            base = base if base.endswith(")") else f"({base})"  # (x²)³ is not x²³
        return (base if is_word else _grouped(base)) + "".join(placed)

    return rule


def _enclosed(element: Element) -> str:
    notation = element.get("notation", "")
    if "horizontalstrike" in notation:
        return ""
    return f"cancel({_row(element)})" if "strike" in notation else _row(element)


def _table_row(element: Element) -> str:
    line = ""
    for cell in filter(None, (_text(child).strip() for child in element)):
        is_aligned = not line or cell[0] in _OPERATORS - _SIGNS or line[-1] in _OPERATORS
        line += f" {cell}" if is_aligned or line.endswith(",") else f", {cell}"
    return line.strip()


RULES: dict[str, Callable[[Element], str]] = {
    **dict.fromkeys(["math", "mrow", "mstyle", "mpadded", "mtd"], _row),
    **dict.fromkeys(["mi", "mn", "mo", "mtext"], _leaf),
    **dict.fromkeys(["msub", "munder"], _scripts(subscript)),
    **dict.fromkeys(["msup", "mover"], _scripts(superscript)),
    **dict.fromkeys(["msubsup", "munderover"], _scripts(subscript, superscript)),
    "mfrac": _fraction,
    "msqrt": lambda element: f"√{_grouped(_row(element))}",
    "mroot": _root,
    "menclose": _enclosed,
    "mphantom": lambda element: "",
    "mspace": lambda element: "; " if element.get("linebreak") else " ",
    "mtable": lambda element: "; ".join(filter(None, map(_text, element))),
    "mtr": _table_row,
}
