"""The life of a turn's row. Each change is one conditional write, so racing writers can't mix."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from budgets.api import forget_cache_keys, forget_questions
from common.precompiled import precompiled
from content.pictures import CheckedPicture
from courses.journal import Key, record
from courses.models import Change, Lesson
from memory.models import RUNNING, TITLE_LENGTH, Conversation, Status, Turn, TurnPicture
from memory.replies import Reply, dump_citation
from memory.summaries import schedule
from text.tokens import estimate_tokens

LEASE = timedelta(seconds=60)


class ConversationBusy(Exception):
    """Another turn of the conversation is still being answered."""


class ConversationGone(Exception):
    """The conversation was deleted a moment ago."""


class IdTaken(Exception):
    """The id belongs to another message."""


class NotNewest(Exception):
    """The turn can't be restarted, because later turns build on it."""


@transaction.atomic
def store_message(
    conversation: Conversation,
    turn_id: UUID,
    message: str,
    open_lesson: Lesson | None,
    admit: Callable[[], None],
    pictures: Sequence[CheckedPicture] = (),
) -> tuple[Turn, bool]:
    """Store a message. Return its turn, and whether it is new and so had to pass `admit`."""
    title = _lock(conversation).title
    newest = next(iter(_newest(conversation.pk)), None)
    if newest and (known := conversation.turns.filter(pk=turn_id, message=message).first()):
        stored = known.pictures.values_list("jpeg", flat=True) if known.picture_count else ()
        if list(stored) != [picture.content for picture in pictures]:
            raise IdTaken
        return known, False
    if newest and newest.is_running:
        raise ConversationBusy
    admit()
    try:
        turn = conversation.turns.create(
            id=turn_id,
            number=newest.number + 1 if newest else 1,
            message=message,
            picture_count=len(pictures),
            is_private=not conversation.student.uses_model,
            open_lesson=open_lesson,
            transcript_tokens=_tokens_through(newest) if newest else 0,
            lease_until=timezone.now() + LEASE,
        )
    except IntegrityError:
        raise IdTaken from None
    TurnPicture.objects.bulk_create(
        TurnPicture(turn=turn, number=number, jpeg=one.content, width=one.width, height=one.height)
        for number, one in enumerate(pictures, 1)
    )
    title = title or Truncator(" ".join(message.split())).chars(TITLE_LENGTH)[:TITLE_LENGTH]
    Conversation.objects.filter(pk=conversation.pk).update(title=title, updated_at=turn.created_at)
    if newest and newest.is_private and not turn.is_private:
        schedule.drop_private_summary(conversation.pk)
    schedule.on_message(turn)
    return turn, True


@transaction.atomic
def restart_turn(turn: Turn, admit: Callable[[], None]) -> bool:
    """Begin a new attempt at the newest turn, unless one is under way."""
    _lock(turn.conversation)
    newest = turn.conversation.turns.first()
    if newest is None or newest.pk != turn.pk:
        raise NotNewest
    if newest.is_running:
        return False
    admit()
    turn.attempt = newest.attempt
    return _new_attempt(turn, Turn.objects.filter(pk=turn.pk), started_at=timezone.now())


def running_turns() -> QuerySet[Turn]:
    return Turn.objects.filter(status__in=RUNNING, lease_until__gte=timezone.now())


def abandoned_turns() -> QuerySet[Turn]:
    overdue = Turn.objects.filter(status__in=RUNNING, lease_until__lt=timezone.now())
    return overdue.select_related("conversation__course", "conversation__student")


def abandon_turn(turn_id: UUID, attempt: int) -> None:
    """End an attempt's lease early, so that nobody waits for it."""
    Turn.objects.filter(pk=turn_id, attempt=attempt).update(lease_until=timezone.now())


def is_current(turn: Turn) -> bool:
    """Whether this attempt still runs, and wasn't stopped, deleted or taken over."""
    return _running(turn).filter(attempt=turn.attempt).exists()


def take_over(turn: Turn) -> bool:
    """Claim a turn whose process has died. Of several claimants, one wins."""
    return _new_attempt(turn, abandoned_turns().filter(pk=turn.pk, attempt=turn.attempt))


def save_progress(turn: Turn, reply: Reply | None = None, **fields: Any) -> bool:
    """Save a running turn's reply and fields. False if it was stopped, deleted or taken over."""
    if reply:
        citations = [dump_citation(citation) for citation in reply.citations]
        fields |= {"answer": reply.text, "source": reply.source, "citations": citations}
        fields |= {"origin": reply.origin, "links": list(reply.links), "is_sure": reply.is_sure}
    saved = _update(turn, _running(turn).filter(attempt=turn.attempt), fields)
    if saved and not turn.is_running:
        schedule.on_reply(turn)
    return saved


def stop_turn(turn: Turn) -> None:
    """End a turn with what has been written so far."""
    _running(turn).update(status=Status.STOPPED, latency_ms=turn.elapsed_ms())


@transaction.atomic
def delete_conversation(conversation: Conversation) -> None:
    """Delete a conversation, under a lock so that no arriving message is orphaned."""
    with suppress(ConversationGone):
        locked = _lock(conversation)
        # Clients choose ids, so this one may come again.
        key: Key = {"id": str(locked.pk), "created_at": locked.created_at.isoformat()}
        record(Change.CONVERSATION_DELETED, key)
        locked.delete()
    forget_questions([conversation.pk])
    transaction.on_commit(partial(forget_cache_keys, [conversation.pk]))


def _lock(conversation: Conversation) -> Conversation:
    if locked := _locked(conversation.pk):
        return locked[0]
    raise ConversationGone


def _tokens_through(turn: Turn) -> int:
    """The transcript's tokens up to and including this turn, which keeps the total before it."""
    return turn.transcript_tokens + estimate_tokens(turn.message) + estimate_tokens(turn.answer)


def _running(turn: Turn) -> QuerySet[Turn]:
    return Turn.objects.filter(pk=turn.pk, status__in=RUNNING)


def _new_attempt(turn: Turn, row: QuerySet[Turn], **fields: Any) -> bool:
    fields |= {"status": Status.SEARCHING, "attempt": turn.attempt + 1, "latency_ms": None}
    fields |= {
        "answer": "",
        # The whole message is answered again, forgotten pieces too.
        "is_answer_withheld": bool(turn.forgotten),
        "source": "",
        "is_sure": True,
        "origin": "",
        "rating": "",
        "citations": [],
        "evidence": [],
        "tools": [],
        "reranking": "",
        "rules": [],
        "packed": {},
        "packets": [],
    }
    return _update(turn, row, {**fields, "lease_until": timezone.now() + LEASE})


def _update(turn: Turn, row: QuerySet[Turn], fields: dict[str, Any]) -> bool:
    if not row.update(**fields):
        return False
    for name, value in fields.items():
        setattr(turn, name, value)
    return True


@precompiled
def _locked(conversation_id: UUID) -> QuerySet[Conversation]:
    return Conversation.objects.select_for_update().filter(pk=conversation_id)


@precompiled
def _newest(conversation_id: UUID) -> QuerySet[Turn]:
    return Turn.objects.filter(conversation=conversation_id)[:1]
