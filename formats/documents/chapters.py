"""Cut a book into lessons that a phone can load."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from content.markup.locations import Location
from content.markup.parser import LESSON

# Sizes in characters. A page of a book has about 2,500.
LONGEST_WHOLE = 200_000
LONGEST_PART = 100_000

_REFERENCE = re.compile(r"\[\^([0-9]+)\]")
_FOOTNOTE = re.compile(rf"(?m)^{_REFERENCE.pattern}: .*")
_MARK = re.compile(r"(?<!\\)<!--[^<>]{1,20}-->")


def split_book(body: str) -> list[str]:
    """Split a long body before its highest headings. Each part starts with its page's mark."""
    if len(body) <= LONGEST_WHOLE:
        return [body]
    # Footnotes stand at the book's end, and each goes with the part that refers to it.
    notes = {found[1]: found[0] for found in _FOOTNOTE.finditer(body)}
    return [
        "\n\n".join([part, *filter(None, map(notes.get, dict.fromkeys(_REFERENCE.findall(part))))])
        for part in _parts(_FOOTNOTE.sub("", body))
    ]


def _parts(body: str) -> list[str]:
    breaks = list(_breaks(body))
    parts, start, mark = [], 0, ""
    while len(body) - start > LONGEST_PART * 1.2:
        later = [cut for cut in breaks if cut[1] > start + LONGEST_PART / 2]
        near = [cut for cut in later if cut[1] <= start + LONGEST_PART] or later[:1]
        if not near:
            break
        end = min(near, key=lambda cut: (cut[0], -cut[1]))[1]
        parts.append(_with_mark(mark, body[start:end]))
        marks = filter(None, map(Location.from_mark, _MARK.findall(body, start, end)))
        mark, start = [mark, *(place.mark for place in marks)][-1], end
    return [*parts, _with_mark(mark, body[start:])]


def _with_mark(mark: str, text: str) -> str:
    return text.strip() if _MARK.match(text) else f"{mark}\n\n{text}".strip()


def _breaks(body: str) -> Iterator[tuple[int, int]]:
    """The rank and offset of each block. A page's mark stays with what follows it."""
    offsets = [0, *(found.end() for found in re.finditer("\n", body))]
    tokens: list[Token] = []
    LESSON.block.parse(body, LESSON, {}, tokens)
    end = 0
    for token in tokens:
        is_item = token.type == "list_item_open" and token.level == 1
        if token.map and (is_item or token.level == 0):
            start = offsets[token.map[0]]
            before = body[max(end, start - 40) : start].rstrip("\n").rpartition("\n")[2]
            if Location.from_mark(before):
                start = body.rindex(before, 0, start)
            yield int(token.tag[1]) if token.type == "heading_open" else 7 + is_item, start
            end = start
