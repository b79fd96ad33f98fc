"""MathML as LaTeX, the one form in which lessons and questions hold a formula."""

import re
from itertools import zip_longest

from bs4 import BeautifulSoup, Tag

TAGS = {
    "math", "annotation", "annotation-xml", "maction", "menclose", "merror", "mfenced", "mfrac",
    "mi", "mlabeledtr", "mmultiscripts", "mn", "mo", "mover", "mpadded", "mphantom", "mprescripts",
    "mroot", "mrow", "ms", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd",
    "mtext", "mtr", "munder", "munderover", "none", "semantics",
}  # fmt: skip
ATTRIBUTES = {
    "close", "display", "encoding", "linethickness", "mathvariant", "notation", "open", "separators"
}  # fmt: skip

_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|cot|csc|sec|det|exp|lim|ln|log|max|min"
)
# Other characters stay as they are. These need their command to be drawn as operators.
_COMMANDS = {
    "∑": "sum", "∏": "prod", "∫": "int", "∬": "iint", "∭": "iiint", "∮": "oint", "⋃": "bigcup",
    "⋂": "bigcap", "×": "times", "÷": "div", "±": "pm", "∓": "mp", "·": "cdot", "⋅": "cdot",
    "≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "≡": "equiv", "→": "to", "⇒": "Rightarrow",
    "⇔": "Leftrightarrow", "∈": "in", "∉": "notin", "⊂": "subset", "∪": "cup", "∩": "cap",
    "\\": "backslash", "~": "sim", "^": "wedge",
}  # fmt: skip
_ESCAPES = str.maketrans(
    {sign: f"\\{name} " for sign, name in _COMMANDS.items()}
    | {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", "")
    | {"−": "-"}
)
_OVER = {
    "¯‾_―\u0304\u0305": "overline", "^ˆ\u0302": "hat", "~˜\u0303": "tilde", "→\u20d7": "vec",
    ".˙\u0307": "dot", "¨\u0308": "ddot", "⏞": "overbrace",
}  # fmt: skip
_UNDER = {"_¯‾\u0332": "underline", "⏟": "underbrace"}
_VARIANTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal"}
_FORMS = {
    "mfrac": r"\frac{{{0}}}{{{1}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
    "msub": "{base}_{{{1}}}",
    "msup": "{base}^{{{1}}}",
    "msubsup": "{base}_{{{1}}}^{{{2}}}",
}
_HAS_LIMITS = re.compile(r"\\(?:sum|prod|o?i+nt|bigc[au]p|lim|max|min)")
_SPARE_SPACE = re.compile(r"(\\[a-zA-Z]+) (?![^\W\d_])")
_PREFIX = re.compile(r"(</?)(?:m|mml):")


def without_prefixes(html: str) -> str:
    """Turn XHTML's <m:math> into <math>, which is all that a parser of HTML knows."""
    return _PREFIX.sub(r"\1", html)


def to_latex(math: Tag | str) -> str:
    """A <math> element, parsed or as text, as LaTeX. An unknown element gives its content."""
    if isinstance(math, str):
        math = BeautifulSoup(without_prefixes(math), "html.parser")
    if source := math.find(
        "annotation", encoding=re.compile(r"(?i)^(?:application/x-)?(?:la)?tex$")
    ):
        return source.get_text().strip()
    return _SPARE_SPACE.sub(r"\1", _latex(math)).strip()


def _latex(node: Tag) -> str:
    children = node.find_all(True, recursive=False)
    if node.name in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if node.name in ("mi", "mn", "mo", "mtext", "ms") or not children:
        return _token(node)
    parts = [_latex(child) for child in children]
    whole, padded = _row(children, parts), [*parts, "", ""]
    match node.name:
        case "mfrac" if _is_stack(node):
            return rf"\genfrac{{}}{{}}{{0pt}}{{}}{{{padded[0]}}}{{{padded[1]}}}"
        case name if name in _FORMS:
            return _FORMS[name].format(*padded, base=_base(parts[0]))
        case "msqrt":
            return rf"\sqrt{{{whole}}}"
        case "munder":
            return _limits(parts[0], children[1:2], [])
        case "mover":
            return _limits(parts[0], [], children[1:2])
        case "munderover":
            return _limits(parts[0], children[1:2], children[2:3])
        case "mmultiscripts":
            names = [child.name for child in children]
            cut = names.index("mprescripts") if "mprescripts" in names else len(names)
            before = _scripts(parts[cut + 1 :])
            return "{}" * bool(before) + before + _base(parts[0]) + _scripts(parts[1:cut])
        case "mfenced":
            signs = "".join(str(node.get("separators", ",")).split()).translate(_ESCAPES)
            inner = signs[:1].join(parts)
            return _fenced(str(node.get("open", "(")), inner, str(node.get("close", ")")))
        case "menclose":
            return _enclosed(str(node.get("notation", "")), whole)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr" | "mlabeledtr":
            return " & ".join(parts)
        case "semantics" | "maction":
            return parts[0]
    return whole


def _token(node: Tag) -> str:
    text = node.get_text()
    if node.name == "mspace":
        return "\\ "
    if _FUNCTION.fullmatch(text.strip()):
        return f"\\{text.strip()} "
    if node.name in ("mtext", "ms") or re.search(r"[^\W\d_]{2}", text):
        # Signs that mean something to LaTeX stand outside the text, where they can be escaped.
        pieces = enumerate(re.split(r"([\\#$%&_{}~^])", re.sub(r"\s+", " ", text)))
        return "".join(
            piece.translate(_ESCAPES) if n % 2 else piece and f"\\text{{{piece}}}"
            for n, piece in pieces
        )
    latex = text.strip().translate(_ESCAPES)
    variant = _VARIANTS.get(str(node.get("mathvariant")))
    return f"\\{variant}{{{latex}}}" if variant else latex


def _row(children: list[Tag], parts: list[str]) -> str:
    """Parts side by side. Brackets around a table or a stack grow with it."""
    names = [child.name for child in children]
    for n, name in enumerate(names):
        if not n or names[n - 1] != "mo" or (name != "mtable" and not _is_stack(children[n])):
            continue
        opening = children[n - 1].get_text().strip()
        closing = children[n + 1].get_text().strip() if names[n + 1 : n + 2] == ["mo"] else ""
        if opening in ("(", "[", "{", "|"):
            closing = closing if closing in (")", "]", "}", "|") else ""
            fenced = [""] + [_fenced(opening, parts[n], closing)] + [""] * bool(closing)
            parts = [*parts[: n - 1], *fenced, *parts[n - 1 + len(fenced) :]]
    return "".join(parts)


def _is_stack(node: Tag) -> bool:
    """Whether it is a fraction without its bar, as in “5 choose 2”."""
    return bool(re.fullmatch(r"0(?:\.0*)?[a-z]*", str(node.get("linethickness"))))


def _fenced(opening: str, inner: str, closing: str) -> str:
    stack = r"\genfrac{}{}{0pt}{}"
    if opening + closing == "()" and inner.startswith(stack) and inner.endswith("}"):
        return r"\binom" + inner.removeprefix(stack)
    left, right = (sign.translate(_ESCAPES) for sign in (opening, closing))
    if re.search(r"\\(?:begin|frac|genfrac)", inner):
        return rf"\left{left or '.'}{inner}\right{right or '.'}"
    return left + inner + right


def _base(latex: str) -> str:
    return latex if re.fullmatch(r"[^\\]|\d+|\\[a-zA-Z]+ ", latex) else f"{{{latex}}}"


def _scripts(parts: list[str]) -> str:
    pairs = zip_longest(parts[::2], parts[1::2])
    return "".join(f"_{{{low}}}" * bool(low) + f"^{{{up}}}" * bool(up) for low, up in pairs)


def _limits(base: str, under: list[Tag], over: list[Tag]) -> str:
    if _HAS_LIMITS.fullmatch(base.strip()):
        return base + _scripts(["".join(map(_latex, under)), "".join(map(_latex, over))])
    for marks, accents, command in ((under, _UNDER, "underset"), (over, _OVER, "overset")):
        for mark in marks:
            sign = mark.get_text().strip()
            known = [name for signs, name in accents.items() if len(sign) == 1 and sign in signs]
            base = (
                f"\\{known[0]}{{{base}}}" if known else f"\\{command}{{{_latex(mark)}}}{{{base}}}"
            )
    return base


def _enclosed(notation: str, inner: str) -> str:
    commands = {"strike": "cancel", "radical": "sqrt", "top": "overline", "box": "boxed"}
    command = next((name for word, name in commands.items() if word in notation), "")
    return f"\\{command}{{{inner}}}" if command else inner
