"""Store the events of one attempt in the turn's row, and wake its followers."""

from typing import Any

from django.db import transaction

from assistant.core.events import Done, Draft, Event, FellBack, TurnDetails, Waiting
from assistant.quality.judge.backlog import queue_judgement
from assistant.runtime import wakeups
from assistant.runtime.metrics import TurnMeter
from common.connections import release_connection
from memory.api import Reply, is_current, save_progress
from memory.models import Status, Turn


class TurnWriter:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.meter = turn, TurnMeter(turn)
        # Notes that change nothing on the student's screen go with the next write.
        self._unsaved: dict[str, Any] = {}

    def apply(self, event: Event) -> bool:
        """Store an event. False if the attempt is over."""
        self.meter.watch(event)
        if isinstance(event, TurnDetails) and (event.is_final or not event.fields.get("tools")):
            self._unsaved |= event.fields
            vars(self.turn).update(event.fields)
            return True
        try:
            return self._save(event)
        finally:
            # Also if it broke: the call that is under way needs a live one to be settled.
            release_connection()

    def _save(self, event: Event) -> bool:
        turn = self.turn
        match event:
            case TurnDetails(fields):
                saved = self._write(status=Status.WRITING, **fields)
            case Draft(reply):
                saved = self._write(reply)
            case Waiting() if turn.status == Status.WRITING and not self._unsaved:
                return is_current(turn)
            case Waiting():
                saved = self._write(status=Status.WRITING)
            case FellBack():
                return True
            case Done(reply):
                latency_ms = turn.elapsed_ms()
                with transaction.atomic():
                    if saved := self._write(reply, status=Status.DONE, latency_ms=latency_ms):
                        queue_judgement(turn)
                    self.meter.finish(event, latency_ms)
        wakeups.announce(turn.pk, has_ended=isinstance(event, Done))
        return saved

    def _write(self, reply: Reply | None = None, **fields: Any) -> bool:
        unsaved, self._unsaved = self._unsaved, {}
        return save_progress(self.turn, reply, **unsaved | fields)
