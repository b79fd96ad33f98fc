"""Run turns apart from the requests that asked for them, so that a closed tab loses nothing."""

import logging
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from uuid import UUID

from django.db import Error
from django.db.models import QuerySet

from assistant.privacy.erasure import erase_late_writes
from assistant.runtime.turn_writer import TurnWriter
from assistant.turn import answer, failure_event
from assistant.understand.intents.recognition import prepare_intents
from budgets.api import load_sdk
from budgets.models import Cause
from common.admission import Priority, Ticket, current_ticket, queueing_as
from common.connections import is_connection_lost, release_connection
from common.precompiled import precompiled
from common.tracing import with_request_id
from memory import api as memory
from memory.api import prepare_topics
from memory.models import Turn
from text.encoding.encoders import load_search_models

logger = logging.getLogger(__name__)

# Most of them only wait for the provider.
MAX_TURNS = 120
# After that, the turn's lease has run out and anyone may finish it.
RECONNECT_SECONDS = 60

_pool = ThreadPoolExecutor(MAX_TURNS, thread_name_prefix="turn")
_running: set[Future[None]] = set()
_running_lock = threading.Lock()


def is_full() -> bool:
    return len(_running) >= MAX_TURNS


def start(turn: Turn) -> None:
    # It queues as of its message's arrival, so turns that have begun end before new ones begin.
    request = current_ticket()
    ticket = Ticket(Priority.CHAT, request.arrived if request else time.monotonic())
    run = queueing_as(ticket)(with_request_id(_run_in_thread))
    future = _pool.submit(run, turn.pk, turn.attempt, turn.conversation.student.launched_cohort_id)
    with _running_lock:
        _running.add(future)
    future.add_done_callback(_discard)


def finish_abandoned(turn: Turn) -> None:
    """Answer a turn whose process died. The student has waited long enough: no model is called."""
    if memory.take_over(turn):
        _run(turn, use_model=False)


def _discard(future: Future[None]) -> None:
    with _running_lock:
        _running.discard(future)


def _run_in_thread(turn_id: UUID, attempt: int, launched_cohort_id: int | None) -> None:
    try:
        for turn in _with_asker(turn_id, attempt):
            turn.conversation.student.launched_cohort_id = launched_cohort_id
            _run(turn, use_model=True)
    except Error:
        logger.exception("Turn %s is finished without a model once the database is back", turn_id)
        _finish_once_connected(turn_id, attempt)
    finally:
        release_connection()


def _finish_once_connected(turn_id: UUID, attempt: int) -> None:
    deadline = time.monotonic() + RECONNECT_SECONDS
    while time.monotonic() < deadline:
        release_connection()
        try:
            memory.abandon_turn(turn_id, attempt)
            for turn in memory.abandoned_turns().filter(pk=turn_id):
                finish_abandoned(turn)
        except Error:
            time.sleep(1)
        else:
            return


def _run(turn: Turn, use_model: bool) -> None:
    writer = TurnWriter(turn)
    try:
        with closing(answer(turn, use_model)) as events:
            is_whole = all(map(writer.apply, events))
        if not is_whole:
            writer.meter.stop()
            erase_late_writes(turn)
    except Exception as error:
        if is_connection_lost(error):
            raise
        # Whatever broke, the student is not left waiting, and sees no error text.
        logger.exception("Turn %s failed", turn.pk)
        release_connection()
        writer.meter.cause = Cause.FAULT
        if not writer.apply(failure_event(turn)):
            erase_late_writes(turn)


def warm_up() -> None:
    load_sdk()
    load_search_models()
    prepare_intents()
    prepare_topics()


@precompiled
def _with_asker(turn_id: UUID, attempt: int) -> QuerySet[Turn]:
    turns = Turn.objects.select_related("conversation__course", "conversation__student")
    return turns.filter(pk=turn_id, attempt=attempt)
