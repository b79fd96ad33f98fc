"""What changed between two texts, for people: by line, and by word inside a changed line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

from rapidfuzz.distance import Indel

CONTEXT_LINES = 2
# Past this, what lies between the first and the last change is shown as replaced whole.
MAX_COMPARED_PIECES = 10_000
_WORDS = re.compile(r"\w+|\s+|.")


class DiffKind(StrEnum):
    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Span:
    mark: DiffKind
    text: str


@dataclass(frozen=True)
class DiffLine:
    mark: DiffKind
    spans: tuple[Span, ...] = ()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Difference:
    label: str
    lines: list[DiffLine]


def diff_text(old: str, new: str) -> list[DiffLine]:
    """Diff two texts: empty if equal. A long unchanged stretch becomes one skipped line."""
    if old.splitlines() == new.splitlines():
        return []
    lines: list[DiffLine] = []
    for is_same, before, after in _stretches(old.splitlines(), new.splitlines()):
        lines += _unchanged(before) if is_same else _changed(before, after)
    return lines


def _stretches(
    old: Sequence[str], new: Sequence[str]
) -> Iterator[tuple[bool, Sequence[str], Sequence[str]]]:
    """Alternating stretches that are the same in both, and that are not."""
    i = j = 0
    for a, b, size in _matches(old, new):
        if a > i or b > j:
            yield False, old[i:a], new[j:b]
        if size:
            yield True, old[a : a + size], new[b : b + size]
        i, j = a + size, b + size


def _matches(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int, int]]:
    if max(len(old), len(new)) <= MAX_COMPARED_PIECES:
        # Numbered, because the library would take pieces with equal hashes for equal.
        numbers = {piece: number for number, piece in enumerate([*old, *new])}
        found = Indel.editops([numbers[text] for text in old], [numbers[text] for text in new])
        return [(block.a, block.b, block.size) for block in found.as_matching_blocks()]
    head = _common_prefix(old, new)
    tail = _common_prefix(old[head:][::-1], new[head:][::-1])
    return [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]


def _common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _unchanged(texts: Sequence[str]) -> list[DiffLine]:
    lines = [DiffLine(DiffKind.SAME, (Span(DiffKind.SAME, text),)) for text in texts]
    if len(lines) <= 2 * CONTEXT_LINES + 1:
        return lines
    return [*lines[:CONTEXT_LINES], DiffLine(DiffKind.SKIPPED), *lines[-CONTEXT_LINES:]]


def _changed(before: Sequence[str], after: Sequence[str]) -> list[DiffLine]:
    removed, added = [], []
    for old, new in zip_longest(before, after):
        words = list(_stretches(_WORDS.findall(old or ""), _WORDS.findall(new or "")))
        if old is not None:
            removed.append(_line(DiffKind.REMOVED, [(same, part) for same, part, _ in words]))
        if new is not None:
            added.append(_line(DiffKind.ADDED, [(same, part) for same, _, part in words]))
    return removed + added


def _line(mark: DiffKind, parts: list[tuple[bool, Sequence[str]]]) -> DiffLine:
    spans = (
        Span(DiffKind.SAME if same else mark, "".join(words)) for same, words in parts if words
    )
    return DiffLine(mark, tuple(spans))
