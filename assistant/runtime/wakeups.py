"""Tell a turn's followers, in any process, that its row has changed.

Redis carries no content: without it, followers notice the same changes a little later.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from uuid import UUID

from redis import RedisError

from common.connections import redis_client

# For a change whose announcement was lost, and for a turn whose process died.
LONGEST_WAIT = 3.0
WAIT_WITHOUT_REDIS = 0.2


def announce(turn_id: UUID, has_ended: bool) -> None:
    with suppress(RedisError):
        redis_client().publish(_channel(turn_id, "end" if has_ended else "progress"), "")


@contextmanager
def subscribe(turn_id: UUID, with_progress: bool) -> Iterator[Callable[[], None]]:
    """Subscribe to a turn, and yield a function that blocks until it may have changed."""
    channels = [_channel(turn_id, "end")]
    if with_progress:
        channels.append(_channel(turn_id, "progress"))
    with closing(redis_client().pubsub()) as subscription:
        with suppress(RedisError):
            subscription.subscribe(*channels)
            for _each in channels:  # once confirmed, no change is missed
                subscription.get_message(timeout=LONGEST_WAIT)

        def wait() -> None:
            with suppress(RedisError):
                if subscription.subscribed:
                    subscription.get_message(timeout=LONGEST_WAIT)
                    # One reading of the row covers every change so far.
                    while subscription.get_message():
                        pass
                    return
            time.sleep(WAIT_WITHOUT_REDIS)

        yield wait


def _channel(turn_id: UUID, kind: str) -> str:
    return f"pandu:turn:{turn_id}:{kind}"
