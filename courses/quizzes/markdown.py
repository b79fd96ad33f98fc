"""The Markdown of questions, choices and feedback, in the dialect of lessons."""

from collections.abc import Sequence
from functools import partial

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from content.markup.parser import LESSON, parse
from content.markup.plain.inline import typed_text
from content.markup.render import LessonRenderer
from content.markup.tags import sanitise_tags
from courses.lesson_page import resolve_link


class _Renderer(LessonRenderer):
    """Render headings as `<h3>` with no anchor, since a page holds many of these texts."""

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return "<h3>"

    def heading_close(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return "</h3>\n"


def render_text(text: str) -> SafeString:
    return _render(parse(text))


def render_choice(text: str) -> SafeString:
    """Render a choice. One line is never a block, so "> 5", "# note" and "1945." read as typed."""
    if "\n" in text:
        return render_text(text)
    tokens = LESSON.parseInline(text)
    tokens[0].children = sanitise_tags(tokens[0].children or [])
    # A choice that is only a tag, like <br>, is asking about that tag.
    return _render(tokens) if typed_text(tokens[0].children).strip() else escape(text)


def _render(tokens: list[Token]) -> SafeString:
    env = {"pictures": {}, "resolve": partial(resolve_link, "", lambda name: None)}
    return mark_safe(_Renderer().render(tokens, LESSON.options, env))
