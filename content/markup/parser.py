"""The Markdown dialect of lessons: CommonMark with tables, formulas, footnotes and ::: notes."""

import re
from bisect import bisect_left, bisect_right

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.footnote import footnote_plugin

from content.limits import MAX_NESTING
from content.markup.plain.footnotes import attach_footnotes
from content.markup.syntax.direction import set_direction
from content.markup.syntax.formulas import formulas_plugin
from content.markup.syntax.html_blocks import html_pre, html_table
from content.markup.syntax.nesting import nesting_plugin
from content.markup.syntax.pipe_tables import pipe_table
from content.markup.syntax.stars import stars_plugin
from content.markup.syntax.strikes import mark_struck
from content.markup.tags import closed_tags, location_tokens, sanitise_tags
from text.clean import clean

_ANY_NOTE = re.compile(r"\s*\w")
_COMMENT_END = re.compile(r"-->[ \t]*+")
_CONTAINERS = {
    "bullet_list",
    "ordered_list",
    "blockquote",
    "container_note",
    "footnote_reference",
    "table",
}


def _skip_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skip an author's <!-- note -->, even across paragraphs, so it isn't shown or searched."""
    opening = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith("<!--", opening):
        return False
    known = state.env.setdefault("comment_ends", {})
    if state.src not in known:
        known[state.src] = [hit.end() for hit in _COMMENT_END.finditer(state.src)]
    ends = known[state.src]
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


def _title_notes(state: StateCore) -> None:
    """Make the title of "::: tip Title" the note's first paragraph."""
    tokens = []
    for token in state.tokens:
        tokens.append(token)
        if token.type == "container_note_open" and (title := token.info.strip().partition(" ")[2]):
            inline = Token("inline", "", 0, content=f"<strong>{title}</strong>", children=[])
            inline.meta["is_title"] = True
            tokens += [Token("paragraph_open", "p", 1), inline, Token("paragraph_close", "p", -1)]
    state.tokens[:] = tokens


def share_syntax(parser: MarkdownIt) -> None:
    """Add what lessons and replies have in common."""
    parser.use(formulas_plugin).use(stars_plugin).use(nesting_plugin)
    parser.block.ruler.at("table", pipe_table, {"alt": ["paragraph", "reference"]})
    parser.core.ruler.push("direction", set_direction)


def _lesson_parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like").disable("html_block")
    parser.block.ruler.before("fence", "comment", _skip_comment, {"alt": ["paragraph"]})
    parser.block.ruler.before("table", "html_table", html_table, {"alt": ["paragraph"]})
    parser.block.ruler.before("table", "html_pre", html_pre, {"alt": ["paragraph"]})
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.use(container_plugin, "note", validate=lambda text, *_: bool(_ANY_NOTE.match(text)))
    parser.use(share_syntax)
    parser.core.ruler.after("block", "note_titles", _title_notes)
    parser.core.ruler.push("strikes", mark_struck)
    # "main.py" and "df.info" are not web sites.
    assert parser.linkify is not None
    parser.linkify.set({"fuzzy_link": False})
    return parser


LESSON = _lesson_parser()


def parse(body: str) -> list[Token]:
    tokens = LESSON.parse(body)
    closed = closed_tags(body)
    for token in tokens:
        if token.type == "inline":
            token.children = sanitise_tags(token.children or [], closed)
            # The text of a link is decoded, so "%00" would come back as a NUL.
            for child in token.children:
                child.content = clean(child.content)
    attach_footnotes(tokens)
    return tokens


def check_nesting(body: str) -> None:
    """Raise `ValidationError`, with the line, if blocks lie too deep inside one another."""
    tokens: list[Token] = []
    LESSON.block.parse(body, LESSON, {}, tokens)
    depth = line = 0
    for token in tokens:
        line = token.map[0] if token.map else line
        depth += token.nesting * (token.type.rpartition("_")[0] in _CONTAINERS)
        if depth > MAX_NESTING:
            problem = _(
                "Lists, quotations or tables are nested more than %(count)d levels deep, "
                "at line %(line)d of the text."
            )
            raise ValidationError(problem % {"count": MAX_NESTING, "line": line + 1}, "nesting")
