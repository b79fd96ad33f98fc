"""Inline tokens as text, with one rule for each type of token.

A *wording* is such text with each formula still in LaTeX, between two control characters.
`as_text` and `as_markdown` finish it.
"""

import re
from collections.abc import Callable, Iterable

from markdown_it.token import Token

from content.markup.escape import escape_inline
from content.markup.plain.formulas import formula_text
from content.markup.plain.scripts import subscript, superscript
from content.markup.syntax.strikes import is_struck
from text.clean import clean
from text.sentences import CODE_SPAN

# No lesson holds these two: `clean` takes them out.
_FORMULA = re.compile("\x01([^\x01\x02]*)\x02")
_SCRIPTS = {"sup": superscript, "sub": subscript}


def _code(token: Token) -> str:
    fence = "`" * (max(map(len, re.findall("`+", token.content)), default=0) + 1)
    gap = " " if len(fence) > 1 else ""
    return f"{fence}{gap}{token.content}{gap}{fence}"


def _footnote(token: Token) -> str:
    return f" ({note})" if (note := token.meta.get("note")) else ""


def _formula(token: Token) -> str:
    return f"\x01{clean(token.content)}\x02"


def _nothing(token: Token) -> str:
    return ""


RULES: dict[str, Callable[[Token], str]] = {
    "text": lambda token: token.content.replace("`", "'"),
    "code_inline": _code,
    "math_inline": _formula,
    "math_block": _formula,
    "footnote_ref": _footnote,
    "softbreak": lambda token: " ",
    "hardbreak": lambda token: "\n",
    # A picture's description and a page's number are not what the lesson says.
    "image": _nothing,
    "location": _nothing,
    # Formatting. What is struck, raised or lowered is dealt with in `wording`.
    **dict.fromkeys(["em_open", "em_close", "strong_open", "strong_close"], _nothing),
    **dict.fromkeys(["link_open", "link_close", "tag_open", "tag_close"], _nothing),
}


def wording(tokens: Iterable[Token]) -> str:
    """What the tokens say. Struck text says nothing, and code keeps its backticks."""
    levels: list[list[str]] = [[]]
    for token in tokens:
        if token.tag in _SCRIPTS and token.nesting > 0:
            levels.append([])
        elif token.tag in _SCRIPTS and len(levels) > 1:
            text = as_text("".join(levels.pop()))
            # Several words that hang on nothing are small print.
            is_script = "".join(levels[-1][-3:])[-1:].strip() or " " not in text.strip()
            levels[-1].append(_SCRIPTS[token.tag](text) if is_script else text)
        elif (text := RULES[token.type](token)) and not is_struck(token):
            levels[-1].append(text)
    return "".join(text for level in levels for text in level)


def one_line(tokens: Iterable[Token]) -> str:
    return " ".join(wording(tokens).split())


def typed_text(tokens: Iterable[Token]) -> str:
    """The tokens' characters, whatever they mean. Anchors are made of these, so they last."""
    return "".join(map(_as_typed, tokens))


def _as_typed(token: Token) -> str:
    if token.type == "math_inline":
        return f"`{token.content}`"
    return f"[^{token.meta['label']}]" if token.type == "footnote_ref" else RULES[token.type](token)


def shortened(words: str, length: int) -> str:
    """The start of a wording, with no half of a formula."""
    return words if len(words) <= length else as_text(words[:length]).partition("\x01")[0]


def as_text(words: str) -> str:
    return _FORMULA.sub(lambda formula: formula_text(formula[1]), words)


def as_markdown(words: str) -> str:
    """A wording as a reply's Markdown, in which its formulas are drawn. Empty if it has none."""
    prose_and_formulas = _FORMULA.split(words)
    if len(prose_and_formulas) == 1:
        return ""
    return "".join(
        rf"\({part}\)" if index % 2 else _escaped(part)
        for index, part in enumerate(prose_and_formulas)
    )


def _escaped(text: str) -> str:
    def escape(found: re.Match[str]) -> str:
        # In a reply, \[a + b\] would be a formula.
        return found[0] if found[1] else escape_inline(found[0]).replace(r"\]", "]")

    return re.sub(rf"{CODE_SPAN.pattern}|[^`]+", escape, text)
