"""What a turn has in hand while it is answered."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils import timezone

from assistant.core.agents import Agent
from assistant.core.events import Noted
from assistant.core.intents import Intent
from assistant.core.student import Asker
from assistant.searching import Found, Reading, read
from assistant.tools.registry import TOOLS, Result
from assistant.tools.step_log import Handover, note_call
from assistant.understand.intents.recognition import recognise
from assistant.ways import inner_intents, intent_of, way_of
from budgets.api import Occasion, ReplayGuard, Veil, context_window
from budgets.models import Outcome
from courses.api import Evidence, Quote
from memory.api import Item, Past, TurnRules, commit_step, load_state, past_of, previous_turn, steps
from memory.models import Turn

# Kept back from the turn's lease, for the reply without a model.
RESERVE_SECONDS = 3
MAX_ANSWER_TOKENS = 800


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
        # Those of them that the model was sent. A small context window may not hold all.
        self.sent: set[Quote] = set()
        self.handover: Handover | None = None
        # For `Turn.packed` and `Turn.packets`.
        self.packed: dict[str, Any] = {}
        self.packets: list[dict[str, Any]] = []
        # Whether the model was told anything that is this student's own.
        self.is_personal = False
        # What the model is to do, if not just to answer.
        self.task = ""
        # The model may add words of its own, which are then labelled.
        self.labels_own = False
        # The reply is to be shared, so the model is told nothing of the student's.
        self.is_for_everyone = False
        # What the model reads as the message.
        self.request = turn.message

    def part(self, message: str) -> "Work":
        """For a part of the message: with its own results, under the same rules and budgets."""
        part, turn = copy(self), copy(self.turn)
        part.rules, part.guard, part.asker = self.rules, self.guard, copy(self.asker)
        part.turn = part.asker.turn = turn
        turn.message, part.called, part.quotes = message, [], []
        vars(part).pop("reading", None)
        part.intent = turn.intent = recognise(message)
        part.way = way_of(part.intent)
        return part

    @cached_property
    def reading(self) -> Reading:
        return read(self.asker)

    @cached_property
    def material(self) -> str:
        """As it was when the turn first needed it."""
        return self.asker.material()

    @cached_property
    def rules(self) -> TurnRules:
        asker, message = self.asker, self.turn.message
        kinds = (each.for_rules for each in (self.intent, *inner_intents(message)))
        return TurnRules(asker.student, asker.course, message, *kinds)

    @cached_property
    def guard(self) -> ReplayGuard:
        return ReplayGuard(self.occasion)

    @cached_property
    def veil(self) -> Veil:
        return Veil.of(self.asker.student, self.asker.course)

    @cached_property
    def occasion(self) -> Occasion:
        return occasion_of(self.turn)

    @cached_property
    def past(self) -> Past:
        return past_of(self.turn)

    @cached_property
    def window(self) -> int:
        return context_window()

    @property
    def answer_tokens(self) -> int:
        return min(MAX_ANSWER_TOKENS, self.window // 4)

    @property
    def citable(self) -> list[Quote | None]:
        return [each if each in self.sent else None for each in self.quotes]

    def take_over(self) -> None:
        """A message that was routed to another agent than the active one is a handoff."""
        self.hand_over(self.agent, is_routed=True)

    def hand_over(self, receiver: Agent, is_routed: bool = False) -> None:
        turn, state = self.turn, load_state(self.turn.conversation)
        sender = Agent(state.agent or Agent.TUTOR) if is_routed else self.agent
        self.agent = receiver
        if sender is receiver:
            return
        # An agent that only passes this message on leaves nothing unfinished.
        left_at = next((e.number for e in self.past.exchanges), 0) if not self.handover else 0
        commit_step(turn.conversation, steps.Handoff(turn.number, sender, receiver, left_at))
        self.handover = Handover(sender, is_routed, state)

    def note_packed(self, memory: Sequence[Item], context_tokens: int) -> None:
        self.packed = {
            "ratio": self.asker.ratio,
            "tokens_before": self._uncompacted_tokens(),
            "tokens_after": context_tokens,
            "items": [{"part": e.part, "turn": e.turn, "text": e.text} for e in memory],
        }

    def _uncompacted_tokens(self) -> int:
        whole = self.searches[0].evidence.tokens_before if self.searches else 0
        return whole + self.turn.transcript_tokens

    def measured_occasion(self) -> Occasion:
        """With the size of the context, before and after compaction."""
        return replace(
            self.occasion,
            context_tokens_before=self._uncompacted_tokens(),
            context_tokens_after=self.packed.get("tokens_after", 0),
        )

    def seconds_left(self) -> float:
        return (self.turn.lease_until - timezone.now()).total_seconds() - RESERVE_SECONDS

    def take(self, called: Called) -> None:
        note_call(self.turn, called.tool, called.outcome, called.result)
        self.hold(called)

    def hold(self, called: Called) -> None:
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
                "rules": self.rules.decisions(),
                "question": first.question if first else "",
                "topic": first.topic if first else "",
                "evidence": [{"lesson": q.lesson_key, "text": q.text} for q in self.quotes],
                "tools": [{"name": each.tool, "outcome": each.outcome} for each in self.called],
                "reranking": self.searches[0].evidence.reranking if self.searches else "",
                "packed": self.packed,
                "packets": self.packets,
            }
        )


def occasion_of(turn: Turn) -> Occasion:
    conversation = turn.conversation
    return Occasion.of(conversation.student, conversation.course_id, conversation.pk, turn.pk)
