"""What replay budgets save on a model that repeats its search. The model is scripted."""

import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from tqdm import tqdm

from assistant.runtime.records import Record
from bench.common import converse, demo_course, print_table, read_lines, scripted
from budgets.models import CourseBudget, Phase, ReusedAnswer
from courses.models import Course
from pandu.simulation.server import Call, Json
from pandu.simulation.writer import write_answer
from text.encoding.encoders import embedder

QUESTIONS, ASKERS = 10, 3
# Replays in one conversation after another. Their mean is 4.7.
REPLAYS = [4, 5, 7, 2, 4, 6, 3, 5, 4, 7]
SECONDS_A_CALL = 0.3


@dataclass
class Repeater:
    """Repeats the search for a conversation's question so many times, and then answers."""

    random: Random
    question: str = ""
    replays: int = 0

    def __call__(self, body: Json) -> str | list[Call]:
        time.sleep(SECONDS_A_CALL)
        if self.replays and body.get("tools"):
            self.replays -= 1
            return [("search_modules", {"query": self.question})]
        self.replays = 0
        return write_answer(body, self.random)


def run(data: Path) -> bool:
    course = demo_course()
    lines = read_lines(Path(__file__).parent / "labelled" / "demo.jsonl")
    firsts = [line["turns"][0] for line in lines]
    questions = [each["message"] for each in firsts if each["kind"] == "fact"][:QUESTIONS]
    header = ["Simulated", "Rp a conversation", "Model calls", "Mean ms", "p95 ms", "Templates"]
    rows = [[*header, "Determinism"]]
    for reuses in (False, True):
        for phase in (Phase.OBSERVE, Phase.ENFORCE):
            CourseBudget.objects.update_or_create(course=course, defaults={"phase": phase})
            name = f"{phase.value}, {'with' if reuses else 'no'} reuse"
            rows.append([name, *_measure(course, questions, reuses)])
    print_table(rows)
    return True


def _measure(course: Course, questions: list[str], reuses: bool) -> list[str]:
    model, records = Repeater(Random(1)), list[Record]()
    ReusedAnswer.objects.all().delete()
    with scripted(model) as provider:
        for index, question in enumerate(tqdm(questions * ASKERS, "Conversations")):
            if not reuses:
                ReusedAnswer.objects.all().delete()
            # Each asker of a question meets another number of replays.
            model.question = question
            model.replays = REPLAYS[(index + index // len(questions)) % len(REPLAYS)]
            records += converse(course, [question])
    latencies = [each["usage"]["latency_ms"] for each in records]
    return [
        f"{mean(float(each['usage']['cost_idr']) for each in records):.2f}",
        f"{provider.totals.calls / len(records):.2f}",
        f"{mean(latencies):,.0f}",
        f"{quantiles(latencies, n=20)[-1]:,.0f}",
        f"{mean(each['source'] == 'template' for each in records):.0%}",
        f"{_determinism(records):.3f}",
    ]


def _determinism(records: list[Record]) -> float:
    answers = defaultdict(list)
    for each in records:
        answers[each["message"]].append(embedder().sentence(each["answer"]))
    return mean(float(a @ b) for same in answers.values() for a, b in combinations(same, 2))
