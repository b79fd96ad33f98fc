"""Get one whole reply from the first model that can give it."""

import logging
import random
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import DatabaseError, OperationalError

from budgets.gateway import breaker, wire
from budgets.gateway.attempt import ModelAttempt, Text
from budgets.gateway.contact_details import ContactMasker
from budgets.gateway.corrections import Refusal, corrections
from budgets.gateway.dialect import Dialect, remember
from budgets.gateway.faults import Fault, OutOfRoom, ProviderFailed
from budgets.gateway.messages import (
    AnswerTruncated,
    BudgetReached,
    Message,
    ModelUnavailable,
    PictureRefused,
    Request,
    StartOver,
    ToolCall,
)
from budgets.gateway.routes import ModelRoute, routes_for
from budgets.gateway.transport import PAUSE_SECONDS
from budgets.ledger import CapReached
from budgets.models import CallOutcome
from common.connections import release_connection
from text.clean import clean

logger = logging.getLogger(__name__)

TRIES_PER_MODEL = 3
FIRST_BACKOFF_SECONDS = 0.25
# A retry with less time than this would be paid for and then cut off.
LEAST_SECONDS = 1
MOST_CORRECTIONS = 12

_HARMLESS = (
    Message("system", "You are the tutor of an online course."),
    Message("user", "Say OK."),
)

Part = Text | ToolCall


@dataclass(frozen=True)
class _Try:
    route: ModelRoute
    # What was known of the model before this call.
    known: Dialect
    number: int = 1
    not_before: float = 0
    refusals: tuple[Refusal, ...] = ()
    # A corrected try goes on under the admission of the one that was refused.
    admission: breaker.Admission | None = None


def stream(request: Request, route: ModelRoute | None = None) -> Generator[Part, None, None]:
    """Yield text, "" while the model is silent, and at the end its tool calls.

    Closing the generator cancels the call and settles it. Raises `ModelUnavailable`. Don't call it
    inside a transaction. Given a `route`, no other model is tried.
    """
    if not request.context.may_use_model:
        raise ModelUnavailable("the student chose answers without a model")
    deadline = time.monotonic() + min(request.seconds, settings.PANDU_CALL_SECONDS)
    mask = ContactMasker()
    masked = replace(request, messages=[_mask(message, mask) for message in request.messages])
    try:
        routes = [route] if route else routes_for(request.purpose)
        attempt = yield from _first_answer(masked, routes, mask, deadline)
    except OperationalError as error:
        logger.exception("No model is called, because the ledger can't be reached")
        raise ModelUnavailable from error
    finally:
        release_connection()
    if attempt.outcome is CallOutcome.TRUNCATED:
        raise AnswerTruncated
    for call in attempt.tool_calls():
        yield replace(call, arguments=mask.restore(call.arguments))


def complete(request: Request) -> str:
    """Return a reply's whole text, for background work."""
    text = ""
    for part in stream(request):
        if isinstance(part, StartOver):
            text = ""
        elif isinstance(part, str):
            text += part
    return text


def _first_answer(
    request: Request, routes: Sequence[ModelRoute], mask: ContactMasker, deadline: float
) -> Generator[Part, None, ModelAttempt]:
    """Try the models until one answers. Each gets a first try before any waits for a second."""
    tries = [_Try(route, route.learnt) for route in usable_routes(request, routes)]
    unavailable = ModelUnavailable()
    cap: CapReached | None = None
    must_restart = False
    while tries and time.monotonic() < deadline:
        tries.sort(key=lambda pending: pending.not_before)
        current = tries.pop(0)
        if must_restart:
            yield StartOver()
        yield from _wait(current.not_before)
        attempt = ModelAttempt(request, current.route, deadline)
        must_restart = False
        if not (admission := _admit(attempt, current)):
            continue
        try:
            yield from _run_attempt(attempt, current.known, mask)
            return attempt
        except CapReached as reached:
            cap = reached
        except ProviderFailed as failure:
            logger.warning("%s gave no answer: %s", current.route, failure)
            if corrected := _correct(current, attempt, failure):
                tries.insert(0, replace(corrected, not_before=0, admission=admission))
            elif request.pictures and failure.may_blame_pictures:
                unavailable = PictureRefused(current.route.id)
            else:
                yield from _record_failure(attempt, failure, admission)
                tries += _retry(current, failure, deadline)
        must_restart = bool(attempt.shown)
    raise BudgetReached(str(cap)) if cap else unavailable


def usable_routes(request: Request, routes: Sequence[ModelRoute]) -> Iterator[ModelRoute]:
    for route in routes:
        if request.context.is_simulated and not route.is_simulated:
            continue  # a simulated call passes every cap, so it must never reach a paid model
        if request.pictures and route.dialect.sees_pictures is False:
            continue
        if obstacle := route.obstacle:
            logger.error("%s is not called. %s", route, obstacle)
        else:
            yield route


