"""Render a lesson as HTML that runs nothing, and fetches nothing from outside unless asked to."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import unquote

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from content.markup.code import render_code
from content.markup.document import Document
from content.markup.formulas import render_formula
from content.markup.locations import Location, Unit, format_clock
from content.markup.parser import LESSON
from content.markup.syntax.strikes import is_struck
from content.markup.videos import Video, parse_video

# One definition can give its address to any number of links.
LONGEST_ADDRESS = 2000


@dataclass(frozen=True)
class Picture:
    url: str
    width: int
    height: int


class BlockRenderer(RendererHTML):
    """Renders code, formulas and tables to fit a phone, for both lessons and replies."""

    def fence(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        language = (token.info.split() or [""])[0]
        return _if_struck(
            token, render_code(token.content, language, str(token.attrs.get("id", "")))
        )

    code_block = fence

    def table_open(self, *_: object) -> str:
        return '<div class="table" tabindex="0"><table>'

    def table_close(self, *_: object) -> str:
        return "</table></div>\n"

    def th_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # The content security policy forbids style attributes.
        token = tokens[idx]
        attributes = dict(token.attrs)
        if side := str(attributes.pop("style", "")).removeprefix("text-align:"):
            attributes["class"] = side
        return f"<{token.tag}{self.renderAttrs(token.copy(attrs=attributes))}>"

    td_open = th_open

    def math_inline(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        token = tokens[idx]
        if not token.meta["is_display"]:
            return render_formula(token.content, "inline")
        return f'<span class="formula" tabindex="0">{render_formula(token.content, "block")}</span>'

    def math_block(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        token = tokens[idx]
        formula = _if_struck(token, render_formula(token.content, "block"))
        return f'<div class="formula" tabindex="0"{self.renderAttrs(token)}>{formula}</div>\n'


class LessonRenderer(BlockRenderer):
    def heading_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # The page's own title is its only first-level heading.
        return f"<{tokens[idx].tag.replace('1', '2')}{self.renderAttrs(tokens[idx])}>"

    def heading_close(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return f"</{tokens[idx].tag.replace('1', '2')}>\n"

    def image(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        source = _address(token, "src")
        alt = escape(self.renderInlineAsText(token.children, options, env))
        if picture := env["pictures"].get(unquote(source)):
            size = f'width="{picture.width}" height="{picture.height}"'
            return f'<img src="{escape(picture.url)}" alt="{alt}" {size} loading="lazy">'
        if not token.meta["in_link"] and (video := parse_video(source)):
            env["video"] = video
            return _video(video, alt)
        if source.startswith(("http://", "https://")) and not token.meta["in_link"]:
            link = f'href="{escape(source)}" rel="noopener noreferrer"'
            return f'<a class="absent-picture" {link}>{alt or escape(source)}</a>'
        return f'<span class="absent-picture">{alt}</span>' if alt else ""

    def location(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        token = tokens[idx]
        location: Location = token.meta["location"]
        if location.unit is not Unit.SECOND:
            tag = "p" if token.block else "span"
            return f'<{tag} class="location">{escape(location.label)}</{tag}> '
        # A transcript has a time for each sentence, and shows the one that opens a paragraph.
        if not token.block and any(before.type != "span_open" for before in tokens[:idx]):
            return ""
        time, video = format_clock(location.number), env.get("video")
        if video is None or token.meta.get("in_link"):
            return f'<span class="location">{time}</span> '
        link = f'href="{escape(video.page_at(location.number))}" rel="noopener noreferrer"'
        return f'<a class="location" data-second="{location.number}" {link}>{time}</a> '

    def link_open(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        address = env["resolve"](_address(tokens[idx], "href"))
        return f'<a href="{escape(address)}" rel="noopener noreferrer">' if address else "<a>"

    def container_note_open(self, *_: object) -> str:
        return '<div class="note">'

    def footnote_ref(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        # "1)" is neither a power nor a citation.
        token = tokens[idx]
        mark = f"{token.meta['number']})"
        if not token.meta["in_link"]:
            mark = f'<a href="#note-{token.meta["number"]}" role="doc-noteref">{mark}</a>'
        return f'<sup class="footnote-mark"{self.renderAttrs(token)}>{mark}</sup>'

    def footnote_reference_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        number = tokens[idx].meta["number"]
        return f'<div class="lesson-footnote" id="note-{number}"><span>{number})</span><div>'

    def footnote_reference_close(self, *_: object) -> str:
        return "</div></div>\n"


def _if_struck(token: Token, html: str) -> str:
    return f'<del class="struck">{html}</del>' if is_struck(token) else html


def _video(video: Video, title: str) -> str:
    """A link, which the lesson's script turns into a player when it is tapped."""
    attributes = {
        "href": video.page_at(video.start),
        "data-player": video.player,
        "data-start": str(video.start),
        "data-from": _("Play from %(time)s") % {"time": "{time}"},
    }
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
    source = escape(_("Loads from %(host)s when you tap it") % {"host": video.host})
    return (
        f'<span class="video"><a {written} rel="noopener noreferrer">'
        f"<strong>{title or escape(_('Play the video'))}</strong> <small>{source}</small>"
        "</a></span>"
    )


def _address(token: Token, attribute: str) -> str:
    address = str(token.attrs[attribute])
    return address if len(address) <= LONGEST_ADDRESS else ""


def render_lesson(
    document: Document, pictures: Mapping[str, Picture], resolve: Callable[[str], str | None]
) -> SafeString:
    """Render a lesson. `resolve` gives a link's address here, or None if it leads nowhere."""
    env = {"pictures": pictures, "resolve": resolve, "video": next(iter(document.videos), None)}
    return mark_safe(LessonRenderer().render(document.tokens, LESSON.options, env))
