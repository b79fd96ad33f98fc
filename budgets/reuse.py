"""Keep answers by canonical question, and let one turn write what several are waiting for."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from budgets.metrics import CallContext
from budgets.models import ReusedAnswer
from common.precompiled import precompiled

LIFETIME = timedelta(days=7)

_CLAIM = """
INSERT INTO budgets_reusedanswer AS entry (key, course_id, turn_id, stored_at, expires_at)
VALUES (%(key)s, %(course)s, %(turn)s, %(now)s, %(until)s)
ON CONFLICT (key) DO UPDATE SET
    course_id = %(course)s, turn_id = %(turn)s, stored_at = %(now)s, expires_at = %(until)s,
    answer = NULL
WHERE entry.expires_at <= %(now)s OR (entry.turn_id = %(turn)s AND entry.answer IS NULL)
"""


def reuse_key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def find_answer(keys: Sequence[str], since: datetime | None = None) -> ReusedAnswer | None:
    """The entry of the first key that has one."""
    entries = _answers(tuple(keys), timezone.now()) if keys else []
    found = {entry.key: entry for entry in entries if not since or entry.stored_at >= since}
    return next((found[key] for key in keys if key in found), None)


def claim_answer(key: str, context: CallContext, until: datetime) -> bool:
    """Claim the writing of an answer for this turn. Of turns that arrive together, one succeeds."""
    claim: dict[str, Any] = {"key": key, "course": context.course_id, "turn": context.turn_id}
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, {**claim, "until": until, "now": timezone.now()})
        return bool(cursor.rowcount)


def is_claimed(key: str) -> bool:
    return ReusedAnswer.objects.filter(
        key=key, answer__isnull=True, expires_at__gt=timezone.now()
    ).exists()


def release_claims(turn_id: UUID) -> None:
    ReusedAnswer.objects.filter(turn_id=turn_id, answer__isnull=True).delete()


def store_answer(key: str, context: CallContext, answer: dict[str, Any]) -> None:
    now = timezone.now()
    entry = ReusedAnswer(
        key=key,
        course_id=context.course_id,
        turn_id=context.turn_id,
        answer=answer,
        stored_at=now,
        expires_at=now + LIFETIME,
    )
    ReusedAnswer.objects.bulk_create(
        [entry],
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


@precompiled
def _answers(keys: tuple[str, ...], now: datetime) -> QuerySet[ReusedAnswer]:
    return ReusedAnswer.objects.filter(key__in=keys, answer__isnull=False, expires_at__gt=now)
