"""How close does the evidence for a follow-up come to that for its standalone rewrite?

The dialogues are model-labelled. Never tune on `dialogues-set-aside.jsonl`.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from tqdm import tqdm

from assistant.runtime.records import Record
from bench.common import converse, course_folders, print_table, read_lines
from courses.importing.store import import_course
from courses.models import Course

LABELLED = Path(__file__).parent / "labelled"
COURSES = ["demo", "python-id"]

Dialogue = dict[str, Any]


@dataclass(frozen=True)
class Likeness:
    # The share of the wanted evidence that was found.
    overlap: float
    is_same_lesson: bool
    is_identical: bool


def run(data: Path) -> bool:
    folders = course_folders(data)
    courses = {slug: import_course(folders[slug], slug, quiet=False).course for slug in COURSES}
    rows = [["Messages", "Count", "Overlap", "Same best lesson", "Same evidence"]]
    for title, dialogues in labelled().items():
        found = defaultdict(list)
        for dialogue in tqdm(dialogues, title):
            for row, each in _compare(courses[dialogue["course"]], dialogue["turns"]):
                found[row].append(each)
        rows += [_row(f"{title}: {name}", each) for name, each in found.items()]
    print_table(rows)
    return True


def labelled() -> dict[str, list[Dialogue]]:
    shared = [
        {"course": slug, **line}
        for slug in COURSES
        for line in read_lines(LABELLED / f"{slug}.jsonl")
        if len(line["turns"]) > 1
    ]
    return {
        "Set aside": read_lines(LABELLED / "dialogues-set-aside.jsonl"),
        "Tuned on": [*shared, *read_lines(LABELLED / "dialogues.jsonl")],
    }


def _compare(course: Course, turns: list[dict[str, Any]]) -> Iterator[tuple[str, Likeness]]:
    records = list(converse(course, [turn["message"] for turn in turns]))
    for turn, record in zip(turns[1:], records[1:], strict=True):
        alone = next(converse(course, [turn["message"]]))
        if turn["kind"] == "followup":
            wanted = next(converse(course, [turn["rewrite"]]))
            yield "follow-ups", likeness(record, wanted)
            yield "the same, asked alone", likeness(alone, wanted)
        else:
            yield "changes of topic", likeness(record, alone)


def likeness(record: Record, wanted: Record) -> Likeness:
    own, other = ([(e["lesson"], e["text"]) for e in each["evidence"]] for each in (record, wanted))
    overlap = len(set(own) & set(other)) / len(set(other)) if other else float(not own)
    is_same_lesson = [key for key, _ in own[:1]] == [key for key, _ in other[:1]]
    return Likeness(overlap, is_same_lesson, set(own) == set(other))


def _row(name: str, found: list[Likeness]) -> list[str]:
    overlap = fmean(each.overlap for each in found)
    shares = (fmean(e.is_same_lesson for e in found), fmean(e.is_identical for e in found))
    return [name, str(len(found)), f"{overlap:.2f}", *(f"{share:.0%}" for share in shares)]
