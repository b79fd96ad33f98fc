"""Each measure in turn. The search is fitted to every third question, so those are left out."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from bench.common import converse, course_folders, read_lines
from bench.load.site import import_passages
from bench.peers import traffic
from bench.peers.chat_spelling import in_chat_spelling
from bench.peers.contest import (
    Asked,
    Evidence,
    PanduChat,
    Stack,
    fair_provider,
    forget_answers,
    timed,
    tokens_of,
)
from bench.peers.filler import Filler
from bench.peers.footprint import warm_megabytes
from bench.peers.provider import FairProvider
from bench.peers.report import PANDU, REPEATED_SHARE, Figures, Found, report
from bench.retrieval import is_kept
from courses.models import Course, Lesson, Passage, Sentence
from courses.search.indexer import embed_pending, refresh_statistics
from memory.api import Source
from pandu.simulation.server import Json
from transfer.imports.pipeline import import_course

WARMING = 3


@dataclass(frozen=True)
class Size:
    passages: int | None = None
    courses: tuple[str, ...] = ("demo", "python-id")
    # Of conversations, in each course.
    tens: int = 2
    timed_questions: int = 60
    indexed_sentences: int = 1000
    large_course: int = 15_000
    courses_on_site: int = 50
    other_course: int = 300


SMALL = Size(25, ("demo",), 1, 5, 50, 250, 5, 30)


def run(data: Path, small: bool) -> bool:
    size, folder, figures = SMALL if small else Size(), data / "qa" / "tydi-id", Figures()
    passages = {e["id"]: e["text"] for e in read_lines(folder / "passages.jsonl")[: size.passages]}
    everything = read_lines(folder / "questions.jsonl")
    chatty = in_chat_spelling([e["question"] for e in everything], data / "slang" / "lexicon.tsv")
    both = [{**each, "chat": text} for each, text in zip(everything, chatty, strict=True)]
    tuning, questions = ([e for e in both[n::3] if e["passage"] in passages] for n in (0, 1))
    warming = [each["question"] for each in tuning]
    course = import_passages(passages)
    figures.megabytes = warm_megabytes(course, warming[:15])
    figures.clean, figures.chat = (_quoted(course, questions, e) for e in ("question", "chat"))
    with fair_provider() as provider:
        _ask_all(figures, course, questions, warming[:WARMING], provider)
        for slug in size.courses:
            taught = import_course(course_folders(data)[slug], slug, quiet=False).course
            _count_tokens(figures, taught, size.tens, provider)
        figures.sentences_a_second = _indexing(course, size.indexed_sentences)
        _grow(figures, course, passages, questions[: size.timed_questions], size, provider)
    return report(figures)


def _found(questions: Sequence[Json], evidence: Sequence[Evidence]) -> Found:
    kept = mean(is_kept(*pair) for pair in zip(questions, evidence, strict=True))
    return Found(kept, mean(sum(len(text) for _, text in each) for each in evidence))


def _quoted(course: Course, questions: Sequence[Json], wording: str) -> tuple[Found, float]:
    """With no model: the evidence, and how often the first citation holds the answer."""
    records = [next(converse(course, [each[wording]])) for each in tqdm(questions, "No model")]
    evidence = [[(e["lesson"], e["text"]) for e in each["evidence"]] for each in records]
    cited = [[(e["lesson"], e["quote"]) for e in each["citations"][:1]] for each in records]
    return _found(questions, evidence), _found(questions, cited).kept


def _ask_all(
    figures: Figures,
    course: Course,
    questions: Sequence[Json],
    warming: Sequence[str],
    provider: FairProvider,
) -> None:
    """The stacks take turns at each question, so that a busy moment slows them alike."""
    from bench.peers.stacks import timed_peers  # it loads PyTorch

    stacks: dict[str, Stack] = {PANDU: partial(PanduChat, course)}
    stacks |= timed_peers(course, provider.url)
    for question, stack in product(warming, stacks.values()):
        stack().ask(question)
    asked: dict[str, list[Asked]] = defaultdict(list)
    reused = []
    for question in tqdm([each["question"] for each in questions], "Every stack"):
        forget_answers()
        for name, stack in stacks.items():
            asked[name].append(timed(stack(), question, provider))
        seconds = timed(again := PanduChat(course), question, provider).seconds
        reused += [seconds] * (again.turn.source == Source.REUSED)
    figures.found = {n: _found(questions, [e.evidence for e in a]) for n, a in asked.items()}
    figures.seconds = {name: mean(e.seconds for e in each) for name, each in asked.items()}
    figures.reused_seconds = mean(reused)


def _count_tokens(figures: Figures, course: Course, tens: int, provider: FairProvider) -> None:
    from bench.peers.stacks import counted_peers

    stacks: dict[str, Stack] = {PANDU: partial(PanduChat, course)}
    stacks |= counted_peers(course, provider.url)
    fresh = traffic.conversations(course.slug, tens)
    figures.fresh[course.slug] = tokens_of(stacks, fresh, provider)
    repeated = traffic.with_repeats(fresh, REPEATED_SHARE)
    figures.repeated[course.slug] = tokens_of(stacks, repeated, provider)


def _indexing(course: Course, count: int) -> tuple[float, float]:
    """Sentences a second. Pandu's time includes reading them and storing the vectors."""
    from bench.peers.stacks import embeddings

    rows = dict(Sentence.objects.filter(course=course).values_list("pk", "text")[:count])
    Sentence.objects.filter(pk__in=rows).update(embedding_model="")
    started = time.perf_counter()
    embed_pending(Lesson.pages.filter(course=course))
    between = time.perf_counter()
    embeddings().embed_documents(list(rows.values()))
    ended = time.perf_counter()
    refresh_statistics()
    return len(rows) / (between - started), len(rows) / (ended - between)


def _grow(
    figures: Figures,
    usual: Course,
    lessons: Mapping[str, str],
    questions: Sequence[Json],
    size: Size,
    provider: FairProvider,
) -> None:
    def seconds(*courses: Course) -> list[float]:
        times: dict[Course, list[float]] = defaultdict(list)
        forget_answers()
        for question, course in tqdm(list(product(questions, courses)), "Larger"):
            times[course].append(timed(PanduChat(course), question["question"], provider).seconds)
        return [mean(each) for each in times.values()]

    filler = Filler(usual, {each["passage"] for each in questions})
    own = Passage.objects.filter(course=usual).count()
    large = filler.course("large", size.large_course - own, lessons)
    figures.passages = own, Passage.objects.filter(course=large).count()
    figures.usual_seconds, figures.large_seconds = seconds(usual, large)
    filler.fill_site(size.courses_on_site, size.other_course)
    figures.courses, [figures.crowded_seconds] = Course.objects.count(), seconds(usual)
