"""Messages as students type them: is the evidence complete, and the reply?

The messages are model-labelled, and nothing is fitted to them.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from tqdm import tqdm

from assistant.answers.reuse import without_reuse
from assistant.runtime.records import Record
from bench.common import (
    converse,
    course_folders,
    is_declined,
    letters,
    print_table,
    read_lines,
    scripted,
)
from bench.courses import import_folder, likely_questions
from budgets.models import CourseBudget
from courses.models import Course, Passage
from memory.models import Turn
from pandu.simulation.server import Json, count_input
from pandu.simulation.writer import write_answer
from text.encoding.encoders import embedder
from text.tokens import estimate_tokens

PLAIN_SECTIONS = 5
RATIOS = (2, 3)
SEARCH = "search_modules"

Dialogue = Mapping[str, Any]


@dataclass(frozen=True)
class Asked:
    """One labelled turn, and what came of it."""

    label: Mapping[str, Any]
    is_opening: bool
    evidence: str
    record: Record = field(default_factory=dict)
    requests: Sequence[Json] = ()

    def is_complete(self, text: str) -> bool:
        return all(letters(each) in letters(text) for each in self.label["must"])


@dataclass
class Searcher:
    """A model that knows what is missing, and then searches once with the recorded rewording."""

    label: Mapping[str, Any] = field(default_factory=dict)
    requests: list[Json] = field(default_factory=list)
    random: Random = field(default_factory=lambda: Random(1))

    def __call__(self, body: Json) -> str | list[tuple[str, dict[str, str]]]:
        self.requests.append(body)
        must = self.label["must"]
        is_complete = must and is_complete_prompt(self.label, body)
        if not is_complete and len(self.requests) == 1:
            return [(SEARCH, {"query": self.label["query"] or self.label["message"]})]
        return write_answer(body, self.random) if must else "NOT_COVERED"


def is_complete_prompt(label: Mapping[str, Any], body: Json) -> bool:
    return all(letters(each) in letters(_text(body)) for each in label["must"])


def run(data: Path) -> bool:
    dialogues = read_lines(data / "messages" / "conversations.jsonl")
    folders = {each["course"]: course_folders(data)[each["course"]] for each in dialogues}
    bare = {slug: import_folder(folder, slug) for slug, folder in folders.items()}
    prepared = {
        slug: import_folder(folder, f"{slug}-prepared", likely_questions(data, slug))
        for slug, folder in folders.items()
    }
    report(dialogues, bare, prepared)
    return True


def report(
    dialogues: Sequence[Dialogue], bare: Mapping[str, Course], prepared: Mapping[str, Course]
) -> None:
    # The demo's likely questions are the project's own, so they are reported apart.
    public = {slug: course for slug, course in prepared.items() if slug != "demo"}
    columns = {
        "Plain RAG": list(_plain_rag(dialogues, bare)),
        "Pandu": list(ask(dialogues, bare)),
        "With likely questions": list(ask(dialogues, public)),
        "The demo, with its own": list(ask(dialogues, {"demo": prepared["demo"]})),
    }
    print_columns("No model", {name: without_model(each) for name, each in columns.items()})
    columns = {}
    for ratio in RATIOS:
        for name, courses in {"": bare, ", likely questions": public}.items():
            for course in courses.values():
                values = {"compaction_ratio": ratio}
                CourseBudget.objects.update_or_create(course=course, defaults=values)
            with scripted(model := Searcher()), without_reuse():
                columns[f"Ratio {ratio}{name}"] = list(ask(dialogues, courses, model))
    print_columns("Scripted model", {name: with_model(each) for name, each in columns.items()})


def ask(
    dialogues: Sequence[Dialogue], courses: Mapping[str, Course], model: Searcher | None = None
) -> Iterator[Asked]:
    for dialogue in tqdm([each for each in dialogues if each["course"] in courses], "Dialogues"):
        labels = dialogue["turns"]
        records = converse(courses[dialogue["course"]], [each["message"] for each in labels])
        for place, label in enumerate(labels):
            if model:
                model.label, model.requests = label, []
            record = next(records)
            evidence = " ".join(each["text"] for each in record["evidence"])
            yield Asked(label, place == 0, evidence, record, model.requests if model else ())


def _plain_rag(dialogues: Sequence[Dialogue], courses: Mapping[str, Course]) -> Iterator[Asked]:
    """The sections nearest to each message by vector, on the same embedder."""
    model = embedder()
    for slug, course in courses.items():
        passages = Passage.objects.filter(course=course).order_by("pk")
        pieces = (each.sentences.order_by("position").values_list("text") for each in passages)
        texts = [" ".join(text for (text,) in own) for own in pieces]
        titled = (f"{each}. {text}" for each, text in zip(passages, texts, strict=True))
        vectors = np.array(model.sentences(titled))
        for turns in (each["turns"] for each in dialogues if each["course"] == slug):
            for place, label in enumerate(turns):
                nearest = np.argsort(-(vectors @ model.question(label["message"])))
                yield Asked(label, place == 0, " ".join(texts[n] for n in nearest[:PLAIN_SECTIONS]))


def without_model(asked: Sequence[Asked]) -> dict[str, str]:
    covered = [each for each in asked if each.label["expect"] == "answer"]
    # Plain RAG has no reply without a model.
    replied = [each for each in covered if each.record]
    uncovered = [each for each in asked if each.label["expect"] == "decline" and each.record]

    def has_evidence(each: Asked) -> bool:
        return each.is_complete(each.evidence)

    return {
        "Complete evidence, opening": _share(has_evidence, (e for e in covered if e.is_opening)),
        "The same, follow-ups": _share(has_evidence, (e for e in covered if not e.is_opening)),
        "Its characters": _mean(len(each.evidence) for each in covered),
        "Complete replies": _share(lambda each: each.is_complete(each.record["answer"]), replied),
        "Their characters": _mean(len(each.record["answer"]) for each in replied),
        "Covered and declined": _share(lambda each: each.record["source"] == "not_found", replied),
        "Covered and answered as sure": _share(_is_sure, replied),
        "Uncovered and answered as sure": _share(_is_sure, uncovered),
    }


def with_model(asked: Sequence[Asked]) -> dict[str, str]:
    covered = [each for each in asked if each.label["expect"] == "answer"]
    sent = [each for each in covered if each.requests]
    turns = Turn.objects.filter(pk__in=[each.record["id"] for each in sent])
    before = sum(each.packed["tokens_before"] for each in turns)
    first = sum(each.packed["tokens_after"] for each in turns)
    memory = sum(estimate_tokens(item["text"]) for each in turns for item in each.packed["items"])
    evidence = sum(estimate_tokens(each.evidence) for each in sent)

    def in_last_prompt(each: Asked) -> bool:
        return bool(each.requests) and is_complete_prompt(each.label, each.requests[-1])

    return {
        "Reach the model in their own words": _share(_has_own_words, covered),
        "Told to decline with no second search": _share(_is_denied_a_search, sent),
        "Search again": _share(lambda each: len(each.requests) > 1, sent),
        "Complete evidence in the last prompt": _share(in_last_prompt, covered),
        "Input tokens a turn, all rounds": _mean(sum(map(count_input, e.requests)) for e in sent),
        "Ratio reached in the first round": f"{before / first:.1f}",
        "The same with second searches": f"{before / (memory + evidence):.1f}",
    }


def _is_sure(asked: Asked) -> bool:
    return not is_declined(asked.record)


def _has_own_words(asked: Asked) -> bool:
    return any(asked.label["message"] in _text(body) for body in asked.requests[:1])


def _is_denied_a_search(asked: Asked) -> bool:
    """Its first prompt doesn't offer the search, or doesn't tell the model to use it."""
    first = asked.requests[0]
    offered = [each["function"]["name"] for each in first.get("tools", ())]
    return SEARCH not in offered or f"call {SEARCH}" not in _text(first)


def _text(body: Json) -> str:
    return "\n".join(each.get("content") or "" for each in body["messages"]).replace("\\n", "\n")


def _share(holds: Callable[[Asked], bool], asked: Iterable[Asked]) -> str:
    marks = list(map(holds, asked))
    return f"{fmean(marks):.2f} ({sum(marks)}/{len(marks)})" if marks else ""


def _mean(numbers: Iterable[int]) -> str:
    every = list(numbers)
    return f"{fmean(every):,.0f}" if every else ""


def print_columns(title: str, columns: Mapping[str, Mapping[str, str]]) -> None:
    names = next(iter(columns.values()))
    rows = [[name, *(each[name] for each in columns.values())] for name in names]
    print_table([[title, *columns], *rows])
