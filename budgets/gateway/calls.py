"""Make a model call and record it, however it ends."""

import logging
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import asdict

from django.conf import settings

from budgets.gateway.provider import (
    Finish,
    Message,
    ProviderFailed,
    ProviderTimedOut,
    Usage,
    stream_parts,
)
from budgets.metrics import Occasion
from budgets.models import CallOutcome, InferenceMetric
from budgets.prices import Price, price_of
from courses.api import estimate_tokens

logger = logging.getLogger(__name__)

TOKENS_PER_MESSAGE = 4


class ModelUnavailable(Exception):
    """The model gave no whole answer."""


class AnswerTruncated(ModelUnavailable):
    """The answer reached the token limit. Its whole sentences are still good."""


def has_model() -> bool:
    return bool(settings.PANDU_MODEL)


def stream_answer(
    occasion: Occasion, messages: Sequence[Message], max_tokens: int, seconds: float
) -> Generator[str, None, None]:
    """Yield the model's text, and "" while it is silent. Closing the generator cancels the call."""
    if seconds <= 0:
        raise ModelUnavailable
    if (price := price_of(settings.PANDU_MODEL)) is None:
        logger.error(
            "%s is not called: its price is unknown. Set PANDU_MODEL_PRICE.", settings.PANDU_MODEL
        )
        raise ModelUnavailable
    started = time.monotonic()
    text, reason, usage = "", None, None
    outcome, is_billed = CallOutcome.ABANDONED, True
    try:
        seconds = min(seconds, settings.PANDU_CALL_SECONDS)
        with closing(stream_parts(messages, max_tokens, seconds)) as parts:
            for part in parts:
                if isinstance(part, Usage):
                    usage = part
                elif isinstance(part, Finish):
                    reason = part.reason
                else:
                    text += part
                    # Some servers ignore the limit and go on for ever.
                    if estimate_tokens(text) > 4 * max_tokens:
                        reason = "length"
                        break
                    yield part
        outcome = _outcome(reason, text)
    except ProviderFailed as failure:
        is_billed = failure.may_be_billed
        timed_out = isinstance(failure, ProviderTimedOut)
        outcome = CallOutcome.TIMED_OUT if timed_out else CallOutcome.FAILED
        if reason:
            outcome = _outcome(reason, text)  # only the usage was lost
        reason = str(failure)
    finally:
        counted = usage or (_estimate(messages, text) if is_billed else Usage(0, 0, 0))
        _record(occasion, price, counted, is_billed and not usage, outcome, started)
    if outcome is CallOutcome.TRUNCATED:
        raise AnswerTruncated
    if outcome is not CallOutcome.ANSWERED:
        logger.warning(
            "%s gave no answer: %s", settings.PANDU_MODEL, reason or "the stream was cut"
        )
        raise ModelUnavailable


def _outcome(reason: str | None, text: str) -> CallOutcome:
    # A stream that closes without a reason raises nothing, but is half an answer.
    if reason in (None, "content_filter", "error") or not text.strip():
        return CallOutcome.FAILED
    return CallOutcome.TRUNCATED if reason == "length" else CallOutcome.ANSWERED


def _estimate(messages: Sequence[Message], text: str) -> Usage:
    sent = sum(estimate_tokens(each.content) + TOKENS_PER_MESSAGE for each in messages)
    return Usage(sent, 0, estimate_tokens(text))


def _record(
    occasion: Occasion,
    price: Price,
    usage: Usage,
    is_estimate: bool,
    outcome: CallOutcome,
    started: float,
) -> None:
    InferenceMetric.objects.create(
        **asdict(occasion),
        **asdict(usage),
        model=settings.PANDU_MODEL,
        source="model",
        outcome=outcome,
        is_estimate=is_estimate,
        cost_idr=price.dollars(**asdict(usage)) * settings.PANDU_USD_IDR,
        usd_idr=settings.PANDU_USD_IDR,
        latency_ms=round((time.monotonic() - started) * 1000),
    )
