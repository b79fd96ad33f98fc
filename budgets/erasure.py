"""Unlink recorded data from a student. No amount changes, so every cap still counts it."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from budgets.models import CapRefusal, LedgerEntry, ReusedAnswer, Scope, Tally, TurnMetric
from common.connections import delete_keys


@transaction.atomic
def forget_payer(student_id: int) -> None:
    """Unlink a student's ledger entries, then delete their tallies, in the order of settling."""
    LedgerEntry.objects.filter(student_id=student_id).update(student_id=None)
    Tally.objects.filter(scope=Scope.STUDENT, owner_id=student_id).delete()
    CapRefusal.objects.filter(student_id=student_id).delete()


def forget_questions(session_ids: Collection[UUID]) -> None:
    """Delete these conversations' question hashes, which would confirm a guessed question."""
    turns = TurnMetric.objects.filter(session_id__in=session_ids)
    ReusedAnswer.objects.filter(turn_id__in=turns.values("pk")).delete()
    turns.exclude(question_hash="").update(question_hash="", awaits_comparison=False)


def forget_cache_keys(session_ids: Collection[UUID]) -> bool:
    """Delete every Redis key that names one of these conversations. False if Redis is down."""
    names = {str(session_id) for session_id in session_ids}
    return not names or delete_keys(lambda parts: not names.isdisjoint(parts))
