"""Is the answer in the evidence, how long is the evidence, and are outside questions declined?"""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from tqdm import tqdm

from bench.common import converse, is_declined, print_table, read_lines
from bench.courses import import_passages
from text.encoding.encoders import embedder
from text.sentences import split_sentences

CUTOFF = 0.72


@dataclass(frozen=True)
class Score:
    kept: float
    length: float
    outside_declined: float
    inside_declined: float

    def meets(self, target: "Score") -> bool:
        return (
            self.kept >= target.kept
            and self.length <= target.length
            and self.outside_declined >= target.outside_declined
            and self.inside_declined <= target.inside_declined
        )

    def cells(self) -> list[str]:
        declined = [f"{self.outside_declined:.1%}", f"{self.inside_declined:.1%}"]
        return [f"{self.kept:.3f}", f"{self.length:,.0f}", *declined]


@dataclass(frozen=True)
class Result:
    # (lesson, text) for each piece.
    evidence: list[tuple[str, str]]
    is_declined: bool


TARGETS = {"tydi-id": Score(0.935, 1600, 0.70, 0.10), "xquad-en": Score(0.976, 1600, 0.80, 0.10)}


def run(data: Path) -> bool:
    met = [_run_set(data / "qa" / name, target) for name, target in TARGETS.items()]
    return all(met)


def _run_set(folder: Path, target: Score) -> bool:
    passages = {each["id"]: each["text"] for each in read_lines(folder / "passages.jsonl")}
    questions = read_lines(folder / "questions.jsonl")
    course = import_passages(folder)
    records = [next(converse(course, [each["question"]])) for each in tqdm(questions, "Questions")]
    results = [
        Result([(e["lesson"], e["text"]) for e in each["evidence"]], is_declined(each))
        for each in records
    ]
    whole, cut = _plain_vector_search(passages, [each["question"] for each in questions])
    pandu = score(questions, results)
    rows = {
        "Target": target,
        "Pandu": pandu,
        "Vector top 5, whole passages": score(questions, whole),
        f"The same, cosine ≥ {CUTOFF}": score(questions, cut),
    }
    header = [folder.name, "Answer kept", "Characters", "Outside declined", "Inside declined"]
    print_table([header, *([name, *each.cells()] for name, each in rows.items())])
    pairs = [(q, record) for q, record in zip(questions, records, strict=True) if q["passage"]]
    quoted = mean(q["answer"] in record["answer"].replace("\\", "") for q, record in pairs)
    milliseconds = median(record["usage"]["latency_ms"] for record in records)
    print(f"The reply itself holds the answer: {quoted:.3f}. Median turn: {milliseconds:.0f} ms.\n")
    return pandu.meets(target)


def score(questions: list[dict[str, Any]], results: list[Result]) -> Score:
    pairs = list(zip(questions, results, strict=True))
    inside = [(question, result) for question, result in pairs if question["passage"]]
    return Score(
        kept=mean(is_kept(question, result.evidence) for question, result in inside),
        length=mean(sum(len(text) for _, text in result.evidence) for _, result in inside),
        outside_declined=mean(each.is_declined for q, each in pairs if not q["passage"]),
        inside_declined=mean(result.is_declined for _, result in inside),
    )


def is_kept(question: dict[str, Any], evidence: list[tuple[str, str]]) -> bool:
    own = (text for lesson, text in evidence if lesson == question["passage"])
    return question["answer"] in " ".join(own)


def _plain_vector_search(
    passages: dict[str, str], questions: list[str]
) -> tuple[list[Result], list[Result]]:
    """The usual RAG on the same embedder. It declines only when it is left with no evidence."""
    model, keys = embedder(), list(passages)
    vectors = np.array([model.sentence(passages[key]) for key in tqdm(keys, "Plain index")])
    sentences: dict[str, list[Any]] = {}
    whole, cut = [], []
    for question in tqdm(questions, "Plain search"):
        vector = model.question(question)
        nearest = [keys[index] for index in np.argsort(-(vectors @ vector))[:5]]
        for key in set(nearest) - set(sentences):
            sentences[key] = [(s, model.sentence(s)) for s in split_sentences(passages[key])]
        close = [(key, s) for key in nearest for s, v in sentences[key] if v @ vector >= CUTOFF]
        whole.append(Result([(key, passages[key]) for key in nearest], is_declined=False))
        cut.append(Result(close, is_declined=not close))
    return whole, cut
