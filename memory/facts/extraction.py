"""The cheap model finds the facts that weren't stated plainly.

It only picks among the student's own sentences, so it can't put words in their mouth.
"""

import json
import logging
import re
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from importlib.resources import files
from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from budgets.api import (
    BudgetReached,
    CallContext,
    Message,
    ModelUnavailable,
    NameMasker,
    Purpose,
    Request,
    can_call,
    complete,
)
from memory.facts.candidates import signals_change
from memory.facts.erasure import has_memory, lock_conversations, lock_memory
from memory.facts.store import embed, store_fact
from memory.facts.topics import OTHER, topics
from memory.models import Conversation, MemoryChoice, Statement

logger = logging.getLogger(__name__)

# With no message for this long, a conversation is idle.
IDLE = timedelta(minutes=10)
# Before another try, and before a worker that is reading is taken for dead.
PAUSE = timedelta(minutes=30)
# A model that is set up later isn't paid to read the whole past.
OLDEST_READ = timedelta(days=7)
MOST_FAILURES = 3
MOST_A_CALL, MOST_A_SWEEP = 20, 500
MOST_OUTPUT_TOKENS, SECONDS = 200, 60

_PICK = re.compile(r"^[\W_]*(\d{1,3})[\W_]+([a-z_]+)[\W_]*$", re.MULTILINE)


class MalformedReply(ModelUnavailable):
    """The model's reply was not in the form that it was asked for."""


def extract_facts(conversation_id: UUID) -> None:
    """Have the model read a conversation's unread statements. A second run costs nothing."""
    unread = _unread().filter(turn__conversation=conversation_id)
    if not (unread.exists() and can_call(Purpose.FACTS)) or not (batch := _claim(unread)):
        return
    rows = Statement.objects.filter(pk__in=[row.pk for row in batch])
    try:
        picks = _ask_model(batch)
    except BudgetReached:
        return  # it cost nothing, and is tried again after the pause
    except ModelUnavailable as cause:
        logger.warning("The facts of %s are put off: %r", conversation_id, cause)
        rows.update(failed_readings=F("failed_readings") + 1)
        return
    with transaction.atomic():
        lock_memory(batch[0].student_id)
        if lock_conversations([conversation_id]) and has_memory(batch[0].student_id):
            _promote(rows.filter(topic=""), picks)
            rows.update(read_after=None)


@shared_task
def read_conversation(conversation_id: str) -> None:
    extract_facts(UUID(conversation_id))


@shared_task
def sweep_facts() -> None:
    """Queue idle conversations for fact extraction, since most never reach a summary."""
    _reembed_stale()
    waiting = Statement.objects.filter(read_after__isnull=False)
    waiting.filter(said_at__lt=timezone.now() - OLDEST_READ).update(read_after=None)
    if can_call(Purpose.FACTS):
        idle = Conversation.objects.filter(
            pk__in=_unread().values("turn__conversation"), updated_at__lt=timezone.now() - IDLE
        )
        for conversation_id in idle.values_list("pk", flat=True)[:MOST_A_SWEEP]:
            read_conversation.delay(str(conversation_id))


def _unread() -> QuerySet[Statement]:
    off = MemoryChoice.objects.filter(is_on=False).values("student")
    due = Statement.objects.filter(read_after__lte=timezone.now(), student__uses_model=True)
    return due.filter(is_private=False, failed_readings__lt=MOST_FAILURES).exclude(student__in=off)


@transaction.atomic
def _claim(unread: QuerySet[Statement]) -> list[Statement]:
    free = unread.select_for_update(of=["self"], skip_locked=True).order_by("said_at", "start")
    batch = list(free.select_related("turn", "student", "course").defer("embedding")[:MOST_A_CALL])
    claimed = Statement.objects.filter(pk__in=[row.pk for row in batch])
    claimed.update(read_after=timezone.now() + PAUSE)
    return batch


def _ask_model(batch: Sequence[Statement]) -> dict[int, str]:
    """The topic of each statement that is a fact, by its id. Raises `ModelUnavailable`."""
    last = batch[-1]
    masker = NameMasker.of(last.student, last.course)
    quoted = (json.dumps(masker.hide(row.text), ensure_ascii=False) for row in batch)
    numbered = "\n".join(f"{number}. {text}" for number, text in enumerate(quoted, 1))
    messages = [Message("system", _instructions()), Message("user", numbered)]
    context = CallContext.of(last.student, last.course_id, last.turn.conversation_id, last.turn_id)
    reply = complete(Request(context, messages, MOST_OUTPUT_TOKENS, SECONDS, Purpose.FACTS))
    picks = {int(number): topic for number, topic in _PICK.findall(reply.lower())}
    if not picks and "none" not in reply.lower():
        raise MalformedReply
    return {
        row.pk: picks[number] if picks[number] in topics() else OTHER
        for number, row in enumerate(batch, 1)
        if number in picks
    }


def _promote(unread: QuerySet[Statement], picks: dict[int, str]) -> None:
    for statement_id, topic in picks.items():
        # Each is fetched anew: the student may have deleted it, or the one before superseded it.
        if fact := unread.filter(pk=statement_id).first():
            fact.topic = topic
            store_fact(fact, signals_change(fact.text))


def _reembed_stale() -> None:
    """Re-embed statements after a change of the embedding model."""
    stale = Statement.objects.exclude(embedding_model=settings.PANDU_EMBEDDING_MODEL).only("text")
    for row in stale[:MOST_A_SWEEP]:
        embed(row)
        unchanged = Statement.objects.filter(pk=row.pk, text=row.text)
        unchanged.update(embedding=row.embedding, embedding_model=row.embedding_model)


@cache
def _instructions() -> str:
    text = (files("memory.facts") / "prompt.txt").read_text(encoding="utf-8")
    return text.strip().format(topics=", ".join(topics()))
