"""The context packer: fit a student's memory into a number of tokens. It makes no query."""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from text.tokens import estimate_tokens

# History gets the transcript's size, up to this, divided by the compaction ratio.
LONGEST_TRANSCRIPT = 2700
SMALLEST_CEILING = 150
# Less of a text than this misleads more than it tells.
SHORTEST_CUT = 24
GAP = " … "

K = TypeVar("K")


class Part(StrEnum):
    FACT = "fact"
    SUMMARY = "summary"
    LESSON = "lesson"
    TASK = "task"
    STUDENT = "student"
    PANDU = "pandu"
    MENTOR = "mentor"
    NOTE = "note"
    # A result of this very turn. Its text is already quoted, and its evidence numbered.
    RESULT = "result"
    PENDING = "pending"


_LABELS = {
    Part.FACT: "About the student",
    Part.SUMMARY: "Conversation so far",
    Part.LESSON: "Lesson in use",
    Part.TASK: "Student, set aside",
    Part.STUDENT: "Student, earlier",
    Part.PANDU: "You, earlier",
    Part.MENTOR: "Mentor, earlier",
    Part.NOTE: "Old result, may have changed",
    Part.PENDING: "Awaits the student's button",
}
_PLACES = {part: place for place, part in enumerate(Part)}


@dataclass(frozen=True)
class Item:
    part: Part
    text: str
    # The number of the turn in which it was said.
    turn: int = 0
    # It goes in whatever the ceiling, and is shortened only for want of room.
    is_required: bool = False

    @property
    def line(self) -> str:
        if self.part is Part.RESULT:
            return self.text
        return f"{_LABELS[self.part]}: {json_quote(self.text)}"

    @cached_property
    def tokens(self) -> int:
        return estimate_tokens(f"{self.line}\n")

    def within(self, tokens: int) -> "Item":
        """Shorten the item to fit. Its text is empty if none of it does."""
        text = shorten(self.text, tokens, lambda text: replace(self, text=text).tokens)
        return replace(self, text=text)


def history_ceiling(transcript_tokens: int, ratio: float) -> int:
    return max(int(min(transcript_tokens, LONGEST_TRANSCRIPT) / ratio), SMALLEST_CEILING)


def pack_history(items: Sequence[Item], ceiling: int, room: int) -> list[Item]:
    """Pack items, given in order of need. Required ones may pass the ceiling, but not `room`."""
    kept = fit_required(items, room)
    left = min(ceiling, room) - tokens_of(kept)
    for item in items:
        if item.is_required:
            continue
        may_cut = item.part in (Part.SUMMARY, Part.STUDENT) and left >= SHORTEST_CUT
        fitted = item.within(left) if may_cut else item
        if fitted.text and fitted.tokens <= left:
            kept.append(fitted)
            left -= fitted.tokens
    return in_reading_order(kept)


def fit_required(items: Iterable[Item], room: int) -> list[Item]:
    """Fit the required items into `room`, shortening the longest if they can't all be whole."""
    required = dict(enumerate(item for item in items if item.is_required))
    needs = {place: item.tokens for place, item in required.items()}
    allowed = allocate(room, needs, dict.fromkeys(needs, 1))
    fitted = (item.within(allowed[place]) for place, item in required.items())
    return [item for item in fitted if item.text]


def allocate(total: int, needs: Mapping[K, int], shares: Mapping[K, int]) -> dict[K, int]:
    """Split a total by shares. None gets more than it needs, and the rest goes to the others."""
    given: dict[K, int] = {}
    left, weight = max(total, 0), sum(shares[name] for name in needs)
    for name in sorted(needs, key=lambda name: needs[name] / shares[name]):
        given[name] = min(needs[name], left * shares[name] // weight)
        left, weight = left - given[name], weight - shares[name]
    return given


def shorten(text: str, tokens: int, size: Callable[[str], int] = estimate_tokens) -> str:
    """Cut out the middle, since a long message tends to ask its question first or last."""
    if size(text) <= tokens:
        return text
    longest = bisect_right(range(1, len(text)), tokens, key=lambda n: size(_elide(text, n)))
    return _elide(text, longest) if longest and size(_elide(text, longest)) <= tokens else ""


def in_reading_order(items: Iterable[Item]) -> list[Item]:
    def place(item: Item) -> tuple[int, int, int]:
        is_said = item.part in (Part.STUDENT, Part.PANDU, Part.MENTOR)
        return _PLACES[Part.STUDENT if is_said else item.part], item.turn, _PLACES[item.part]

    return sorted(items, key=place)


def render(items: Iterable[Item]) -> str:
    return "\n".join(item.line for item in items)


def tokens_of(items: Iterable[Item]) -> int:
    return sum(item.tokens for item in items)


def json_quote(text: str) -> str:
    """Quote a text as a JSON string on one line, so that it can't pose as part of the prompt."""
    return json.dumps(text, ensure_ascii=False)


def _elide(text: str, characters: int) -> str:
    tail_length = characters // 3
    head, tail = text[: characters - tail_length], text[len(text) - tail_length :]
    # Half a number, or half a placeholder, would pass for a whole one.
    if " " in text:
        head, tail = head.rpartition(" ")[0] or head, tail.partition(" ")[2]
    return f"{head}{GAP}{tail}".rstrip()
