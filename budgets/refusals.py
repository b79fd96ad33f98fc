"""Record the answers that caps refuse."""

from collections.abc import Mapping
from decimal import Decimal

from budgets.models import CapRefusal, LedgerEntry, Purpose, Scope
from budgets.periods import start_of, today


def record_refusal(entry: LedgerEntry, full_caps: Mapping[Scope, Decimal]) -> None:
    """Record an unsaved entry under each cap that had no room, if it was to answer a student."""
    if entry.purpose != Purpose.ANSWER or not entry.course_id:
        return
    CapRefusal.objects.bulk_create(
        CapRefusal(
            timestamp=entry.created_at,
            scope=scope,
            course_id=entry.course_id,
            cohort_id=entry.cohort_id if scope is Scope.COHORT else None,
            student_id=entry.student_id if scope is Scope.STUDENT else None,
            turn_id=entry.turn_id,
            model=entry.model,
            needed_idr=entry.reserved_idr,
            allowed_idr=int(allowed),
        )
        for scope, allowed in full_caps.items()
    )


def unlink_past_refusals() -> None:
    """Forget whose daily cap it was, once that day is over."""
    named = CapRefusal.objects.filter(student_id__isnull=False)
    named.filter(timestamp__lt=start_of(today())).update(student_id=None)