def _admit(attempt: ModelAttempt, current: _Try) -> breaker.Admission | None:
    """Pass an attempt through the window's check and the circuit breaker, or return None."""
    if not attempt.fits:
        logger.warning("%s is not called: the prompt is longer than its window", attempt.route)
        return None
    admission = current.admission or breaker.admit(attempt.route)
    return None if admission is breaker.Admission.REFUSED else admission


def _run_attempt(attempt: ModelAttempt, known: Dialect, mask: ContactMasker) -> Iterator[Text]:
    try:
        yield from _unmask_stream(attempt.run(), mask)
    finally:
        # Only a correction that worked is kept, so a misread refusal changes nothing.
        if attempt.is_accepted or attempt.may_have_timed_out_thinking:
            _remember(attempt, known)
    breaker.record_success(attempt.route)


def _remember(attempt: ModelAttempt, known: Dialect) -> None:
    changes = attempt.observed.changes_from(known)
    if any(message.tool_calls for message in attempt.request.messages):
        changes.pop("takes_tools", None)  # it may have minded only those earlier calls
    if (limit := changes.get("highest_limit")) and limit % 256 and limit % 500:
        del changes["highest_limit"]  # no round number, so what this prompt left of the window
    try:
        if changes:
            remember(attempt.route.id, attempt.route.options, changes)
    except DatabaseError:
        logger.exception("What was learnt about %s is learnt again later", attempt.route)


def _correct(last: _Try, attempt: ModelAttempt, failure: ProviderFailed) -> _Try | None:
    """The same try with other options, if there are any that may mend this failure."""
    if isinstance(failure, OutOfRoom):
        grown = attempt.roomier
        return replace(last, route=replace(last.route, learnt=grown)) if grown else None
    error = failure.error
    if failure.fault is not Fault.REFUSED or not error or len(last.refusals) >= MOST_CORRECTIONS:
        return None
    refusal = Refusal(attempt.dialect, error, attempt.most_output, bool(attempt.tools))
    refusals = (*last.refusals, refusal)
    for learnt in corrections(last.route.learnt, refusals):
        route = replace(last.route, learnt=learnt)
        if all(route.dialect != earlier.dialect for earlier in refusals):
            return replace(last, route=route, refusals=refusals)
    return None


def _record_failure(
    attempt: ModelAttempt, failure: ProviderFailed, admission: breaker.Admission
) -> Iterator[str]:
    """Count a failure. Before refusals pause a model, see if it refuses a harmless message too."""
    route = attempt.route
    if attempt.request.pictures and failure.fault is not Fault.LOCKED:
        return  # a model that is slow or fails with pictures may still answer text
    is_refusal = failure.fault is Fault.REFUSED or (failure.fault is Fault.BROKEN and failure.error)
    if is_refusal and (admission is breaker.Admission.PROBE or breaker.next_failure_pauses(route)):
        control = ModelAttempt(
            replace(attempt.request, messages=_HARMLESS), route, attempt.deadline
        )
        with suppress(ProviderFailed, CapReached), closing(control.run()) as parts:
            yield from ("" for _part in parts)
            breaker.record_success(route)
            return
    breaker.record_failure(route, failure, admission)


def _retry(last: _Try, failure: ProviderFailed, deadline: float) -> list[_Try]:
    backoff = FIRST_BACKOFF_SECONDS * last.number * random.uniform(1, 1.5)
    due = time.monotonic() + max(failure.retry_after, backoff)
    has_time = due + LEAST_SECONDS < deadline
    is_worth_it = failure.fault is Fault.BUSY and last.number < TRIES_PER_MODEL and has_time
    again = replace(last, number=last.number + 1, not_before=due, admission=None)
    return [again] if is_worth_it else []


def _wait(until: float) -> Iterator[str]:
    while (left := until - time.monotonic()) > 0:
        release_connection()
        time.sleep(min(left, PAUSE_SECONDS))
        yield ""


def _mask(message: Message, mask: ContactMasker) -> Message:
    content = mask.hide(clean(message.content))
    calls = tuple(
        replace(call, arguments=mask.hide(wire.valid_arguments(call.arguments)))
        for call in message.tool_calls
    )
    return replace(message, content=content, tool_calls=calls)


def _unmask_stream(texts: Generator[Text, None, None], mask: ContactMasker) -> Iterator[Text]:
    partial = ""
    with closing(texts):
        for text in texts:
            if isinstance(text, StartOver):
                partial = ""
                yield text
                continue
            ready, partial = mask.split(partial + text)
            yield mask.restore(ready)
            release_connection()  # the caller may have used it meanwhile
    if partial:
        yield partial
