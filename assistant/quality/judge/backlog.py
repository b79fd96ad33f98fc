"""The queue of answers to judge, which is worked off while the machine is idle."""

import os
import time
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from assistant.models import Judgement
from assistant.quality.judge.answers import JudgedStatement, judge_answer, quality_of
from assistant.quality.judge.support import Verdict
from budgets.api import CITATION_FLOOR, forget_answer, record_citation_quality
from memory.api import Source
from memory.models import RUNNING, Status, Turn

MOST_RUNNING_TURNS = 2
MOST_LOAD_A_CORE = 0.75
# Under the 30 s between runs, so that the judge holds one of the worker's threads at most.
SECONDS_A_RUN = 20
BATCH = 40
# A machine that is never idle still judges a few of the answers that have waited this long.
LONGEST_WAIT = timedelta(hours=1)
BUSY_BATCH = 5
# For an answer whose run died. Meanwhile it holds up no other.
RETRY_AFTER = timedelta(minutes=15)


def queue_judgement(turn: Turn) -> None:
    """Queue a model's answer. Call it in the transaction that stores the answer."""
    if turn.source == Source.MODEL:
        Judgement(turn=turn, attempt=turn.attempt).save(force_insert=turn.attempt == 1)


def verdicts_of(turn: Turn) -> list[JudgedStatement]:
    """The verdicts on the turn's current answer. Empty until it has been judged."""
    rows = Judgement.objects.filter(turn=turn, attempt=turn.attempt)
    stored = rows.values_list("statements", flat=True).first() or []
    return [JudgedStatement(**row | {"verdict": Verdict(row["verdict"])}) for row in stored]


def judge_queued() -> None:
    """Judge the queued answers, oldest first. Safe to run twice at once."""
    now, until = timezone.now(), time.monotonic() + SECONDS_A_RUN
    due = Judgement.objects.filter(judged_at=None, due_at__lte=now).order_by("due_at")
    for count, judgement in enumerate(due[:BATCH]):
        is_overdue = count < BUSY_BATCH and judgement.due_at < now - LONGEST_WAIT
        if time.monotonic() > until or not (is_overdue or is_idle()):
            return
        if _row(judgement).filter(due_at=judgement.due_at).update(due_at=now + RETRY_AFTER):
            _judge(judgement)


def judge_now(turn: Turn) -> None:
    """Judge a turn's queued answer, however busy the machine is."""
    for judgement in Judgement.objects.filter(turn=turn, judged_at=None):
        _judge(judgement)


def is_idle() -> bool:
    running = Turn.objects.filter(status__in=RUNNING, lease_until__gt=timezone.now())
    is_calm = os.getloadavg()[0] <= MOST_LOAD_A_CORE * (os.cpu_count() or 1)
    return is_calm and running.count() <= MOST_RUNNING_TURNS


def _judge(waiting: Judgement) -> None:
    turn = Turn.objects.filter(pk=waiting.pk, attempt=waiting.attempt).first()
    if turn is None or not _store(turn, waiting, judge_answer(turn)):
        _row(waiting).delete()  # it was answered again


@transaction.atomic
def _store(turn: Turn, waiting: Judgement, judged: list[JudgedStatement]) -> bool:
    if not _lock_answer(turn):
        return False
    quality, statements = quality_of(judged), [asdict(statement) for statement in judged]
    _row(waiting).update(judged_at=timezone.now(), quality=quality, statements=statements)
    record_citation_quality(turn.pk, quality)
    # One wrong figure is too much to hand to every student who asks the same.
    has_wrong_number = any(statement.verdict is Verdict.OTHER_NUMBER for statement in judged)
    if quality is not None and (quality < CITATION_FLOOR or has_wrong_number):
        forget_answer(turn.pk)
    return True


def _lock_answer(turn: Turn) -> bool:
    """Lock the answer until the commit. False if it was deleted or answered again."""
    same = Turn.objects.filter(pk=turn.pk, attempt=turn.attempt, status=Status.DONE)
    return bool(same.select_for_update(no_key=True).values("pk"))


def _row(waiting: Judgement) -> QuerySet[Judgement]:
    return Judgement.objects.filter(pk=waiting.pk, attempt=waiting.attempt, judged_at=None)
