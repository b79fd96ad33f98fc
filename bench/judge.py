"""Does the citation judge accept paraphrases, and reject them once they are corrupted?

The statements are model-labelled. Tune on `statements.jsonl` only, and never look at what the
judge makes of a single statement of `statements-blind.jsonl`.
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from assistant.quality.judge.support import CitedText, Verdict, judge
from bench.common import course_folders, print_table, read_lines
from content.markup.document import Document
from transfer.imports.folder import read_folder

LABELLED = Path(__file__).parent / "labelled"
SETS = {"Blind": "statements-blind", "Tuned on": "statements"}
LEAST_ACCEPTED = 0.95
LEAST_REJECTED = 0.80
SWAPS = ["number", "name", "neighbour", "other lesson"]
# A shorter piece is too easy to tell from the right one.
SHORTEST_WRONG_SOURCE = 40


@dataclass(frozen=True)
class Case:
    language: str
    kind: str
    sentence: str
    cited: list[CitedText]


def run(data: Path) -> bool:
    rows, met, seconds = [["Statements", "Accepted", "Rejected", *SWAPS, "negation"]], True, []
    for title, name in SETS.items():
        marks: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for case in cases(name, data):
            start = time.perf_counter()
            is_accepted = judge(case.sentence, case.cited).verdict is Verdict.SUPPORTED
            seconds.append(time.perf_counter() - start)
            for column in [case.kind] + ["Rejected"] * (case.kind in SWAPS):
                marks[case.language][column].append(is_accepted == (case.kind == "Accepted"))
        for language, own in marks.items():
            rows.append([f"{title}, {language}", *(_cell(own[each]) for each in rows[0][1:])])
            met &= _share(own["Accepted"]) >= LEAST_ACCEPTED
            met &= _share(own["Rejected"]) >= LEAST_REJECTED
    target = ["Target", f"{LEAST_ACCEPTED:.0%}", f"{LEAST_REJECTED:.0%}", *[""] * (len(SWAPS) + 1)]
    print_table([rows[0], target, *rows[1:]])
    print(f"Median time for a statement: {1000 * median(seconds):.0f} ms\n")
    return met


def cases(name: str, data: Path) -> Iterator[Case]:
    """Each supported statement, and then its corrupted twins."""
    for line in read_lines(LABELLED / f"{name}.jsonl"):
        lessons = _lessons(course_folders(data)[line["course"]])
        pieces, language, sentence = lessons[line["lesson"]], line["language"], line["sentence"]
        cited = [next(e for e in pieces if e.text.startswith(start)) for start in line["cites"]]
        yield Case(language, "Accepted", sentence, cited)
        for kind, twin in line["twins"].items():
            yield Case(language, kind, twin, cited)
        for kind, wrong in _wrong_sources(line, lessons, cited).items():
            yield Case(language, kind, sentence, [wrong])


def _wrong_sources(
    line: dict[str, Any], lessons: dict[str, list[CitedText]], cited: list[CitedText]
) -> dict[str, CitedText]:
    """Drawn by rule, so now and then a neighbour does say the same."""
    draw, pieces = random.Random(line["sentence"]), lessons[line["lesson"]]
    place = pieces.index(cited[0])
    near = [n for n, each in enumerate(pieces) if each not in cited and _is_long(each)]
    far = [e for key in sorted(lessons) if key != line["lesson"] for e in lessons[key]]
    return {
        "neighbour": pieces[min(near, key=lambda n: abs(n - place) + draw.random())],
        "other lesson": draw.choice(list(filter(_is_long, far))),
    }


@cache
def _lessons(folder: Path) -> dict[str, list[CitedText]]:
    files = (each for module in read_folder(folder, "UTC").modules for each in module.lessons)
    return {each.key: list(_pieces(each.title, each.body)) for each in files}


def _pieces(title: str, body: str) -> Iterator[CitedText]:
    texts: dict[int | None, str] = {}
    for section in Document(body).sections:
        headings = (title, *(each.text for each in section.path))
        for piece in section.pieces:
            texts[piece.position] = piece.text
            yield CitedText(piece.text, headings, texts.get(piece.lead_in, ""))


def _is_long(piece: CitedText) -> bool:
    return len(piece.text) >= SHORTEST_WRONG_SOURCE


def _share(marks: list[bool]) -> float:
    return sum(marks) / len(marks)


def _cell(marks: list[bool]) -> str:
    return f"{sum(marks)}/{len(marks)} ({_share(marks):.0%})"
