"""One attempt at one model: reserve, call, and settle however it ends."""

import json
import logging
import time
from collections.abc import Generator
from contextlib import closing

from django.conf import settings
from django.db import DatabaseError

from budgets import ledger
from budgets.gateway import wire
from budgets.gateway.faults import Fault, ProviderFailed, ProviderTimedOut
from budgets.gateway.messages import Request
from budgets.gateway.routes import ModelRoute
from budgets.gateway.transport import PAUSE_SECONDS, stream_chunks
from budgets.models import CallOutcome, LedgerEntry
from budgets.prices import Usage
from budgets.spend_file import note_spend
from common.connections import release_connection
from text.tokens import estimate_tokens

logger = logging.getLogger(__name__)

# What servers put before the prompt, at most: a chat template, and instructions on using tools.
PREAMBLE_TOKENS = 100
TOOL_PREAMBLE_TOKENS = 500
TOKENS_PER_MESSAGE = 4
# After the reply's end, for a server that neither sends its usage nor closes the stream.
USAGE_SECONDS = 2


class ModelAttempt:
    def __init__(self, request: Request, route: ModelRoute, deadline: float) -> None:
        self.request, self.route, self.deadline = request, route, deadline
        self.parser = wire.StreamParser()
        self.outcome = CallOutcome.ABANDONED
        self.tools = request.tools if route.options.takes_tools else ()
        self.prompt = wire.prompt_json(request.messages, self.tools, route.id, route.model)
        self.most_output = request.max_tokens + route.options.thinking_tokens

    @property
    def likely_input(self) -> int:
        return sum(
            estimate_tokens(text) + TOKENS_PER_MESSAGE for text in wire.prompt_texts(self.prompt)
        )

    @property
    def fits(self) -> bool:
        """Whether the prompt fits the window. Some servers silently cut off a long one's start."""
        window = self.route.known_window
        return not window or self.likely_input + self.most_output <= window

    def run(self) -> Generator[str, None, None]:
        """Yield text, and "" while there is none. Raises `CapReached` and `ProviderFailed`."""
        entry = ledger.reserve(self._reservation())
        is_billed = True
        try:
            release_connection()
            yield from self._read()
            self.outcome = self._check_outcome()
        except ProviderFailed as failure:
            is_billed = failure.may_be_billed
            is_late = isinstance(failure, ProviderTimedOut)
            self.outcome = CallOutcome.TIMED_OUT if is_late else CallOutcome.FAILED
            raise
        finally:
            self._settle(entry, is_billed)

    def _reservation(self) -> ledger.ReservationRequest:
        assert self.route.price is not None
        # A token is at least a byte, whatever the tokeniser and whatever a student types.
        size = len(json.dumps(self.prompt, ensure_ascii=False).encode())
        return ledger.ReservationRequest(
            context=self.request.context,
            purpose=self.request.purpose,
            provider=self.route.provider,
            model=self.route.model,
            price=self.route.price,
            seconds=self.deadline - time.monotonic(),
            most_input=size + (TOOL_PREAMBLE_TOKENS if self.tools else PREAMBLE_TOKENS),
            likely_input=self.likely_input,
            most_output=self.most_output,
        )

    def _read(self) -> Generator[str, None, None]:
        body = self.prompt | self.route.parameters(self.request.max_tokens)
        try:
            with closing(stream_chunks(self.route.server, body)) as chunks:
                yield from self._read_chunks(chunks)
        except ProviderFailed:
            if not self.parser.finish_reason:  # otherwise only the usage was lost
                raise

    def _read_chunks(self, chunks: Generator[object, None, None]) -> Generator[str, None, None]:
        parser, size = self.parser, 0
        started = last_growth = last_yield = time.monotonic()
        for chunk in chunks:
            text, written, now = parser.add(chunk), parser.written, time.monotonic()
            if len(written) > size:
                size, last_growth = len(written), now
            # Some servers ignore the limit and go on for ever.
            if size > self.most_output and estimate_tokens(written) > 2 * self.most_output:
                parser.finish_reason = "length"
                return
            # A chunk may have lain in the queue while the caller was busy; a pause can't have.
            is_idle = chunk is None or now - last_yield >= PAUSE_SECONDS
            if now >= self.deadline or (is_idle and now - last_growth >= self._idle_timeout()):
                # A caller in a hurry says nothing of the provider's health.
                is_slow = now - started >= settings.PANDU_FIRST_TOKEN_SECONDS
                fault = Fault.BROKEN if is_slow else Fault.REJECTED
                raise ProviderTimedOut(fault, f"no answer after {now - started:.0f} s")
            if text or is_idle:
                yield text
                last_yield = time.monotonic()

    def _idle_timeout(self) -> float:
        if self.parser.finish_reason:
            return USAGE_SECONDS
        return settings.PANDU_FIRST_TOKEN_SECONDS * (2 if self.parser.written else 1)

    def _check_outcome(self) -> CallOutcome:
        parser, reason = self.parser, self.parser.finish_reason
        # A stream that closes without a reason raises nothing, but is half an answer.
        if reason in ("", "error", "insufficient_system_resource", "abort"):
            raise ProviderFailed(Fault.BROKEN, "the stream was cut")
        if "filter" in reason or reason.lower() in ("safety", "recitation", "refusal"):
            raise ProviderFailed(Fault.REJECTED, "its content filter stopped the reply")
        if reason in ("length", "model_length"):
            if parser.text.strip():
                return CallOutcome.TRUNCATED
            raise ProviderFailed(Fault.REJECTED, "it used up the token limit before any text")
        if not (parser.text.strip() or (self.tools and parser.fragments)):
            raise ProviderFailed(Fault.REJECTED, "the reply had no text")
        return CallOutcome.ANSWERED

    def _settle(self, entry: LedgerEntry, is_billed: bool) -> None:
        usage = self.parser.usage or Usage()
        if is_estimate := is_billed and not self.parser.usage:
            usage = Usage(self.likely_input, 0, estimate_tokens(self.parser.written))
        try:
            ledger.settle(entry, self.request.context, self.outcome, usage, is_estimate)
        except DatabaseError:
            logger.exception("Ledger entry %s is left to the sweep", entry.pk)
        if entry.reserved_idr and not self.request.context.is_simulated:
            try:
                note_spend(entry.created_at)
            except (DatabaseError, OSError):
                logger.exception("The spend is noted beside the backups with the next call")
