"""The students' messages, and conversations of realistic lengths strung together from them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from bench.common import read_lines

# A message, with the strings that its evidence must hold and its recorded rewording.
Label = Mapping[str, Any]
Conversation = list[Label]

# In every ten conversations.
LENGTHS = (1, 3, 6, 3, 1, 3, 12, 1, 3, 6)


def openings(data: Path, slug: str) -> list[Label]:
    """The opening messages that the course answers."""
    return [first for first, *_rest in _threads(data, slug) if first["expect"] == "answer"]


def conversations(data: Path, slugs: Sequence[str]) -> Iterator[tuple[str, Conversation]]:
    """Every message comes once, and a follow-up straight after what it follows."""
    lengths = cycle(LENGTHS)
    for slug in slugs:
        # The dialogues go first, so that each gets a conversation with room for it.
        threads = sorted(_threads(data, slug), key=len, reverse=True)
        while threads:
            yield slug, _take(threads, next(lengths))


def _threads(data: Path, slug: str) -> list[Conversation]:
    dialogues = read_lines(data / "messages" / "conversations.jsonl")
    threads = [each["turns"] for each in dialogues if each["course"] == slug]
    return Random(9).sample(threads, len(threads))


def _take(threads: list[Conversation], length: int) -> Conversation:
    messages: Conversation = []
    while threads and len(messages) < length:
        fitting = (each for each in threads if len(each) <= length - len(messages))
        threads.remove(thread := next(fitting, threads[0]))
        messages += thread
    return messages
