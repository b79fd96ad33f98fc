"""Find a PDF's headings: those that its outline names, and short lines in larger or bold type."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from formats.documents.blocks import MARKER
from formats.documents.pdf.content import Line
from formats.documents.pdf.flow import PdfBlock

LONGEST_HEADING = 160

_CAPTION = re.compile(r"(?i)(?:gambar|tabel|grafik|figure|fig\.|table)\s+\d")
_NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})+)\.?|([A-Z]\.)|(\d{1,2}\.))\s")
_CHAPTER = re.compile(r"(?i)(?:bab|chapter|modul|module)\s+(?:\d+|[ivx]+)\b")


@dataclass(frozen=True)
class Bookmark:
    page: int
    level: int
    title: str


Style = tuple[int, int]


def mark_headings(blocks: list[PdfBlock], outline: list[Bookmark], body_size: float) -> str:
    """Set each heading's level, from 0, and take the document's title out of the blocks."""
    named = _outline_levels(blocks, outline)
    styles = {
        id(block): _style(block)
        for block in blocks
        if id(block) in named or (block.lines and _looks_like_heading(block, body_size))
    }
    title = _take_title(blocks, styles)
    ranks = sorted({styles[id(block)] for block in blocks if id(block) in styles})
    by_outline = {styles[key]: level for key, level in reversed(named.items())}
    levels, level = {}, -1
    for style in ranks:
        level = levels[style] = by_outline.get(style, level + 1)
    for block in (block for block in blocks if id(block) in styles):
        block.level = named.get(id(block), levels[styles[id(block)]])
    _unmark_bare(blocks, named)
    used = sorted({block.level for block in blocks if block.level is not None})
    for block in blocks:
        block.level = None if block.level is None else used.index(block.level)
    return title


def _outline_levels(blocks: list[PdfBlock], outline: list[Bookmark]) -> dict[int, int]:
    """The outline's level for each block that it names, by the block's id."""
    wanted: dict[int, list[Bookmark]] = {}
    for bookmark in outline:
        wanted.setdefault(bookmark.page, []).append(bookmark)
    named = {}
    index = 0
    while index < len(blocks):
        block = blocks[index]
        for mark in wanted.get(block.page, []) if block.lines else []:
            if count := _title_lines(block, mark.title):
                if rest := block.lines[count:]:
                    blocks.insert(index + 1, PdfBlock(rest[0][0], rest, left=block.left))
                del block.lines[count:]
                named[id(block)] = mark.level
                wanted[block.page].remove(mark)
                break
        index += 1
    return named


def _title_lines(block: PdfBlock, title: str) -> int:
    """How many of the block's first lines say this title, with or without its number."""
    wanted = _letters(re.sub(r"^Slide \d+: ", "", title))
    for count in range(1, min(len(block.lines), 3) + 1):
        text = " ".join(line.text for _page, line in block.lines[:count])
        if wanted and wanted in (_letters(text), _letters(re.sub(r"^[\dA-Z][\d.]* ", "", text))):
            return count
    return 0


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _looks_like_heading(block: PdfBlock, body_size: float) -> bool:
    text, line = block.text, block.first
    marker = MARKER.match(text)
    if len(text) > LONGEST_HEADING or len(block.lines) > 3 or (marker and marker["bullet"]):
        return False
    if text.endswith((".", ",", ";")) or _CAPTION.match(text) or sum(map(str.isalpha, text)) < 2:
        return False
    if line.size >= 1.1 * body_size:
        return True
    is_bold = all(line.is_bold for _page, line in block.lines) and not line.is_code
    return is_bold and line.size >= 0.95 * body_size and not text.endswith((":", "!"))


def _style(block: PdfBlock) -> Style:
    """A sort key with higher headings first. In one size, the numbering tells the levels apart."""
    line: Line = block.first
    if _CHAPTER.match(line.text):
        depth = 0
    elif numbered := _NUMBERED.match(line.text):
        depth = 3 + numbered[1].count(".") if numbered[1] else 2 if numbered[2] else 3
    else:
        depth = 1 if line.is_bold else 9
    return -round(line.size), depth


def _take_title(blocks: list[PdfBlock], styles: dict[int, Style]) -> str:
    """Remove and return the cover's largest heading, or the first, if no other looks like it."""
    first = (block for block in blocks[:6] if block.page == 1 and block.lines)
    opening = list(takewhile(lambda b: id(b) in styles or not b.text.endswith("."), first))
    found = [block for block in opening if id(block) in styles]
    if not found or sum(bool(block.lines or block.element) for block in blocks) < 2:
        return ""
    counts = Counter(styles.values())
    largest = min(found, key=lambda block: styles[id(block)])
    is_largest = styles[id(largest)] == min(counts) and counts[min(counts)] == 1
    title = largest if is_largest else opening[0]
    if counts[styles.get(id(title), (0, 0))] != 1:
        return ""
    blocks[:] = [block for block in blocks if block is not title]
    return title.text


def _unmark_bare(blocks: list[PdfBlock], named: dict[int, int]) -> None:
    """Turn headings with nothing under them back into text, since a heading is never cited."""
    following = [*blocks[1:], PdfBlock(0, level=-1)]
    bare = [
        block
        for block, below in zip(blocks, following, strict=False)
        if block.level is not None and below.level is not None
        # The second is a slide that makes one statement.
        if below.level <= block.level or (below.page != block.page and block.text.count(" ") > 5)
    ]
    for block in (block for block in bare if id(block) not in named):
        block.level = None
