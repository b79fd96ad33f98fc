"""Compare each answer with the earlier ones to the same question. No student waits for this."""

import time
from collections.abc import Callable
from functools import lru_cache
from statistics import fmean
from typing import Any

from django.db.models import QuerySet

from assistant.replies.citations import without_marks
from budgets.api import record_similarity
from budgets.models import TurnMetric
from memory.api import Source
from memory.models import Status, Turn
from text.encoding.encoders import embedder

EARLIER_ANSWERS = 3
REUSED = (Source.REUSED, Source.VERIFIED)
SECONDS_A_RUN = 30
BATCH = 2000

Embed = Callable[[str], Any]


def compare_answers() -> None:
    """Compare the waiting answers, oldest first. What doesn't fit in a run is left to the next."""
    embed = lru_cache(BATCH)(lambda text: embedder().sentence(text))
    until = time.monotonic() + SECONDS_A_RUN
    for turn in TurnMetric.objects.filter(awaits_comparison=True).order_by("timestamp")[:BATCH]:
        _compare(turn, embed)
        if time.monotonic() > until:
            break


def _compare(turn: TurnMetric, embed: Embed) -> None:
    stored = Turn.objects.filter(pk=turn.pk).first()
    if stored and stored.is_running:
        return
    if stored is None or stored.status != Status.DONE:
        record_similarity(turn, None, None)
        return
    same = TurnMetric.objects.filter(question_hash=turn.question_hash)
    earlier = same.filter(timestamp__lt=turn.timestamp).order_by("-timestamp")
    fresh = earlier.none() if turn.source in REUSED else earlier.exclude(source__in=REUSED)
    answer = without_marks(stored.answer)
    record_similarity(turn, _similarity(answer, earlier, embed), _similarity(answer, fresh, embed))


def _similarity(answer: str, earlier: QuerySet[TurnMetric], embed: Embed) -> float | None:
    turns = Turn.objects.filter(pk__in=earlier.values("pk")[:EARLIER_ANSWERS], status=Status.DONE)
    others = [without_marks(text) for text in turns.values_list("answer", flat=True)]
    scores = [1.0 if text == answer else float(embed(answer) @ embed(text)) for text in others]
    return fmean(scores) if scores else None
