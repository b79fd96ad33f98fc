"""One attempt at one model: reserve, call, and settle however it ends."""

import logging
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from django.conf import settings
from django.db import DatabaseError

from budgets import ledger
from budgets.gateway import wire, written_search
from budgets.gateway.dialect import Dialect
from budgets.gateway.faults import Fault, OutOfRoom, ProviderFailed, ProviderTimedOut
from budgets.gateway.messages import Request, StartOver, ToolCall
from budgets.gateway.parser import StreamParser
from budgets.gateway.pictures import billed_percent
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
# Of a call's time, how long a model may think in silence. The rest is for the next model.
THINKING_SHARE = 2 / 3
# A new model's text may turn out to be thought, so it is held back unless it stalls this long.
HOLD_SECONDS = 3

Text = str | StartOver


class ModelAttempt:
    def __init__(self, request: Request, route: ModelRoute, deadline: float) -> None:
        self.request, self.route, self.deadline = request, route, deadline
        self.dialect = dialect = route.dialect
        self.parser = StreamParser()
        self.outcome = CallOutcome.ABANDONED
        self.shown = ""
        self.is_accepted = self._is_open = False
        self.tools = request.tools if dialect.takes_tools else ()
        may_search = not self.tools and any(tool.name == request.search for tool in request.tools)
        self._search = request.search if may_search else ""
        messages = request.messages
        if self._search:
            messages = written_search.with_offer(messages, self._search)
        self.prompt = wire.prompt_json(
            messages, self.tools, route.id, route.model, dialect.reasoning_return
        )

    @cached_property
    def likely_input(self) -> int:
        """The room that the prompt takes in the window."""
        return self._text_tokens + sum(one.window_tokens for one in self.request.pictures)

    @cached_property
    def _text_tokens(self) -> int:
        return sum(
            estimate_tokens(text) + TOKENS_PER_MESSAGE for text in wire.prompt_texts(self.prompt)
        )

    @cached_property
    def most_output(self) -> int:
        return self._limit(self.dialect)

    @property
    def fits(self) -> bool:
        """Whether the prompt fits the window. Some servers silently cut off a long one's start."""
        window = self.route.known_window
        return not window or self.likely_input + self.request.max_tokens <= window

    @property
    def roomier(self) -> Dialect | None:
        """What to learn so that the model has more room to think. None if it can have no more."""
        grown = replace(self.observed, thinking_tokens=self.route.learnt.next_room)
        is_more = self._limit(grown.overridden_by(self.route.options)) > self.most_output
        return grown if is_more else None

    @property
    def may_have_timed_out_thinking(self) -> bool:
        """Whether a model that is not yet known opened its stream, and then wrote nothing."""
        is_silent = self._is_open and not self.parser.written
        return is_silent and self.outcome is CallOutcome.TIMED_OUT and self.dialect.thinks is None

    @property
    def observed(self) -> Dialect:
        """The options that this attempt was made with, and what its reply showed."""
        learnt, parser = self.route.learnt, self.parser
        is_whole = self.outcome is CallOutcome.ANSWERED
        if self.request.pictures and self.outcome in (CallOutcome.ANSWERED, CallOutcome.TRUNCATED):
            learnt = replace(learnt, sees_pictures=True, picture_percent=self._picture_percent())
        if parser.has_thought:
            learnt = replace(learnt, thinks=True)
        elif learnt.thinks is None and is_whole and parser.usage:
            learnt = replace(learnt, thinks=False, thinking_tokens=0)
        elif self.may_have_timed_out_thinking and not learnt.may_think:
            learnt = replace(learnt, thinking_tokens=learnt.next_room)
        if parser.content.lacks_opening:
            return replace(learnt, omits_think_tag=True)
        if is_whole and parser.text:
            # A student can have any model write a closing tag, so two replies without undo that.
            return replace(learnt, omits_think_tag=None if learnt.omits_think_tag else False)
        return learnt

    def run(self) -> Generator[Text, None, None]:
        """Yield text, and "" while there is none. Raises `CapReached` and `ProviderFailed`."""
        reservation = self.reservation()
        entry = ledger.reserve(reservation)
        is_billed = True
        try:
            release_connection()
            yield from self._read()
            self.parser.content.finish()
            self.outcome = self._check_outcome()
            yield from self._release()
        except ProviderFailed as failure:
            was_stopped = self.parser.has_begun and failure.fault is Fault.REJECTED
            is_billed = failure.may_be_billed or was_stopped or bool(self.parser.written)
            is_late = isinstance(failure, ProviderTimedOut)
            self.outcome = CallOutcome.TIMED_OUT if is_late else CallOutcome.FAILED
            raise
        finally:
            self.is_accepted = is_billed and self.parser.has_begun
            self._settle(entry, self._estimate(reservation) if is_billed else None)

    def tool_calls(self) -> Iterator[ToolCall]:
        if self.tools:
            taken = (call.id for message in self.request.messages for call in message.tool_calls)
            yield from self.parser.tool_calls(taken, self.route.id)
        elif self._search and (call := written_search.search_call(self.parser.text, self._search)):
            yield call

    def _limit(self, dialect: Dialect) -> int:
        room = dialect.thinking_room
        if window := self.route.known_window:
            room = max(min(room, window - self.likely_input - self.request.max_tokens), 0)
        limit = self.request.max_tokens + room
        return min(limit, dialect.highest_limit or limit)

    def _picture_percent(self) -> int:
        known, usage = self.route.learnt.picture_percent, self.parser.usage
        if usage is None:
            return known
        # The text's estimate is on the high side, so only half of it is sure to be the text's.
        tokens = usage.tokens_input - self._text_tokens // 2
        return max(known, billed_percent(self.request.pictures, tokens))

    def reservation(self) -> ledger.ReservationRequest:
        assert self.route.price is not None
        # A token is at least a byte, whatever the tokeniser and whatever a student types.
        size = wire.prompt_bytes(self.prompt)
        percent = self.dialect.picture_percent
        pictures = sum(picture.most_tokens(percent) for picture in self.request.pictures)
        calls = (call for message in self.request.messages for call in message.tool_calls)
        reasoning = sum(estimate_tokens(call.reasoning) for call in calls)
        return ledger.ReservationRequest(
            context=self.request.context,
            purpose=self.request.purpose,
            provider=self.route.provider,
            model=self.route.model,
            price=self.route.price,
            seconds=self.deadline - time.monotonic(),
            most_input=size + pictures + (TOOL_PREAMBLE_TOKENS if self.tools else PREAMBLE_TOKENS),
            likely_input=self._text_tokens + pictures + reasoning,
            most_output=self.most_output,
        )

    def _read(self) -> Generator[Text, None, None]:
        body = self.prompt | self.route.parameters(self.most_output)
        try:
            with closing(stream_chunks(self.route.server, body)) as chunks:
                yield from self._read_chunks(chunks)
        except ProviderFailed:
            if not self.parser.finish_reason:  # otherwise only the usage was lost
                raise

    def _read_chunks(self, chunks: Generator[object, None, None]) -> Generator[Text, None, None]:
        parser, size = self.parser, 0
        started = last_growth = last_yield = time.monotonic()
        for chunk in chunks:
            parser.add(chunk)
            self._is_open = self._is_open or chunk is not None
            written, now = parser.written, time.monotonic()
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
            has_stalled = not self.dialect.omits_think_tag and now - last_growth >= HOLD_SECONDS
            parts = self._release() if has_stalled or not self._may_be_thought else []
            if parts or is_idle:
                yield from parts or [""]
                last_yield = time.monotonic()

    @property
    def _may_be_thought(self) -> bool:
        """Whether a `</think>` with no opening tag may yet take back all the text so far."""
        parser = self.parser
        is_marked = parser.content.has_opened or parser.content.lacks_opening or parser.thoughts
        return not (is_marked or self.shown or self.dialect.omits_think_tag is False)

    def _release(self) -> list[Text]:
        text, shown = self.parser.text, self.shown
        self.shown = text = (
            written_search.before_search(text, self._search) if self._search else text
        )
        if not text.startswith(shown):
            return [StartOver(), text]
        return [text.removeprefix(shown)] if text != shown else []

    def _idle_timeout(self) -> float:
        parser = self.parser
        if parser.finish_reason:
            return USAGE_SECONDS
        usual = settings.PANDU_FIRST_TOKEN_SECONDS * (2 if parser.has_begun else 1)
        is_unknown = self.dialect.thinks is None and parser.has_begun
        may_think = self.dialect.may_think or parser.has_thought or is_unknown
        is_thinking = may_think and not parser.text
        return max(usual, settings.PANDU_CALL_SECONDS * THINKING_SHARE) if is_thinking else usual

    def _check_outcome(self) -> CallOutcome:
        parser, reason = self.parser, self.parser.finish_reason
        # A stream that closes without a reason raises nothing, but is half an answer.
        if reason in ("", "error", "insufficient_system_resource", "abort"):
            raise ProviderFailed(Fault.BROKEN, "the stream was cut")
        if "filter" in reason or reason.lower() in ("safety", "recitation", "refusal"):
            raise ProviderFailed(Fault.REJECTED, "its content filter stopped the reply")
        if self._is_at_limit:
            return self._check_truncated()
        if not (parser.text.strip() or (self.tools and parser.fragments)):
            raise ProviderFailed(Fault.REFUSED, "the reply had no text")
        return CallOutcome.ANSWERED

    @property
    def _is_at_limit(self) -> bool:
        return self.parser.finish_reason.lower() in ("length", "model_length", "max_tokens")

    def _check_truncated(self) -> CallOutcome:
        parser = self.parser
        if parser.fragments and not (parser.has_thought or parser.text.strip()):
            raise ProviderFailed(Fault.REJECTED, "a tool call used up the token limit")
        if self._may_be_thought or not parser.text.strip():
            raise OutOfRoom
        is_crowded_out = estimate_tokens(parser.text) < self.request.max_tokens
        if parser.has_thought and is_crowded_out and self.roomier:
            raise OutOfRoom
        return CallOutcome.TRUNCATED

    def _estimate(self, reservation: ledger.ReservationRequest) -> Usage:
        """The most that the call is likely to be billed, should its usage not have come."""
        parser, dialect = self.parser, self.dialect
        written = estimate_tokens(parser.written)
        if self._is_at_limit:
            written = max(written, self.most_output)
        if parser.finish_reason in ("", "error"):
            may_hide_thought = dialect.may_think or parser.has_thought or dialect.thinks is None
        else:
            may_hide_thought = dialect.may_think and not parser.thoughts
        if may_hide_thought:
            return reservation.price.dearest(reservation.most_input, max(written, self.most_output))
        if dialect.thinks is None and not parser.thoughts:
            # Only a report of usage can show that a model doesn't think unseen.
            written = max(written, self.most_output)
        return reservation.price.dearest(reservation.likely_input, written)

    def _settle(self, entry: LedgerEntry, estimate: Usage | None) -> None:
        # Some servers report usage as they go, and a cut stream's last report is not its last.
        reported = self.parser.usage if self.parser.finish_reason else None
        usage = reported or estimate or Usage()
        if (partial := self.parser.usage) and entry.price.dollars(partial) > entry.price.dollars(
            usage
        ):
            usage = partial
        try:
            ledger.settle(entry, self.request.context, self.outcome, usage, usage is estimate)
        except DatabaseError:
            logger.exception("Ledger entry %s is left to the sweep", entry.pk)
        if entry.reserved_idr and not self.request.context.is_simulated:
            try:
                note_spend(entry.created_at)
            except (DatabaseError, OSError):
                logger.exception("The spend is noted beside the backups with the next call")
