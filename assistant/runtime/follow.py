"""Follow a turn from any process, from its start or from wherever it has got to."""

from collections.abc import Iterator

from assistant.runtime import runner, wakeups
from assistant.runtime.conversations import not_found_error
from common.connections import release_connection
from memory.models import Turn


def follow(turn: Turn) -> Iterator[Turn]:
    """Yield the turn at every change and every few seconds, until it has ended."""
    conversation = turn.conversation
    with wakeups.subscribe(turn.pk) as wait:
        while True:
            state = conversation.turns.filter(pk=turn.pk).first()
            if state is None:
                raise not_found_error()  # it went with its conversation
            if state.is_abandoned:
                runner.finish_abandoned(state)
                continue
            yield state
            if not state.is_running:
                return
            release_connection()
            wait()


def wait_for(turn: Turn) -> Turn:
    *_, ended = follow(turn)
    return ended
