"""A lesson as HTML. The page fetches nothing from outside the site and runs nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import unquote

from django.utils.safestring import SafeString, mark_safe
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from courses.markup.code import render_code
from courses.markup.document import Document
from courses.markup.formulas import render_formula
from courses.markup.parser import LESSON

# One definition can give its address to any number of links.
LONGEST_ADDRESS = 2000


@dataclass(frozen=True)
class Picture:
    url: str
    width: int
    height: int


class BlockRenderer(RendererHTML):
    """Code and tables that fit a phone. Lessons and replies share it."""

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        language = (token.info.split() or [""])[0]
        return render_code(token.content, language, str(token.attrs.get("id", "")))

    code_block = fence

    def table_open(self, *_: object) -> str:
        return '<div class="table" tabindex="0"><table>'

    def table_close(self, *_: object) -> str:
        return "</table></div>\n"

    def th_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # The content security policy forbids style attributes.
        token = tokens[idx]
        side = str(token.attrs.get("style", "")).removeprefix("text-align:")
        return f'<{token.tag} class="{side}">' if side else f"<{token.tag}>"

    td_open = th_open


class LessonRenderer(BlockRenderer):
    def heading_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # The page's own title is its only first-level heading.
        return f'<{tokens[idx].tag.replace("1", "2")} id="{tokens[idx].attrs["id"]}">'

    def heading_close(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return f"</{tokens[idx].tag.replace('1', '2')}>\n"

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        source = _address(token, "src")
        alt = escape(self.renderInlineAsText(token.children, options, env))
        if picture := env["pictures"].get(unquote(source)):
            size = f'width="{picture.width}" height="{picture.height}"'
            return f'<img src="{escape(picture.url)}" alt="{alt}" {size} loading="lazy">'
        if source.startswith(("http://", "https://")) and not token.meta["in_link"]:
            link = f'href="{escape(source)}" rel="noopener noreferrer"'
            return f'<a class="absent-picture" {link}>{alt or escape(source)}</a>'
        return f'<span class="absent-picture">{alt}</span>' if alt else ""

    def link_open(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        address = env["resolve"](_address(tokens[idx], "href"))
        return f'<a href="{escape(address)}" rel="noopener noreferrer">' if address else "<a>"

    def math_inline(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return render_formula(tokens[idx].content, "inline")

    def math_block(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        token = tokens[idx]
        formula = render_formula(token.content, "block")
        return f'<div class="formula" tabindex="0"{self.renderAttrs(token)}>{formula}</div>\n'

    def container_note_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        title = tokens[idx].info.strip().partition(" ")[2]
        heading = f"<p><strong>{escape(title)}</strong></p>" if title else ""
        return f'<div class="note">{heading}'


def _address(token: Token, attribute: str) -> str:
    address = str(token.attrs[attribute])
    return address if len(address) <= LONGEST_ADDRESS else ""


def render_lesson(
    document: Document, pictures: Mapping[str, Picture], resolve: Callable[[str], str | None]
) -> SafeString:
    """`resolve` gives a link's address on this site, or None if it leads nowhere."""
    env = {"pictures": pictures, "resolve": resolve}
    return mark_safe(LessonRenderer().render(document.tokens, LESSON.options, env))
