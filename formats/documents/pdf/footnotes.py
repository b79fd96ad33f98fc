"""Find a PDF's footnotes: small lines under a page's text, each begun by a sign raised above."""

import re
from collections.abc import Iterator

from formats.documents import marks
from formats.documents.pdf.content import Line, PdfPage, PdfTable, group_rows, join_words

_START = re.compile(r"([0-9]{1,3}|[*†‡]{1,3})[.)]?\s*(?=[^\d\s.,)])")
_RAISED = marks.run_of(marks.RAISED)
# What a power follows: a number, a bracket, or a unit such as m or cm.
_BASE = re.compile(r"(?:[\d)]|(?<![^\W\d])[^\W\d]{1,2})\Z")


def take_footnotes(pages: list[PdfPage], body_size: float) -> list[str]:
    """Take the notes off the pages, and give each one's sign in the text its place in the list."""
    notes: list[str] = []
    for page in pages:
        for sign, rows in list(_candidates(page, body_size)):
            lines = [line for row in rows for line in row]
            if _mark_reference(page, lines[0].top, sign, len(notes) + 1):
                text = "\n".join(join_words(row).text for row in rows)
                notes.append(
                    re.sub(rf"\A(?:[\d*†‡][{marks.ALL}]*){{{len(sign)}}}[.)]?\s*", "", text)
                )
                # It gets a new number, so its old one is not missed.
                page.raw_text = re.sub(rf"(?<!\d){re.escape(sign)}(?!\d)", "", page.raw_text)
                page.boxes = [box for box in page.boxes if box not in lines]
    return notes


def _candidates(page: PdfPage, body_size: float) -> Iterator[tuple[str, list[list[Line]]]]:
    rows = group_rows(page.lines)
    first = len(rows)
    while first and _is_small(rows[first - 1], body_size):
        first -= 1
    sign, note = "", list[list[Line]]()
    for row in rows[first:]:
        if start := _START.match(marks.unmarked(join_words(row).text)):
            yield from [(sign, note)] * bool(sign)
            sign, note = start[1], []
        note.append(row)
    yield from [(sign, note)] * bool(sign)


def _is_small(row: list[Line], body_size: float) -> bool:
    return max(line.size for line in row) < 0.95 * body_size or bool(_RAISED.match(row[0].text))


def _mark_reference(page: PdfPage, above: float, sign: str, number: int) -> bool:
    """Turn the raised sign into a note's mark. Of several, a power is the last choice."""
    slots: list[tuple[Line | list[str], int]] = []
    for box in (box for box in page.boxes if box.top < above):
        if isinstance(box, Line):
            slots.append((box, 0))
        elif isinstance(box, PdfTable):
            slots += [(row, column) for row in box.rows for column in range(len(row))]
    pattern = _RAISED if sign.isdigit() else re.compile(rf"(?<=\S)(?:[*†‡][{marks.ALL}]*)+")
    found = [
        (holder, column, hit)
        for holder, column in slots
        for hit in pattern.finditer(holder.text if isinstance(holder, Line) else holder[column])
        if marks.unmarked(hit[0]) == sign and hit.start()
    ]
    if not found:
        return False
    holder, column, hit = min(
        found, key=lambda one: bool(_BASE.search(one[2].string[: one[2].start()]))
    )
    text = hit.string[: hit.start()] + marks.mark(str(number), marks.NOTE) + hit.string[hit.end() :]
    if isinstance(holder, Line):
        holder.text = text
    else:
        holder[column] = text
    return True
