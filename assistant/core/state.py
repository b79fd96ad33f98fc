"""The calls, evidence and handoffs that a turn gathers: the only part of it that changes."""

from dataclasses import dataclass, field
from typing import Any

from assistant.core.agents import Agent
from assistant.core.results import ToolCallRecord, ToolOutput
from budgets.models import ToolOutcome
from courses.search.results import Evidence, Quote
from memory.api import WorkingState


@dataclass(frozen=True)
class Handoff:
    sender: Agent
    # The message was routed without a model call.
    is_routed: bool
    # As the sender left it.
    state: WorkingState


@dataclass
class RunState:
    agent: Agent = Agent.TUTOR
    calls: list[ToolCallRecord] = field(default_factory=list)
    # What the plan gives the model beside the results of those calls.
    provided: list[ToolOutput] = field(default_factory=list)
    # The evidence of the whole turn. A piece's number is its place here, from 1.
    quotes: list[Quote] = field(default_factory=list)
    # Those of them that the model was sent. A small context window may not hold all.
    sent: set[Quote] = field(default_factory=set)
    handover: Handoff | None = None
    # For `Turn.packed` and `Turn.packets`.
    packed: dict[str, Any] = field(default_factory=dict)
    packets: list[dict[str, Any]] = field(default_factory=list)
    # Whether the model was told anything that is this student's own.
    is_personal: bool = False
    # Whether the student plainly asked for a record, an action or a contact.
    is_errand: bool = False

    def add_call(self, call: ToolCallRecord, is_shared: bool = True) -> None:
        self.calls.append(call)
        if call.result:
            self._add(call.result.quotes)
            self.is_personal |= not is_shared

    def add_result(self, result: ToolOutput) -> None:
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

    def switch_agent(self, receiver: Agent, handover: Handoff | None) -> None:
        self.agent, self.handover = receiver, handover or self.handover

    @property
    def results(self) -> list[ToolOutput]:
        return [*self.provided, *(call.result for call in self.calls if call.result)]

    @property
    def searches(self) -> list[Evidence]:
        return [result.evidence for result in self.results if result.evidence]

    @property
    def evidence(self) -> Evidence:
        """The evidence of the surest search. In a tie the later wins, since it was reworded."""
        return max(reversed(self.searches), key=lambda search: search.coverage, default=Evidence())

    @property
    def text_result(self) -> ToolOutput | None:
        """The newest tool result that has text, other than a sum."""
        results = (call.result for call in reversed(self.calls) if not call.working)
        return next((result for result in results if result and result.text), None)

    @property
    def workings(self) -> list[str]:
        return [call.working for call in self.calls if call.working]

    @property
    def practice_question(self) -> ToolOutput | None:
        asked = (call.result for call in reversed(self.calls) if call.tool == "practice_question")
        return next(filter(None, asked), None)

    @property
    def citable(self) -> list[Quote | None]:
        return [quote if quote in self.sent else None for quote in self.quotes]

    @property
    def failed_tools(self) -> list[str]:
        return [
            c.tool for c in self.calls if c.outcome not in (ToolOutcome.RAN, ToolOutcome.CACHED)
        ]

    def has_called(self, tool: str) -> bool:
        return any(call.tool == tool for call in self.calls)

    def _add(self, quotes: tuple[Quote, ...]) -> None:
        self.quotes += [quote for quote in dict.fromkeys(quotes) if quote not in self.quotes]
