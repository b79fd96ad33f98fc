"""Keep answers by canonical question, and let one turn write what several are waiting for."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from budgets.metrics import CallContext
from budgets.models import ReusedAnswer

LIFETIME = timedelta(days=7)


def reuse_key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def find_answer(keys: Sequence[str], since: datetime | None = None) -> ReusedAnswer | None:
    """The entry of the first key that has one."""
    entries = _unexpired().filter(key__in=keys, answer__isnull=False)
    found = (entries.filter(stored_at__gte=since) if since else entries).in_bulk()
    return next((found[key] for key in keys if key in found), None)


def claim_answer(key: str, context: CallContext, until: datetime) -> bool:
    """Claim the writing of an answer for this turn. Of turns that arrive together, one succeeds."""
    ReusedAnswer.objects.filter(key=key, expires_at__lte=timezone.now()).delete()
    claim = _entry(key, context, None, until)
    ReusedAnswer.objects.bulk_create([claim], ignore_conflicts=True)
    return _claims(context.turn_id).filter(key=key).exists()


def is_claimed(key: str) -> bool:
    return _unexpired().filter(key=key, answer__isnull=True).exists()


def release_claims(turn_id: UUID) -> None:
    _claims(turn_id).delete()


def store_answer(key: str, context: CallContext, answer: dict[str, Any]) -> None:
    ReusedAnswer.objects.bulk_create(
        [_entry(key, context, answer, timezone.now() + LIFETIME)],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["turn_id", "answer", "stored_at", "expires_at"],
    )


def forget_answer(written_in: UUID) -> None:
    """Stop reusing what a turn wrote."""
    ReusedAnswer.objects.filter(turn_id=written_in).delete()


@shared_task
def sweep_answers() -> None:
    ReusedAnswer.objects.filter(expires_at__lte=timezone.now()).delete()


def _unexpired() -> QuerySet[ReusedAnswer]:
    return ReusedAnswer.objects.filter(expires_at__gt=timezone.now())


def _claims(turn_id: UUID) -> QuerySet[ReusedAnswer]:
    return ReusedAnswer.objects.filter(turn_id=turn_id, answer__isnull=True)


def _entry(
    key: str, context: CallContext, answer: dict[str, Any] | None, until: datetime
) -> ReusedAnswer:
    return ReusedAnswer(
        key=key,
        course_id=context.course_id,
        turn_id=context.turn_id,
        answer=answer,
        stored_at=timezone.now(),
        expires_at=until,
    )
