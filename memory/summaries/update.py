"""Fold a conversation's unsummarised turns into its summary."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.utils import timezone, translation

from budgets.api import BudgetReached, ModelUnavailable, Purpose, can_call
from memory.history import Exchange, earlier_turns, exchanges_of
from memory.models import Summary, Turn
from memory.summaries import schedule
from memory.summaries.abstractive import write_summary
from memory.summaries.extractive import Points, render_points, update_points

logger = logging.getLogger(__name__)

MOST_TURNS_A_FOLD = 30
# The sweep goes on with a conversation that is further behind than this.
MOST_FOLDS_A_TASK = 20
# A model that declines a conversation for good must not be paid for good.
MOST_FAILURES = 5


def update_summary(conversation_id: UUID) -> bool:
    """Bring a summary up to date, and say whether it changed. A second run costs nothing."""
    folds = 0
    while folds < MOST_FOLDS_A_TASK and (summary := schedule.claim(conversation_id)):
        if not _fold(summary):
            break
        folds += 1
    return folds > 0


def _fold(summary: Summary) -> bool:
    turns = Turn.objects.select_related("conversation__course", "conversation__student")
    if (newest := turns.filter(conversation=summary.pk).first()) is None:
        return False
    if summary.is_private and not newest.is_private:
        schedule.drop_private_summary(summary.pk)
        return False
    through = min(newest.number - 1, summary.through + MOST_TURNS_A_FOLD)
    batch = earlier_turns(newest).filter(number__range=(summary.through + 1, through))
    exchanges = [
        old if old.number > summary.doubted_through else replace(old, reply="")
        for old in exchanges_of(batch.reverse())
    ]
    try:
        text, points = _summarise(summary, exchanges, newest)
    except ModelUnavailable as cause:
        logger.warning("The summary of %s is put off: %r", summary.pk, cause)
        schedule.try_later(summary)
        return False
    is_private = summary.is_private or (
        newest.is_private and batch.filter(is_private=True).exists()
    )
    written = {"text": text, "points": points, "through": through, "is_private": is_private}
    return schedule.write(summary, **written, failures=0, not_before=timezone.now())


def _summarise(summary: Summary, exchanges: Sequence[Exchange], turn: Turn) -> tuple[str, Points]:
    if not any(exchange.message for exchange in exchanges):
        return summary.text, summary.points
    student = turn.conversation.student
    may_call = student.uses_model and not turn.is_private and summary.failures < MOST_FAILURES
    if may_call and can_call(Purpose.SUMMARY, student.is_simulated):
        with suppress(BudgetReached):
            return write_summary(summary.text, exchanges, turn), {}
    points = update_points(summary.points or summary.text, exchanges)
    with translation.override(turn.conversation.course.language):
        return render_points(points), points
