"""Questions as beginners type them, on real courses. The questions are model-labelled."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from tqdm import tqdm

from assistant.runtime.records import Record
from bench.common import converse, course_folders, is_declined, print_table, read_lines
from transfer.imports.pipeline import import_course

HERE = Path(__file__).parent
KINDS = ["fact", "howto", "compare", "followup", "switch", "outside"]


def run(data: Path) -> bool:
    rows = [["Course", *KINDS, "all", "not tuned on", "in the evidence"]]
    for slug, folder in course_folders(data).items():
        course = import_course(folder, slug, quiet=False).course
        marks = defaultdict(list)
        for index, line in enumerate(tqdm(read_lines(HERE / "labelled" / f"{slug}.jsonl"), slug)):
            records = converse(course, [turn["message"] for turn in line["turns"]])
            for turn, record in zip(line["turns"], records, strict=True):
                for column in [turn["kind"], "all"] + ["not tuned on"] * (index % 2):
                    marks[column].append(is_right(turn, record))
                if turn["lessons"]:
                    marks["in the evidence"].append(is_in_evidence(turn, record))
        rows.append([slug, *(f"{sum(marks[name])}/{len(marks[name])}" for name in rows[0][1:])])
    print_table(rows)
    return True


def is_right(turn: dict[str, Any], record: Record) -> bool:
    """It cites a right lesson and holds an expected term, or declines an outside question."""
    if not turn["lessons"]:
        return is_declined(record)
    cites_lesson = any(each["lesson"] in turn["lessons"] for each in record["citations"])
    return cites_lesson and _holds(turn, record["answer"])


def is_in_evidence(turn: dict[str, Any], record: Record) -> bool:
    own = (each["text"] for each in record["evidence"] if each["lesson"] in turn["lessons"])
    return _holds(turn, " ".join(own))


def _holds(turn: dict[str, Any], text: str) -> bool:
    plain = text.replace("`", "").replace("\\", "").casefold()
    return any(expected.replace("\\", "").casefold() in plain for expected in turn["expect"])
