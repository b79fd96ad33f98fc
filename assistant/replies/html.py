"""A reply as HTML. A model can't add HTML, a picture or a link of its own."""

import re
from collections.abc import Collection, Mapping, Sequence
from html import escape

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

from assistant.replies.question_markup import question_markup_plugin
from content.markup.parser import share_syntax
from content.markup.render import BlockRenderer

_MARK = re.compile(r"\[(\d{1,3})\]")
# What `a[1]` and `grid[0][1]` have before their last bracket.
_SUBSCRIPTED = re.compile(r"\w(?:\[\w*\])*\Z")
_ADDRESS = re.compile(r"https?://|mailto:|tel:|/(?![/\\]|%5C|%2F)", re.IGNORECASE)


class _ReplyRenderer(BlockRenderer):
    def mark(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        n = tokens[idx].meta["n"]
        address = f' href="{escape(url)}"' if (url := env["citations"][n]) else ""
        return f'<a class="mark" data-citation="{n}"{address}>[{n}]</a>'

    def link_open(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        address = str(tokens[idx].attrs["href"])
        env["is_linked"] = env["links"] is None or address in env["links"]
        away = "" if address.startswith("/") else ' target="_blank" rel="noopener noreferrer"'
        return f'<a href="{escape(address)}"{away}>' if env["is_linked"] else ""

    def link_close(self, tokens: Sequence[Token], idx: int, _: OptionsDict, env: EnvType) -> str:
        return "</a>" if env["is_linked"] else ""

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: object) -> str:
        return f"<p{self.renderAttrs(tokens[idx])}><strong>"

    def heading_close(self, *_: object) -> str:
        return "</strong></p>\n"


class _ReplyParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_ADDRESS.match(url))


def _mark(state: StateInline, silent: bool) -> bool:
    match = _MARK.match(state.src, state.pos, state.posMax)
    if not match or int(match[1]) not in state.env["citations"]:
        return False
    if _SUBSCRIPTED.search(state.src[max(state.pos - 40, 0) : state.pos]):
        return False
    if not silent:
        state.push("mark", "a", 0).meta = {"n": int(match[1])}
    state.pos = match.end()
    return True


def _parser(linkify: bool) -> MarkdownIt:
    options = {"html": False, "breaks": True, "linkify": linkify}
    parser = _ReplyParser("commonmark", options, renderer_cls=_ReplyRenderer)
    parser.enable(["table", "strikethrough", "linkify"]).disable(["image", "autolink", "reference"])
    assert parser.linkify is not None
    parser.linkify.set({"fuzzy_link": False})  # "main.py" is not an address
    parser.use(share_syntax)
    parser.inline.ruler.before("link", "mark", _mark)
    return parser if linkify else parser.use(question_markup_plugin)


_PARSER, _LINKING_PARSER = _parser(linkify=False), _parser(linkify=True)


def render_reply(
    text: str,
    citations: Mapping[int, str | None],
    links: Collection[str] | None = (),
    linkify: bool = False,
) -> str:
    """Render a reply. `citations` gives each mark's address, or None if its lesson is gone.

    Only the addresses in `links` are linked. None allows all, for text that staff or Pandu wrote.
    """
    parser = _LINKING_PARSER if linkify else _PARSER
    return parser.render(text, {"citations": citations, "links": links})


def links_in(text: str) -> list[str]:
    blocks = _PARSER.parse(text, {"citations": {}})
    inline = (token for block in blocks for token in block.children or [])
    return [str(token.attrs["href"]) for token in inline if token.type == "link_open"]


def render_staff_text(text: str) -> SafeString:
    """Render Markdown that staff wrote. Any link works, also a pasted address."""
    return mark_safe(render_reply(text, {}, links=None, linkify=True))
