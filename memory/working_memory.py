"""Working memory. A step is an event in PostgreSQL first; Redis holds the last few of each kind.

A conversation is one hash, so it expires or is evicted whole: `step` is the newest step's number,
`KIND` counts the steps of a kind, and `KIND:N` are the places of that kind's ring.
"""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any, cast
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from redis import RedisError

from common.connections import redis_client
from common.precompiled import precompiled
from memory.models import Conversation, StepEvent
from memory.steps import KEPT, TYPES, NoteStep, ProposalsStep, Step, WorkingState, state_after

LIFETIME_SECONDS = 24 * 60 * 60

# A copy that has missed a step is left as it is, and the next reader finds it behind.
_APPEND = """
local number, kind, kept, event, lifetime = unpack(ARGV)
if tonumber(redis.call('HGET', KEYS[1], 'step') or 0) ~= number - 1 then return end
local place = (redis.call('HINCRBY', KEYS[1], kind, 1) - 1) % kept
redis.call('HSET', KEYS[1], 'step', number, kind .. ':' .. place, event)
redis.call('EXPIRE', KEYS[1], lifetime)
"""

# Its number, its kind and its data.
Event = tuple[int, str, dict[str, Any]]


def commit_step(conversation: Conversation, step: Step) -> None:
    """Append a step to a conversation, unless that was deleted meanwhile."""
    with transaction.atomic():
        if not _lock(conversation.pk):
            return
        number, data = _newest_number(conversation) + 1, asdict(step)
        StepEvent.objects.create(
            conversation=conversation, number=number, kind=step.kind, data=data
        )
        transaction.on_commit(lambda: _append_to_cache(conversation, (number, step.kind, data)))


def clear_notes(conversation_id: UUID, since_turn: int) -> None:
    """Under the conversation's lock: drop the notes and pending proposals from a turn on."""
    conversation = Conversation.objects.get(pk=conversation_id)
    with_text = conversation.steps.filter(kind__in=[NoteStep.kind, ProposalsStep.kind])
    newest = _newest_number(conversation)
    if with_text.filter(data__turn__gte=since_turn).delete()[0]:
        # A step that Redis has missed keeps its copy from being used, even if it is down now.
        step = ProposalsStep(since_turn, ())
        conversation.steps.create(number=newest + 1, kind=step.kind, data=asdict(step))
        transaction.on_commit(lambda: _drop_cache(conversation))


def load_state(conversation: Conversation) -> WorkingState:
    """Load the working state, from Redis only if its copy has PostgreSQL's newest step."""
    if not (number := _newest_number(conversation)):
        return WorkingState()
    events = _read_cache(conversation, number) or _rebuild_cache(conversation, number)
    ordered = sorted(events, key=lambda event: event[0])
    return state_after(number, (TYPES[kind](**data) for _number, kind, data in ordered))


def state_key(conversation: Conversation) -> str:
    # Clients choose ids, so that of a deleted conversation may come again.
    return f"pandu:working:{conversation.pk}:{conversation.created_at.timestamp()}"


def _newest_number(conversation: Conversation) -> int:
    return next(iter(_newest_step(conversation.pk)), 0)


def _append_to_cache(conversation: Conversation, event: Event) -> None:
    number, kind, _data = event
    arguments = (number, str(kind), KEPT[kind], json.dumps(event), LIFETIME_SECONDS)
    with suppress(RedisError):
        redis_client().eval(_APPEND, 1, state_key(conversation), *map(str, arguments))


def _drop_cache(conversation: Conversation) -> None:
    with suppress(RedisError):
        redis_client().delete(state_key(conversation))


def _read_cache(conversation: Conversation, number: int) -> list[Event]:
    with suppress(RedisError):
        fields = cast(dict[bytes, bytes], redis_client().hgetall(state_key(conversation)))
        if int(fields.get(b"step", 0)) == number:
            return [json.loads(event) for name, event in fields.items() if b":" in name]
    return []


def _rebuild_cache(conversation: Conversation, number: int) -> list[Event]:
    steps = conversation.steps.filter(number__lte=number).values_list("number", "kind", "data")
    events: list[Event] = []
    fields: dict[Any, str | int] = {"step": number}
    for kind, kept in KEPT.items():
        ring = list(steps.filter(kind=kind)[:kept])[::-1]
        fields[str(kind)] = len(ring)
        fields |= {f"{kind}:{place}": json.dumps(event) for place, event in enumerate(ring)}
        events += ring

    def write_cache() -> None:
        key = state_key(conversation)
        with suppress(RedisError), redis_client().pipeline() as pipeline:
            pipeline.delete(key)
            pipeline.hset(key, mapping=fields)
            pipeline.expire(key, LIFETIME_SECONDS)
            pipeline.execute()

    transaction.on_commit(write_cache)
    return events


@precompiled
def _newest_step(conversation_id: UUID) -> QuerySet[StepEvent, int]:
    steps = StepEvent.objects.filter(conversation=conversation_id)
    return steps.values_list("number", flat=True)[:1]


@precompiled
def _lock(conversation_id: UUID) -> QuerySet[Conversation, UUID]:
    row = Conversation.objects.filter(pk=conversation_id).select_for_update(no_key=True)
    return row.values_list("pk", flat=True)
