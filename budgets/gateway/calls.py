"""Get one whole reply from the first model that can give it."""

import logging
import random
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import OperationalError

from budgets.gateway import breaker, wire
from budgets.gateway.attempt import ModelAttempt
from budgets.gateway.contact_details import ContactMasker
from budgets.gateway.faults import Fault, ProviderFailed
from budgets.gateway.messages import (
    AnswerTruncated,
    BudgetReached,
    Message,
    ModelUnavailable,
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

Part = str | StartOver | ToolCall


@dataclass(frozen=True)
class _Try:
    route: ModelRoute
    number: int = 1
    not_before: float = 0


def stream(request: Request) -> Generator[Part, None, None]:
    """Yield text, "" while the model is silent, and at the end its tool calls.

    Closing the generator cancels the call and settles it. Raises `ModelUnavailable`. Don't call it
    inside a transaction.
    """
    if not request.context.may_use_model:
        raise ModelUnavailable("the student chose answers without a model")
    deadline = time.monotonic() + min(request.seconds, settings.PANDU_CALL_SECONDS)
    mask = ContactMasker()
    masked = replace(request, messages=[_mask(message, mask) for message in request.messages])
    try:
        attempt = yield from _first_answer(masked, mask, deadline)
    except OperationalError as error:
        logger.exception("No model is called, because the ledger can't be reached")
        raise ModelUnavailable from error
    finally:
        release_connection()
    if attempt.outcome is CallOutcome.TRUNCATED:
        raise AnswerTruncated
    if attempt.tools:
        taken = (call.id for message in request.messages for call in message.tool_calls)
        for call in attempt.parser.tool_calls(taken, attempt.route.id):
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
    request: Request, mask: ContactMasker, deadline: float
) -> Generator[Part, None, ModelAttempt]:
    """Try the models until one answers. Each gets a first try before any waits for a second."""
    tries = [_Try(route) for route in _usable_routes(request)]
    cap: CapReached | None = None
    must_restart = False
    while tries and time.monotonic() < deadline:
        tries.sort(key=lambda pending: pending.not_before)
        current = tries.pop(0)
        if must_restart:
            yield StartOver()
        yield from _wait(current.not_before)
        attempt = ModelAttempt(request, current.route, deadline)
        try:
            if (yield from _run_attempt(attempt, mask)):
                return attempt
        except CapReached as reached:
            cap = reached
        except ProviderFailed as failure:
            logger.warning("%s gave no answer: %s", current.route, failure)
            tries += _retry(current, failure, deadline)
        must_restart = bool(attempt.parser.text)
    raise BudgetReached(str(cap)) if cap else ModelUnavailable


def _usable_routes(request: Request) -> Iterator[ModelRoute]:
    for route in routes_for(request.purpose):
        if request.context.is_simulated and not route.is_simulated:
            continue  # a simulated call passes every cap, so it must never reach a paid model
        if obstacle := route.obstacle:
            logger.error("%s is not called. %s", route, obstacle)
        else:
            yield route


def _run_attempt(attempt: ModelAttempt, mask: ContactMasker) -> Generator[str, None, bool]:
    """Run an attempt through the circuit breaker, and return whether it was made at all."""
    route = attempt.route
    if not attempt.fits:
        logger.warning("%s is not called: the prompt is longer than its context window", route)
        return False
    if (admission := breaker.admit(route)) is breaker.Admission.REFUSED:
        return False
    try:
        yield from _unmask_stream(attempt.run(), mask)
    except ProviderFailed as failure:
        breaker.record_failure(route, failure, admission)
        raise
    breaker.record_success(route)
    return True


def _retry(last: _Try, failure: ProviderFailed, deadline: float) -> list[_Try]:
    backoff = FIRST_BACKOFF_SECONDS * last.number * random.uniform(1, 1.5)
    due = time.monotonic() + max(failure.retry_after, backoff)
    has_time = due + LEAST_SECONDS < deadline
    is_worth_it = failure.fault is Fault.BUSY and last.number < TRIES_PER_MODEL and has_time
    return [_Try(last.route, last.number + 1, due)] if is_worth_it else []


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


def _unmask_stream(texts: Generator[str, None, None], mask: ContactMasker) -> Iterator[str]:
    partial = ""
    with closing(texts):
        for text in texts:
            ready, partial = mask.split(partial + text)
            yield mask.restore(ready)
            release_connection()  # the caller may have used it meanwhile
    if partial:
        yield partial
