"""What a turn has in hand. Nothing else in a turn changes."""

from dataclasses import dataclass, field
from typing import Any

from assistant.core.agents import Agent
from assistant.core.results import Result, ToolCallRecord
from budgets.models import Outcome
from courses.search.results import Evidence, Quote
from memory.api import State


@dataclass(frozen=True)
class Handover:
    sender: Agent
    # The message was routed without a model call.
    is_routed: bool
    # As the sender left it.
    state: State


@dataclass
class RunState:
    agent: Agent = Agent.TUTOR
    called: list[ToolCallRecord] = field(default_factory=list)
    # What the plan gives the model beside the results of those calls.
    provided: list[Result] = field(default_factory=list)
    # The evidence of the whole turn. A piece's number is its place here, from 1.
    quotes: list[Quote] = field(default_factory=list)
    # Those of them that the model was sent. A small context window may not hold all.
    sent: set[Quote] = field(default_factory=set)
    handover: Handover | None = None
    # For `Turn.packed` and `Turn.packets`.
    packed: dict[str, Any] = field(default_factory=dict)
    packets: list[dict[str, Any]] = field(default_factory=list)
    # Whether the model was told anything that is this student's own.
    is_personal: bool = False
    # Whether the student plainly asked for a record, an action or a contact.
    is_errand: bool = False

    def hold(self, called: ToolCallRecord, is_shared: bool = True) -> None:
        self.called.append(called)
        if called.result:
            self._add(called.result.quotes)
            self.is_personal |= not is_shared

    def provide(self, result: Result) -> None:
        self.provided.append(result)
        self._add(result.quotes)
        self.is_personal |= bool(result.text)

    def note_errand(self, is_errand: bool) -> None:
        self.is_errand = is_errand

    def note_sent(self, quotes: set[Quote], is_personal: bool) -> None:
        self.sent |= quotes
        self.is_personal |= is_personal

    def note_packed(self, packed: dict[str, Any]) -> None:
        self.packed = packed

    def note_packet(self, packet: dict[str, Any]) -> None:
        self.packets.append(packet)

    def pass_to(self, receiver: Agent, handover: Handover | None) -> None:
        self.agent, self.handover = receiver, handover or self.handover

    @property
    def results(self) -> list[Result]:
        return [*self.provided, *(each.result for each in self.called if each.result)]

    @property
    def searches(self) -> list[Evidence]:
        return [each.evidence for each in self.results if each.evidence]

    @property
    def evidence(self) -> Evidence:
        """Of the surest search. Of two that are as sure, the later, which was reworded."""
        return max(reversed(self.searches), key=lambda each: each.coverage, default=Evidence())

    @property
    def told(self) -> Result | None:
        """The newest result of a tool that is an answer in plain words."""
        return next((e.result for e in reversed(self.called) if e.result and e.result.text), None)

    @property
    def practice_question(self) -> Result | None:
        asked = (e.result for e in reversed(self.called) if e.tool == "practice_question")
        return next(filter(None, asked), None)

    @property
    def citable(self) -> list[Quote | None]:
        return [each if each in self.sent else None for each in self.quotes]

    @property
    def troubled_tools(self) -> list[str]:
        return [e.tool for e in self.called if e.outcome not in (Outcome.RAN, Outcome.CACHED)]

    def has_called(self, tool: str) -> bool:
        return any(each.tool == tool for each in self.called)

    def _add(self, quotes: tuple[Quote, ...]) -> None:
        self.quotes += [each for each in dict.fromkeys(quotes) if each not in self.quotes]
