"""Is each message taken for the right kind, with no paid model? The messages are model-labelled.

Tune on `messages.jsonl` only. `messages-set-aside.jsonl` is a random third of each kind.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from assistant.core.intents import Intent
from assistant.understand.intents.recognition import prepare_intents, recognise
from bench.common import print_table, read_lines

LABELLED = Path(__file__).parent / "labelled"
COURSES = ["demo", "python-id", "marketing-en", "ml-en"]
LEAST_RIGHT = 0.90
LEAST_FACTS_KEPT = 0.98

Case = tuple[str, Intent]


def run(data: Path) -> bool:
    prepare_intents()
    sets = {
        "Set aside": (labelled("messages-set-aside"), LEAST_RIGHT),
        "Tuned on": (labelled("messages"), None),
        "Fact questions": (fact_questions(data), LEAST_FACTS_KEPT),
        "Course questions and follow-ups": (course_questions(), None),
    }
    rows, met = [["Messages", "Right", "Target", "Taken for a question", "Median ms"]], True
    for name, (cases, target) in sets.items():
        right, unsure, milliseconds = _score(cases)
        share = right / len(cases)
        cells = [f"{right}/{len(cases)} ({share:.1%})", f"{target:.0%}" if target else ""]
        rows.append([name, *cells, str(unsure), f"{milliseconds:.0f}"])
        met &= share >= (target or 0)
    print_table(rows)
    return met


def labelled(name: str) -> list[Case]:
    lines = read_lines(LABELLED / f"{name}.jsonl")
    return [(each["message"], Intent(each["intent"])) for each in lines]


def fact_questions(data: Path) -> list[Case]:
    paths = sorted(data.glob("qa/*/questions.jsonl"))
    return [(each["question"], Intent.QUESTION) for path in paths for each in read_lines(path)]


def course_questions() -> list[Case]:
    lines = [line for slug in COURSES for line in read_lines(LABELLED / f"{slug}.jsonl")]
    return [(turn["message"], Intent.QUESTION) for line in lines for turn in line["turns"]]


def _score(cases: Sequence[Case]) -> tuple[int, int, float]:
    """How many are right, how many are wrongly left as a question, and the median time."""
    right, unsure, seconds = 0, 0, []
    for message, expected in cases:
        start = time.perf_counter()
        found = recognise(message)
        seconds.append(time.perf_counter() - start)
        right += found is expected
        unsure += found is not expected and found is Intent.QUESTION
    return right, unsure, 1000 * median(seconds)
