"""The students' messages that `load` sends."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bench.common import read_lines
from text.canonical import canonical

LABELLED = Path(__file__).parents[1] / "labelled" / "conversations"


@dataclass(frozen=True)
class Question:
    course: str
    text: str


def read_questions(data: Path, courses: Collection[str]) -> list[Question]:
    """Opening messages that their course answers, in a seeded order, and no two alike."""
    files = [data / "messages" / "conversations.jsonl", *sorted(LABELLED.glob("*.jsonl"))]
    distinct = {
        canonical(turn["message"]): Question(dialogue["course"], turn["message"])
        for file in files
        for dialogue in read_lines(file)
        for turn in dialogue["turns"][:1]
        if dialogue["course"] in courses and turn["expect"] == "answer"
    }
    return Random(0).sample(list(distinct.values()), len(distinct))
