"""Is each message taken for the right kind, with no paid model? The messages are model-labelled.

Tune on `messages.jsonl` only. `messages-set-aside.jsonl` is a random third of each kind.
`messages-follow-ups.jsonl` says of each message whether it needs the turns before it.
"""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from assistant.core.intents import Intent
from assistant.understand.intents.recognition import (
    LEAST_FOLLOW_UP,
    follow_up_likelihood,
    guess_intent,
    prepare_intents,
)
from bench.common import print_table, read_lines

LABELLED = Path(__file__).parent / "labelled"
COURSES = ["demo", "python-id", "marketing-en", "ml-en"]
LEAST_RIGHT = 0.90
LEAST_FACTS_KEPT = 0.98
LEAST_FOLLOW_UPS_CAUGHT = 0.97
LEAST_STANDING_ALONE = 0.85

Case = tuple[str, Intent]


def run(data: Path) -> bool:
    prepare_intents()
    kinds_met = _report_kinds(data)
    print()
    return _report_follow_ups(data) and kinds_met


def _report_kinds(data: Path) -> bool:
    sets = {
        "Set aside": (labelled("messages-set-aside"), LEAST_RIGHT),
        "Tuned on": (labelled("messages"), None),
        "Fact questions": (fact_questions(data), LEAST_FACTS_KEPT),
        "Course questions and follow-ups": (course_questions(), None),
    }
    rows = [["Messages", "Right", "Target", "Taken for a question", "Clear and wrong", "Median ms"]]
    met = True
    for name, (cases, target) in sets.items():
        right, unsure, misled, milliseconds = _score(cases)
        cells = _cells(right, len(cases), target)
        rows.append([name, *cells, str(unsure), str(misled), f"{milliseconds:.0f}"])
        met &= right / len(cases) >= (target or 0)
    print_table(rows)
    return met


def _report_follow_ups(data: Path) -> bool:
    sets = {
        "Follow-ups": (messages_that(follow=True), True, LEAST_FOLLOW_UPS_CAUGHT),
        "Messages that stand alone": (messages_that(follow=False), False, LEAST_STANDING_ALONE),
        "Fact questions": ([text for text, _ in fact_questions(data)], False, None),
    }
    rows, met = [["Follows up or not", "Right", "Target"]], True
    for name, (messages, follows, target) in sets.items():
        right = sum((follow_up_likelihood(text) >= LEAST_FOLLOW_UP) is follows for text in messages)
        rows.append([name, *_cells(right, len(messages), target)])
        met &= right / len(messages) >= (target or 0)
    print_table(rows)
    return met


def messages_that(*, follow: bool) -> list[str]:
    lines = read_lines(LABELLED / "messages-follow-ups.jsonl")
    return [line["message"] for line in lines if line["follows"] is follow]


def labelled(name: str) -> list[Case]:
    lines = read_lines(LABELLED / f"{name}.jsonl")
    return [(each["message"], Intent(each["intent"])) for each in lines]


def fact_questions(data: Path) -> list[Case]:
    paths = sorted(data.glob("qa/*/questions.jsonl"))
    return [(each["question"], Intent.QUESTION) for path in paths for each in read_lines(path)]


def course_questions() -> list[Case]:
    lines = [line for slug in COURSES for line in read_lines(LABELLED / f"{slug}.jsonl")]
    return [(turn["message"], Intent.QUESTION) for line in lines for turn in line["turns"]]


def _cells(right: int, total: int, target: float | None) -> list[str]:
    return [f"{right}/{total} ({right / total:.1%})", f"{target:.0%}" if target else ""]


def _score(cases: Sequence[Case]) -> tuple[int, int, int, float]:
    """How many are right, wrongly left as a question, and clear but wrong; the median time."""
    right, unsure, misled, seconds = 0, 0, 0, []
    for message, expected in cases:
        start = time.perf_counter()
        found = guess_intent(message)
        seconds.append(time.perf_counter() - start)
        right += found.intent is expected
        unsure += found.intent is not expected and found.intent is Intent.QUESTION
        misled += found.intent is not expected and found.is_clear
    return right, unsure, misled, 1000 * median(seconds)
