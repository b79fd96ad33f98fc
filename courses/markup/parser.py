"""The Markdown dialect of lessons: CommonMark with tables, formulas and ::: notes."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from courses.markup.tags import tame_tags

_ANY_NOTE = re.compile(r"\s*\w")


def _skip_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An author's <!-- note --> is neither shown nor searched, even across paragraphs."""
    opening = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith("<!--", opening):
        return False
    closing = state.src.find("-->", opening)
    last = start + state.src.count("\n", opening, max(closing, opening))
    if closing < 0 or last >= end or state.src[closing + 3 : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True


def _lesson_parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like").disable("html_block")
    parser.block.ruler.before("fence", "comment", _skip_comment, {"alt": ["paragraph"]})
    # "$5 and $10" are prices.
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False)
    parser.use(container_plugin, "note", validate=lambda text, *_: bool(_ANY_NOTE.match(text)))
    # "main.py" and "df.info" are not web sites.
    assert parser.linkify is not None
    parser.linkify.set({"fuzzy_link": False})
    return parser


LESSON = _lesson_parser()


def parse(body: str) -> list[Token]:
    tokens = LESSON.parse(body)
    for token in tokens:
        if token.type == "inline":
            token.children = tame_tags(token.children or [])
    return tokens


def plain_text(children: list[Token]) -> str:
    return "".join(map(token_text, children))


def token_text(token: Token) -> str:
    """An inline token as it is quoted: formatting goes, code keeps its backticks."""
    match token.type:
        case "text":
            return token.content.replace("`", "'")
        case "code_inline":
            fence = "`" * (max(map(len, re.findall("`+", token.content)), default=0) + 1)
            gap = " " if len(fence) > 1 else ""
            return f"{fence}{gap}{token.content}{gap}{fence}"
        case "math_inline":
            return f"`{token.content.replace('`', '')}`"
        case "softbreak":
            return " "
        case "hardbreak":
            return "\n"
    return ""
