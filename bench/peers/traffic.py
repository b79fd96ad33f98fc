"""Conversations of realistic lengths, strung together from model-labelled questions."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from bench.common import read_lines
from text.canonical import canonical

Conversation = list[str]

# In every ten conversations.
LENGTHS = (1, 1, 1, 3, 3, 3, 3, 6, 6, 12)
LABELLED = Path(__file__).parent.parent / "labelled"


def conversations(course: str, tens: int) -> list[Conversation]:
    """No opening question comes twice, and a follow-up always comes after what it follows."""
    threads = list(_threads(course))
    random = Random(9)
    random.shuffle(threads)
    lengths = [*LENGTHS * tens]
    random.shuffle(lengths)
    return [_take(threads, length) for length in lengths]


def with_repeats(traffic: Sequence[Conversation], share: float) -> list[Conversation]:
    """That share of the conversations opens as an earlier one did, and then goes its own way."""
    random, repeated = Random(9), [list(each) for each in traffic]
    for index in sorted(random.sample(range(1, len(traffic)), round(share * len(traffic)))):
        repeated[index][0] = random.choice(repeated[:index])[0]
    return repeated


def _threads(course: str) -> Iterator[Conversation]:
    """Questions that the course answers, each with its follow-ups."""
    threads = [
        [turn["message"] for turn in line["turns"] if turn["lessons"]]
        for line in read_lines(LABELLED / f"{course}.jsonl")
    ]
    for name in ("dialogues", "dialogues-set-aside"):
        own = (e for e in read_lines(LABELLED / f"{name}.jsonl") if e["course"] == course)
        threads += [[turn["message"] for turn in line["turns"]] for line in own]
    seen: set[str] = set()
    for thread in threads:
        asked = set(map(canonical, thread))
        if thread and seen.isdisjoint(asked):
            seen |= asked
            yield thread


def _take(threads: list[Conversation], length: int) -> Conversation:
    messages: Conversation = []
    while len(messages) < length:
        fitting = (each for each in threads if len(each) <= length - len(messages))
        threads.remove(thread := next(fitting, threads[0]))
        messages += thread
    return messages[:length]
