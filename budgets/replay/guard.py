"""Run a tool, serve it from the window or refuse it, and record which."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django.db import OperationalError, connection, transaction
from psycopg.errors import QueryCanceled

from budgets.metrics import CallContext
from budgets.models import CourseBudget, Phase, ToolAttempt, ToolOutcome
from budgets.replay.counters import CallHistory
from budgets.replay.limits import CALLS_PER_TURN, ROUNDS_PER_TURN, TOOLS, ToolLimits, limits_in
from common.connections import is_connection_lost
from text.encoding.cores import processor_time

logger = logging.getLogger(__name__)

UNKNOWN_TOOL = "unknown"


class ToolResult(Protocol):
    @property
    def is_partial(self) -> bool:
        """Whether the deadline cut it short, in which case it isn't cached."""


R = TypeVar("R", bound=ToolResult)


class BadToolCall(Exception):
    """A tool's arguments are invalid. The message tells the model why."""


@dataclass(frozen=True)
class ToolRequest(Generic[R]):
    """A request to call a tool."""

    tool: str
    # Its arguments in canonical form, and then other forms under which it may be repeated.
    keys: tuple[str, ...]
    # Names the state of the data behind it.
    version: Callable[[], str]
    # Given the deadline, by `processor_time`.
    run: Callable[[float], R]
    # Whether a result adds to what the turn has in hand.
    is_news: Callable[[R], bool]


@dataclass(frozen=True)
class GuardedCall(Generic[R]):
    outcome: ToolOutcome
    result: R | None = None
    replay: int = 0
    complaint: str = ""


class ReplayGuard:
    """Applies the replay budgets to one turn's tool calls. Counts that outlast it are in Redis."""

    def __init__(self, context: CallContext) -> None:
        self._context = context
        self._limits = limits_in(context.course_id)
        self._calls = 0
        # The tools that the model has called in this turn, and the arguments of every call in it.
        self._model_tools: set[str] = set()
        self._past_calls: set[tuple[str, str]] = set()
        # As against a call that met one of the turn's hard stops.
        self.has_refused_replay = False

    def call(self, use: ToolRequest[R], round: int) -> GuardedCall[R]:
        """Run, refuse or serve a call from the cache. `round` counts the turn's model calls."""
        started = time.monotonic()
        if self._calls >= CALLS_PER_TURN or round >= ROUNDS_PER_TURN:
            attempt: GuardedCall[R] = GuardedCall(ToolOutcome.REFUSED)
        elif use.tool not in TOOLS:
            attempt = GuardedCall(ToolOutcome.FAILED, complaint="There is no such tool.")
        else:
            attempt = self._attempt(use, self._limits[use.tool], self._is_free(use, round))
        self._calls += 1
        self._model_tools |= {use.tool} if round else set()
        self._past_calls |= {(use.tool, key) for key in use.keys}
        self.has_refused_replay |= attempt.outcome is ToolOutcome.REFUSED and attempt.replay > 0
        self._record(use.tool, attempt, round, started)
        return attempt

    def timeout_of(self, tool: str) -> AbstractContextManager[None]:
        """Apply a tool's timeout to a direct read of its data. It raises `OperationalError`."""
        return _statement_timeout(self._limits[tool].timeout_ms)

    def _is_free(self, use: ToolRequest[R], round: int) -> bool:
        """Whether a call is exempt: a prefetch, or the model's first call in other words."""
        return not (
            round and (use.tool in self._model_tools or (use.tool, use.keys[0]) in self._past_calls)
        )

    def _attempt(self, use: ToolRequest[R], limits: ToolLimits, is_free: bool) -> GuardedCall[R]:
        try:
            with _statement_timeout(limits.timeout_ms):
                version = use.version()
        except OperationalError as error:
            return GuardedCall(_outcome_of(use, error))
        history = CallHistory(self._context.session_id, use.tool, version, limits)
        history.keep_counting()
        replay = history.count_replay() if not is_free and history.has_seen(use.keys[0]) else 0
        if self._refuses(replay, limits):
            return GuardedCall(ToolOutcome.REFUSED, replay=replay)
        if (result := history.result_of(use.keys[0])) is not None:
            return GuardedCall(ToolOutcome.CACHED, result, replay)
        outcome, result, complaint = _run(use, limits)
        may_keep = result is not None and TOOLS[use.tool].is_cacheable and not result.is_partial
        history.note(use.keys, result if may_keep else None)
        if result is not None and not (is_free or replay or use.is_news(result)):
            replay = history.count_replay()
            if self._refuses(replay, limits):
                return GuardedCall(ToolOutcome.REFUSED, replay=replay)
        return GuardedCall(outcome, result, replay, complaint)

    def _refuses(self, replay: int, limits: ToolLimits) -> bool:
        is_over = replay > limits.replays
        return is_over and CourseBudget.of(self._context.course_id).phase != Phase.OBSERVE

    def _record(self, tool: str, attempt: GuardedCall[R], round: int, started: float) -> None:
        ToolAttempt.objects.create(
            course_id=self._context.course_id,
            session_id=self._context.session_id,
            turn_id=self._context.turn_id,
            is_simulated=self._context.is_simulated,
            tool=tool if tool in TOOLS else UNKNOWN_TOOL,
            round=round,
            outcome=attempt.outcome,
            replay=attempt.replay,
            budget=self._limits[tool].replays if tool in TOOLS else 0,
            latency_ms=int((time.monotonic() - started) * 1000),
        )


def _run(use: ToolRequest[R], limits: ToolLimits) -> tuple[ToolOutcome, R | None, str]:
    try:
        with _statement_timeout(limits.timeout_ms):
            return ToolOutcome.RAN, use.run(processor_time() + limits.timeout_ms / 1000), ""
    except BadToolCall as complaint:
        return ToolOutcome.FAILED, None, str(complaint)
    except Exception as error:  # noqa: BLE001  (logged, and the turn goes on without this tool)
        return _outcome_of(use, error), None, ""


def _outcome_of(use: ToolRequest[R], error: Exception) -> ToolOutcome:
    if is_connection_lost(error):
        raise error  # no fault of the tool's: the turn is answered when the database is back
    if isinstance(error.__cause__, QueryCanceled):
        return ToolOutcome.TIMED_OUT
    logger.error("The tool %s failed", use.tool, exc_info=error)
    return ToolOutcome.FAILED


@contextmanager
def _statement_timeout(milliseconds: int) -> Iterator[None]:
    """Time out queries in PostgreSQL, which Python can't stop, and roll back on failure."""
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT set_config('statement_timeout', %s, true)", [str(milliseconds)])
        yield
