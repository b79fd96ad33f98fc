"""What a quiz's question may hold beyond a reply's Markdown: pictures and a few tags.

They work only in text that no model wrote, where every link does too.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline import StateInline

from content.markup.paste import UPLOADED
from courses.quizzes.markdown import render_picture

_PICTURE = re.compile(
    rf'!\[((?:\\.|[^]\\]){{0,500}}+)\]\(<?({UPLOADED.pattern})>?(?: "[^"]{{0,200}}")?\)'
    rf"""|<img [^<>]{{0,300}}src=["']?({UPLOADED.pattern})[^<>]{{0,300}}>"""
)
_FORMATTED = re.compile(r"<(sup|sub|s|del|u|b|i|em|strong|kbd|mark)>(.{1,1000}?)</\1>", re.DOTALL)


def question_markup_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "question_picture", _picture)
    parser.inline.ruler.before("link", "question_tag", _tag)


def _picture(state: StateInline, silent: bool) -> bool:
    if not (found := _match(_PICTURE, state)):
        return False
    if not silent:
        drawn = render_picture(found[2] or found[3], unescapeAll(found[1] or ""))
        state.push("html_inline", "", 0).content = drawn
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    if not (found := _match(_FORMATTED, state)):
        return False
    if not silent:
        end = state.posMax
        state.push("tag_open", found[1], 1)
        state.pos, state.posMax = found.span(2)
        state.md.inline.tokenize(state)
        state.push("tag_close", found[1], -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _match(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    is_trusted = state.env.get("links", ()) is None
    return pattern.match(state.src, state.pos, state.posMax) if is_trusted else None
