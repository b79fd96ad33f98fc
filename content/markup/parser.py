"""The Markdown dialect of lessons: CommonMark with tables, formulas and ::: notes."""

import re
from bisect import bisect_left, bisect_right

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

from content.markup.html_tables import html_table
from content.markup.tags import location_tokens, sanitise_tags
from text.clean import clean

# Without these, the work on a crafted lesson would grow far faster than its length.
MAX_FORMULA_LINES = 60
MAX_TOKENS_BEFORE_TABLE = 200_000

_ANY_NOTE = re.compile(r"\s*\w")
_COMMENT_END = re.compile(r"-->[ \t]*+")
_formula = math_block_dollar(allow_labels=False, allow_blank_lines=True)


def _skip_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skip an author's <!-- note -->, even across paragraphs, so it isn't shown or searched."""
    opening = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith("<!--", opening):
        return False
    if "comment_ends" not in state.env:
        state.env["comment_ends"] = [hit.end() for hit in _COMMENT_END.finditer(state.src)]
    ends = state.env["comment_ends"]
    if (index := bisect_right(ends, opening)) == len(ends):
        return False
    last = bisect_left(state.eMarks, ends[index])
    if last >= end or ends[index] != state.eMarks[last]:
        return False
    if not silent:
        for mark in location_tokens(state.src[opening : ends[index]]):
            state.push(mark.type, "", 0).meta = mark.meta
        state.line = last + 1
    return True


def _bounded_formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return _formula(state, start, min(end, start + MAX_FORMULA_LINES), silent)


def _bounded_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table, within a token limit: padding can make 65,000 cells of one kilobyte."""
    return len(state.tokens) < MAX_TOKENS_BEFORE_TABLE and table(state, start, end, silent)


def _lesson_parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like").disable("html_block")
    parser.block.ruler.before("fence", "comment", _skip_comment, {"alt": ["paragraph"]})
    parser.block.ruler.at("table", _bounded_table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.before("table", "html_table", html_table, {"alt": ["paragraph"]})
    # "$5 and $10" are prices.
    parser.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False)
    parser.block.ruler.at("math_block", _bounded_formula)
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
            token.children = sanitise_tags(token.children or [])
            # The text of a link is decoded, so "%00" would come back as a NUL.
            for child in token.children:
                child.content = clean(child.content)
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
