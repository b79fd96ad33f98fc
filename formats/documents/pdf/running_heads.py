"""Remove running heads, page numbers, logos and the table of contents from a PDF's pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from formats.documents.layout import Box, bands
from formats.documents.pdf.content import Figure, Line, PdfPage, PdfTable

# Shares of the page's height.
MARGIN = 0.16
NUMBER_MARGIN = 0.25

_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?P<word>hal(?:aman)?|hlm|page|p)?\W*(?:(?P<number>[0-9]{1,4})|[ivx]{1,6})"
    r"(?P<total>\s*(?:/|of|dari)\s*\d{1,4})?\W*(?:p ?a ?g ?e)?"
)
_AT_AN_END = re.compile(r"^\W*([0-9]{1,4})\b|\b([0-9]{1,4})(?: ?(?:/|of|dari) ?\d+)?[\s|\])-]*$")
_CONTENTS = re.compile(r"(?:[.…] ?){5}\s*([0-9]{1,4}|[ivx]{1,6})$")

Mark = tuple[object, ...]


def remove_running_heads(pages: list[PdfPage], body_size: float) -> list[Box]:
    """Returns what was removed."""
    seen: dict[Mark, list[tuple[PdfPage, Box]]] = defaultdict(list)
    for page in pages:
        for mark, box in _candidates(page, body_size):
            seen[mark].append((page, box))
    gone: set[Box] = set()
    for (kind, *_rest), places in seen.items():
        numbers = sorted({page.number for page, _box in places})
        if kind == "plain number" or _is_running(str(kind), numbers, len(pages)):
            # In large type it is the document's title, which is kept once.
            gone.update(box for _page, box in places[kind == "large" :])
    for page in pages:
        gone.update(_contents(page, len(pages)))
        page.boxes = [box for box in page.boxes if box not in gone]
    return list(gone)


def _is_running(kind: str, numbers: list[int], count: int) -> bool:
    if kind in ("picture", "large"):
        return len(numbers) >= max(3, 0.6 * count)
    close = sum(b - a <= 2 for a, b in pairwise(numbers))
    return close >= (1 if kind == "number" or count <= 3 else 2)


def _candidates(page: PdfPage, body_size: float) -> Iterator[tuple[Mark, Box]]:
    for figure in (box for box in page.boxes if isinstance(box, Figure)):
        kind = "logo" if _depth(page, figure) < MARGIN else "picture"
        yield (kind, figure.digest, round(figure.top / 10)), figure
    rows = bands([box for box in page.boxes if not isinstance(box, Figure)])
    for box in (box for row in rows[:1] + rows[1:][-1:] for box in row):
        found = _PAGE_NUMBER.fullmatch(box.text) if isinstance(box, Line) else None
        if found and _depth(page, box) < NUMBER_MARGIN:
            offset = int(found["number"] or page.number) - page.number
            is_plain = found["word"] or (not offset and _depth(page, box) < MARGIN)
            yield ("plain number" if is_plain else "number", offset), box
    for outer in (rows, rows[::-1]):
        for box in _margin_boxes(page, outer, body_size):
            yield from ((mark, box) for mark in _marks(page, box, body_size))


def _depth(page: PdfPage, box: Box) -> float:
    """How far a box reaches into the page from the nearer of the top and the bottom."""
    return min(box.bottom, page.height - box.top) / page.height


def _margin_boxes(page: PdfPage, rows: list[list[Box]], body_size: float) -> list[Box]:
    """The outermost rows, if a gap parts them from the page's text."""
    found: list[Box] = []
    for count, row in enumerate(rows[:4], 1):
        if any(_depth(page, box) > MARGIN for box in row):
            break
        inner = rows[count] if count < len(rows) else []
        gaps = (max(b.top - a.bottom, a.top - b.bottom) for a in row for b in inner)
        if min(gaps, default=body_size) > 0.8 * body_size:
            found = [box for outer in rows[:count] for box in outer]
    return found


def _marks(page: PdfPage, box: Box, body_size: float) -> Iterator[Mark]:
    height = round(box.top / 8)
    if isinstance(box, PdfTable):
        yield "text", re.sub(r"\d+", "", str(box.rows)), height
    elif isinstance(box, Line):
        is_large = box.size > 1.1 * body_size
        yield "large" if is_large else "text", box.text, height
        # "Latihan 3" on page 3 is a heading, if it looks like one.
        if not is_large and not (box.is_bold and box.size >= body_size):
            for found in _AT_AN_END.finditer(box.text):
                rest = box.text[: found.start()] + box.text[found.end() :]
                if not rest.endswith("."):
                    yield "text", rest, int(found[1] or found[2]) - page.number, height


def _contents(page: PdfPage, count: int) -> list[Line]:
    """The table of contents' lines, known by their dots. Search would find them before the text."""
    entries = list(_entries(page))
    whole = ((entry, " ".join(line.text for line in entry)) for entry in entries)
    found = [(entry, last[1]) for entry, text in whole if (last := _CONTENTS.search(text))]
    numbers = [int(number) for _entry, number in found if number.isdigit()]
    if len(found) < 3 or numbers != sorted(numbers) or max([0, *numbers]) > count:
        return []
    # A chapter's entry may have no dots, only its number under the others.
    edge = found[0][0][-1].right
    bare = [entry for entry in entries if len(entry) > 1 and abs(entry[-1].right - edge) < 2]
    return [line for entry in [*bare, *(entry for entry, _number in found)] for line in entry]


def _entries(page: PdfPage) -> Iterator[list[Line]]:
    """Each line in the order of writing, with the number that stands apart at its right."""
    lines = page.lines
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        if after and after.text.isdigit() and abs(after.baseline - line.baseline) < 1:
            yield [line, after]
        else:
            yield [line]


def usual_size(pages: list[PdfPage]) -> float:
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page.lines):
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=10)
