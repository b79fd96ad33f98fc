"""Write down how a turn went, for the dashboard."""

from dataclasses import dataclass

from assistant.answers.reuse import source_turn_id
from assistant.core.context import call_context_of
from assistant.core.events import Done, Draft, Event, FellBack
from assistant.core.intents import Intent
from assistant.core.student import reply_language
from assistant.understand.followups import standardise
from budgets.api import FinishedTurn, record_free_answer, record_turn, reuse_key
from budgets.models import Cause
from memory.api import Reply, Source
from memory.models import Turn
from text.canonical import canonical


@dataclass
class TurnMeter:
    """Collects an attempt's metrics from its events."""

    turn: Turn
    cause: Cause | None = None
    first_text_ms: int | None = None

    def watch(self, event: Event) -> None:
        match event:
            case FellBack(cause):
                self.cause = cause
            case Draft(reply) if reply.text and self.first_text_ms is None:
                self.first_text_ms = self.turn.elapsed_ms()

    def finish(self, done: Done, latency_ms: int) -> None:
        if done.unrecorded:
            record_free_answer(done.unrecorded, done.reply.source, latency_ms)
        if self.first_text_ms is None:
            self.first_text_ms = latency_ms
        self._record(done.reply, latency_ms, done.material)

    def stop(self) -> None:
        self.cause = Cause.STOPPED
        self._record(None, None)

    def _record(self, reply: Reply | None, latency_ms: int | None, material: str = "") -> None:
        turn = self.turn
        is_compared = reply and reply.source != Source.RULE and self.cause is not Cause.FAULT
        finished = FinishedTurn(
            context=call_context_of(turn),
            asked_at=turn.created_at,
            attempt=turn.attempt,
            started_at=turn.started_at,
            kind=turn.intent,
            agent=turn.agent,
            source=reply.source if reply else turn.source,
            is_sure=reply.is_sure if reply else turn.is_sure,
            has_citations=bool(reply and reply.citations),
            cause=self.cause,
            latency_ms=latency_ms,
            first_text_ms=self.first_text_ms,
            tools=[(tool["name"], tool["outcome"]) for tool in turn.tools],
            question_hash=_question_hash(turn, material) if is_compared else "",
            reused_from=source_turn_id(reply.origin) if reply else None,
        )
        record_turn(finished)


def _question_hash(turn: Turn, material: str) -> str:
    """A hash to compare answers by. Empty for a follow-up, whose answer should differ."""
    asked = canonical_form(turn.message)
    if turn.intent != Intent.QUESTION or turn.picture_count or not (asked and stands_alone(turn)):
        return ""
    is_simulated = turn.conversation.student.is_simulated
    return reuse_key(asked, reply_language(turn), material, is_simulated)


def canonical_form(text: str) -> str:
    """The canonical question, without greetings and thanks."""
    return canonical(standardise(text))


def stands_alone(turn: Turn) -> bool:
    """Whether the turn's question is its message, with nothing taken from an earlier turn."""
    return not turn.question or canonical_form(turn.question) == canonical_form(turn.message)
