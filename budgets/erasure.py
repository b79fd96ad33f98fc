"""Cut what was recorded loose from a student. No amount changes, so every cap still counts it."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from budgets.models import LedgerEntry, ReusedAnswer, Scope, Tally, TurnMetric
from common.connections import forget_keys


@transaction.atomic
def forget_payer(student_id: int) -> None:
    """Entries before tallies, which is the order in which a call is settled."""
    LedgerEntry.objects.filter(student_id=student_id).update(student_id=None)
    Tally.objects.filter(scope=Scope.STUDENT, owner_id=student_id).delete()


def forget_questions(session_ids: Collection[UUID]) -> None:
    """A hash tells whoever guesses a question that it was asked."""
    turns = TurnMetric.objects.filter(session_id__in=session_ids)
    ReusedAnswer.objects.filter(turn_id__in=turns.values("pk")).delete()
    turns.exclude(question_hash="").update(question_hash="", awaits_comparison=False)


def forget_cached(session_ids: Collection[UUID]) -> bool:
    """Every key that names one of these conversations. False if Redis can't be reached."""
    names = {str(each) for each in session_ids}
    return not names or forget_keys(lambda parts: not names.isdisjoint(parts))
