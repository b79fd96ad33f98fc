"""HTML inside Markdown. A few harmless tags work; every other tag is shown as text."""

import html
import re
from collections.abc import Iterator

from markdown_it.token import Token

from content.markup.locations import Location

# Open formatting is repeated for each sentence inside it.
MAX_DEPTH = 6

FORMATTING = frozenset({"b", "i", "u", "em", "strong", "sub", "sup", "kbd", "mark", "code"})
# These only arrange their content, which reads well enough without them.
_LAYOUT = re.compile(
    "a|div|span|p|pre|center|font|small|details|summary|figure|figcaption|section"
    "|table|thead|tbody|tr|th|td|ul|ol|li|h[1-6]|hr"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?=[\s/>])")
_ATTRIBUTE = re.compile(r"""\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


def sanitise_tags(children: list[Token]) -> list[Token]:
    """Replace each raw tag with ordinary tokens, so that no HTML of the author's is rendered."""
    tokens: list[Token] = []
    for token in children:
        tokens += _tag_tokens(token.content) if token.type == "html_inline" else [token]
    return list(_balance_tags(tokens))


def location_tokens(comment: str) -> list[Token]:
    location = Location.from_mark(comment)
    return [Token("location", "", 0, meta={"location": location})] if location else []


def _balance_tags(tokens: list[Token]) -> Iterator[Token]:
    """Close what was left open, and drop what closes nothing or lies too deep."""
    open_tags: list[str] = []
    for token in tokens:
        if token.nesting == 0:
            token.meta["in_link"] = "a" in open_tags
            yield token
        elif token.nesting > 0 and len(open_tags) < MAX_DEPTH:
            open_tags.append(token.tag)
            yield token
        elif token.nesting < 0 and token.tag in open_tags:
            closed = None
            while closed != token.tag:
                yield Token("tag_close", closed := open_tags.pop(), -1)
    yield from (Token("tag_close", tag, -1) for tag in reversed(open_tags))


def _tag_tokens(source: str) -> list[Token]:
    if source.startswith("<!--"):
        return location_tokens(source)
    match = _TAG.match(source)
    closing, tag = (bool(match[1]), match[2].lower()) if match else (False, "")
    if tag == "br":
        return [Token("hardbreak", "br", 0)]
    if tag == "img":
        found = {
            m[1].lower(): html.unescape(m[m.lastindex or 2]) for m in _ATTRIBUTE.finditer(source)
        }
        alt = Token("text", "", 0, content=found.get("alt", ""))
        return [Token("image", "img", 0, attrs={"src": found.get("src", "")}, children=[alt])]
    if tag in FORMATTING:
        return [Token("tag_close", tag, -1) if closing else Token("tag_open", tag, 1)]
    if _LAYOUT.fullmatch(tag):
        return [Token("softbreak", "br", 0)] if closing and tag in ("td", "th", "li") else []
    return [Token("text", "", 0, content=source)]
