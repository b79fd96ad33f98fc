"""The Markdown of questions, choices and feedback, in the dialect of lessons."""

from collections.abc import Sequence
from functools import partial

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from content.markup.parser import LESSON, parse
from content.markup.paste import UPLOADED
from content.markup.render import LessonRenderer
from content.markup.tags import closed_tags, sanitise_tags
from courses.lesson_page import resolve_link
from courses.models import QuizImage


class _Renderer(LessonRenderer):
    """Render headings as `<h3>` with no anchor, since a page holds many of these texts."""

    def heading_open(self, tokens: Sequence[Token], idx: int, *_args: object) -> str:
        return "<h3>"

    def heading_close(self, tokens: Sequence[Token], idx: int, *_args: object) -> str:
        return "</h3>\n"

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        alt = self.renderInlineAsText(tokens[idx].children, options, env)
        drawn = render_picture(str(tokens[idx].attrs["src"]), alt)
        return drawn or super().image(tokens, idx, options, env)


def render_picture(name: str, alt: str) -> str:
    """A quiz's picture, or "" if this is no name of one."""
    if not UPLOADED.fullmatch(name):
        return ""
    return format_html('<img src="{}" alt="{}">', QuizImage.address_of(name), alt or _("Picture"))


def render_text(text: str) -> SafeString:
    return _render(parse(text))


def render_choice(text: str) -> SafeString:
    """Render a choice. One line is never a block, so "> 5", "# note" and "1945." read as typed."""
    if "\n" in text:
        return render_text(text)
    tokens = LESSON.parseInline(text)
    tokens[0].children = sanitise_tags(tokens[0].children or [], closed_tags(tokens[0].content))
    # A choice that is only a tag, like <br>, is asking about that tag.
    is_shown = any(e.content.strip() or e.attrs.get("src") for e in tokens[0].children)
    return _render(tokens) if is_shown else escape(text)


def _render(tokens: list[Token]) -> SafeString:
    env = {"pictures": {}, "resolve": partial(resolve_link, "", lambda name: None)}
    return mark_safe(_Renderer().render(tokens, LESSON.options, env))
