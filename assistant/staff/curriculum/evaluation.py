"""Ask a team's own questions through the real turn, and score the answers."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from uuid import uuid4

from assistant.answers.reuse import without_reuse
from assistant.replies.citations import without_marks
from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from assistant.staff.curriculum.cases import Case
from assistant.staff.curriculum.groups import FALLBACKS
from budgets.models import Cause, TurnMetric
from courses.models import Course, User
from memory.api import Source
from memory.models import RULE_ORIGIN, Turn


@dataclass(frozen=True)
class CaseResult:
    """One question's answer and checks. A check that doesn't apply is None."""

    row: int
    question: str
    expected: tuple[str, ...]
    passed: bool
    is_cited: bool | None
    in_evidence: bool | None
    is_declined: bool | None
    has_phrase: bool | None
    cited: list[str]
    source: str
    sure: bool
    # Why the turn fell back, if it did.
    fallback: str | None
    answer: str
    cost_idr: Decimal
    latency_ms: int


@dataclass(frozen=True)
class Score:
    right: int
    of: int


@dataclass(frozen=True)
class Totals:
    passed: Score
    cited: Score
    in_evidence: Score
    declined: Score
    phrase: Score
    sources: dict[str, int]
    unsure: int
    fallbacks: int
    cost_idr: Decimal
    latency_p50_ms: int
    latency_p95_ms: int


def evaluate(cases: Iterable[Case], course: Course, asker: User) -> Iterator[CaseResult]:
    """Ask and score each case in its own conversation, so that none leans on the one before."""
    with without_reuse():
        for case in cases:
            conversation = start_conversation(asker, course, uuid4())
            yield _check_answer(case, wait_for(send(conversation, uuid4(), case.question)))


def totals_of(results: Sequence[CaseResult]) -> Totals:
    latencies = sorted(result.latency_ms for result in results)
    return Totals(
        passed=_score(result.passed for result in results),
        cited=_score(result.is_cited for result in results),
        in_evidence=_score(result.in_evidence for result in results),
        declined=_score(result.is_declined for result in results),
        phrase=_score(result.has_phrase for result in results),
        sources=dict(Counter(result.source for result in results).most_common()),
        unsure=sum(not result.sure for result in results),
        fallbacks=sum(bool(result.fallback) for result in results),
        cost_idr=sum((result.cost_idr for result in results), Decimal(0)),
        latency_p50_ms=latencies[math.ceil(len(latencies) * 0.5) - 1],
        latency_p95_ms=latencies[math.ceil(len(latencies) * 0.95) - 1],
    )


def _check_answer(case: Case, turn: Turn) -> CaseResult:
    metric = TurnMetric.objects.get(pk=turn.pk)
    fallback = metric.cause if metric.cause in FALLBACKS else None
    found = [piece["lesson"] for piece in turn.evidence]
    # A verified answer has no marks, and links to its lesson instead.
    cited = found if turn.source == Source.VERIFIED else [c.quote.lesson_key for c in turn.cited]
    # "Please try again" is stored as not found, and declines nothing.
    is_broken = fallback in (Cause.FAULT, Cause.TOOL)
    is_ruled = turn.origin.startswith(RULE_ORIGIN)
    declines = turn.source == Source.NOT_FOUND or not turn.is_sure or is_ruled
    expected = set(case.lessons)
    # An unsure reply declines, whichever lesson it points to.
    is_cited = turn.is_sure and bool(expected.intersection(cited)) if expected else None
    is_declined = None if expected else declines and not is_broken
    has_phrase = _words(case.phrase) in _words(without_marks(turn.answer)) if case.phrase else None
    return CaseResult(
        row=case.row,
        question=case.question,
        expected=case.lessons,
        passed=False not in (is_cited, is_declined, has_phrase),
        is_cited=is_cited,
        in_evidence=bool(expected.intersection(found)) if expected else None,
        is_declined=is_declined,
        has_phrase=has_phrase,
        cited=list(dict.fromkeys(cited)),
        source=turn.source,
        sure=turn.is_sure,
        fallback=fallback,
        answer=turn.answer,
        cost_idr=metric.cost_idr,
        latency_ms=turn.latency_ms or 0,
    )


def _words(text: str) -> str:
    """The text's words, without case, punctuation or Markdown."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return f" {' '.join(words)} "


def _score(checks: Iterable[bool | None]) -> Score:
    made = [check for check in checks if check is not None]
    return Score(sum(made), len(made))
