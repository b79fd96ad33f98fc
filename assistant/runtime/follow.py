"""Follow a turn from any process, from its start or from wherever it has got to."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet

from assistant.runtime import runner, wakeups
from assistant.runtime.conversations import not_found_error
from common.connections import release_connection
from common.precompiled import precompiled
from memory.models import Turn


def follow(turn: Turn, with_progress: bool = True) -> Iterator[Turn]:
    """Yield the turn every few seconds and as it ends, and `with_progress` at every change."""
    conversation = turn.conversation
    with wakeups.subscribe(turn.pk, with_progress) as wait:
        while True:
            state = next(iter(_stored(turn.pk, conversation.pk)), None)
            if state is None:
                raise not_found_error()  # it went with its conversation
            state.conversation = conversation
            if state.is_abandoned:
                runner.finish_abandoned(state)
                continue
            yield state
            if not state.is_running:
                return
            release_connection()
            wait()


def wait_for(turn: Turn) -> Turn:
    *_, ended = follow(turn, with_progress=False)
    return ended


@precompiled
def _stored(turn_id: UUID, conversation_id: UUID) -> QuerySet[Turn]:
    return Turn.objects.filter(pk=turn_id, conversation=conversation_id)
