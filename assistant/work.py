"""What a turn has in hand while it is answered."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils import timezone

from assistant.asker import Asker
from assistant.events import Noted
from assistant.intents import Intent
from assistant.searching import Found, Reading, read
from assistant.tools.registry import TOOLS, Result
from assistant.ways import intent_of, way_of
from budgets.api import Occasion, ReplayGuard, Veil
from budgets.models import Outcome
from courses.api import Evidence, Quote
from memory.api import previous_turn, transcript_tokens
from memory.models import Turn

# Kept back from the turn's lease, for the reply without a model.
RESERVE_SECONDS = 3


@dataclass(frozen=True)
class Called:
    tool: str
    outcome: Outcome
    result: Result | None = None
    # Why its arguments were not taken.
    complaint: str = ""


class Work:
    def __init__(self, turn: Turn) -> None:
        self.turn, self.asker = turn, Asker(turn)
        self.previous = previous_turn(turn)
        self.intent: Intent = intent_of(turn, self.previous)
        self.way = way_of(self.intent)
        self.agent = self.way.agent
        self.called: list[Called] = []
        # The evidence of the whole turn. A piece's number is its place here, from 1.
        self.quotes: list[Quote] = []
        self.context_tokens = 0
        # Whether the model was told anything that is this student's own.
        self.is_personal = False

    @cached_property
    def reading(self) -> Reading:
        return read(self.turn)

    @cached_property
    def guard(self) -> ReplayGuard:
        return ReplayGuard(self.occasion)

    @cached_property
    def veil(self) -> Veil:
        return Veil.of(self.asker.student, self.asker.course)

    @cached_property
    def occasion(self) -> Occasion:
        return occasion_of(self.turn)

    def measured_occasion(self) -> Occasion:
        """With the size of the context, before and after compaction."""
        whole = self.searches[0].evidence.tokens_before if self.searches else 0
        return replace(
            self.occasion,
            context_tokens_before=whole + transcript_tokens(self.turn),
            context_tokens_after=self.context_tokens,
        )

    def seconds_left(self) -> float:
        return (self.turn.lease_until - timezone.now()).total_seconds() - RESERVE_SECONDS

    def take(self, called: Called) -> None:
        self.called.append(called)
        if called.result:
            self.quotes += [each for each in called.result.quotes if each not in self.quotes]
            self.is_personal |= not TOOLS[called.tool].is_shared

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self.called if each.result]

    @property
    def searches(self) -> list[Found]:
        return [each.found for each in self.results if each.found]

    @property
    def evidence(self) -> Evidence:
        """Of the first search that the course covers, or else of the first."""
        found = [each.evidence for each in self.searches]
        return next((each for each in found if each.is_covered), next(iter(found), Evidence()))

    @property
    def told(self) -> Result | None:
        """The newest result that is an answer in plain words."""
        return next((each for each in reversed(self.results) if each.text), None)

    @property
    def troubled_tools(self) -> list[str]:
        return [e.tool for e in self.called if e.outcome not in (Outcome.RAN, Outcome.CACHED)]

    def noted(self) -> Noted:
        first = self.searches[0] if self.searches and not self.way.lookup else None
        return Noted(
            {
                "intent": self.intent,
                "agent": self.agent,
                "question": first.question if first else "",
                "topic": first.topic if first else "",
                "evidence": [{"lesson": q.lesson_key, "text": q.text} for q in self.quotes],
                "tools": [{"name": each.tool, "outcome": each.outcome} for each in self.called],
            }
        )


def occasion_of(turn: Turn) -> Occasion:
    conversation = turn.conversation
    payer = None if conversation.student.is_preview else conversation.student_id
    return Occasion(conversation.course_id, conversation.pk, turn.pk, payer)
