"""HTML inside Markdown. A few harmless tags work; every other tag is shown as text."""

import html
import re
from collections.abc import Container, Iterator
from itertools import count, groupby, repeat

from markdown_it.token import Token

from content.markup.locations import Location
from content.markup.syntax.strikes import TAG, is_struck

# Open formatting is repeated for each sentence inside it.
MAX_DEPTH = 6

SCRIPTS = frozenset({"sub", "sup"})
FORMATTING = SCRIPTS | {"b", "i", "u", "em", "strong", "ins", "kbd", "mark", "code"}
# These are dropped, and their content is kept. That of a block stays apart from its neighbours.
WRAPPERS = frozenset({"a", "span", "font", "small"})
BLOCKS = frozenset({
    "div", "p", "pre", "center", "details", "summary", "figure", "figcaption", "section", "hr",
    "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "ul", "ol", "li",
    "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
_NEED_NO_END = frozenset({"br", "hr", "li", "td", "th", "tr"})
_BARE_TAG = re.compile(r"<(?P<name>\w+)(?P<words>(?:\s+[\w.:-]+)*)\s*>")
_START = re.compile(r"""(?i)\sstart\s*=\s*["']?([0-9]{1,9})""")
_ATTRIBUTE = re.compile(r"""\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


def sanitise_tags(children: list[Token], closed: Container[str]) -> list[Token]:
    """Replace each raw tag with ordinary tokens, so that no HTML of the author's is rendered.

    `closed` names the elements that have a closing tag anywhere in the lesson.
    """
    tokens: list[Token] = []
    # The markers of each list that is open.
    lists: list[Iterator[str]] = []
    is_blank = True
    for token in children:
        if token.type == "html_inline" and not is_blank and _is_prose(token, tokens[-1], closed):
            token.type = "text"
        made = _tag_tokens(token.content, lists) if token.type == "html_inline" else [token]
        for part in made:
            if part.nesting == 0 and is_struck(token):
                part.meta["is_struck"] = True
        # An item needs no new line if nothing comes before it.
        tokens += made[1:] if made[1:] and is_blank else made
        is_blank = is_blank and not any(part.content.strip() for part in made)
    return list(_draw_strikes(_balance_tags(tokens)))


def closed_tags(source: str) -> set[str]:
    return set(re.findall(r"</(\w+)", source.lower()))


def _is_prose(tag: Token, before: Token, closed: Container[str]) -> bool:
    """Whether it only looks like markup, as in "a<b dan c>d" and "Pakai tag <div> di sini"."""
    found = _BARE_TAG.fullmatch(tag.content)
    if not found or (name := found["name"].lower()) in _NEED_NO_END:
        return False
    if found["words"] and name in FORMATTING | WRAPPERS:
        return True
    return name not in closed and before.type == "text" and before.content.endswith(" ")


def _draw_strikes(tokens: Iterator[Token]) -> Iterator[Token]:
    for struck, run in groupby(tokens, is_struck):
        if struck:
            yield Token("tag_open", "s", 1)
        yield from run
        if struck:
            yield Token("tag_close", "s", -1)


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
        elif token.nesting > 0 and len(open_tags) < MAX_DEPTH * (1 + (token.tag in SCRIPTS)):
            open_tags.append(token.tag)
            yield token
        elif token.nesting < 0 and token.tag in open_tags:
            closed = None
            while closed != token.tag:
                yield Token("tag_close", closed := open_tags.pop(), -1)
    yield from (Token("tag_close", tag, -1) for tag in reversed(open_tags))


def _tag_tokens(source: str, lists: list[Iterator[str]]) -> list[Token]:
    if source.startswith("<!--"):
        return location_tokens(source)
    match = TAG.match(source)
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
    if tag == "li" and not closing:
        marker = next(lists[-1]) if lists else "• "
        return [Token("hardbreak", "br", 0), Token("text", "", 0, content=marker)]
    if tag in ("ul", "ol") and closing:
        del lists[-1:]
    elif tag in ("ul", "ol"):
        first = int(start[1]) if (start := _START.search(source)) else 1
        lists.append(map("{}. ".format, count(first)) if tag == "ol" else repeat("• "))
    if tag in BLOCKS | WRAPPERS:
        return [Token("text", "", 0, content=" ")] if tag in BLOCKS else []
    return [Token("text", "", 0, content=source)]
