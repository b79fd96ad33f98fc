"""What the model is sent. The unchanging part comes first, for providers' prefix caches."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.utils import timezone

from assistant.core.agents import HAND_OVER, MOST_HANDOFFS, Agent
from assistant.core.context import TurnContext
from assistant.core.message import Message as StudentMessage
from assistant.core.plan import Plan
from assistant.core.results import ToolCallRecord, ToolOutput
from assistant.llm.handoff import hand_over
from assistant.llm.history import PromptMemory, has_personal_items
from assistant.llm.instructions import system_prompt
from assistant.llm.pictures import picture_note
from assistant.llm.tool_results import ResultRenderer
from assistant.tools.registry import SEARCH, TOOLS, tools_of
from budgets.api import Message, ToolSpec
from budgets.models import ToolOutcome
from common.times import when
from memory.api import Item, Part, allocate, shorten, tokens_of
from text.tokens import estimate_tokens

# For what a server adds to a message, a call or a schema, and to the whole prompt.
FRAME_TOKENS = 8
MARGIN_TOKENS = 64

_NOTHING_NEW = "Nothing new: you have this result above. Answer from it."
_NO_ROOM = "There is no room for this result. Answer from what you have."
_CLOSING = "No more tools can be called. Answer now from what you have."
_FAILURES = {
    ToolOutcome.REFUSED: "Refused: this tool was called too often.",
    ToolOutcome.TIMED_OUT: "The tool took too long.",
    ToolOutcome.FAILED: "The tool failed.",
}


class _Use(Enum):
    MESSAGE = auto()
    MEMORY = auto()
    IN_HAND = auto()
    ROUNDS = auto()


# Of a context window that can't hold everything.
_SHARES = {_Use.MESSAGE: 30, _Use.MEMORY: 15, _Use.IN_HAND: 25, _Use.ROUNDS: 30}


@dataclass(frozen=True)
class Round:
    """The model's calls, and what came of each. They are kept, or dropped, together."""

    asked: Message
    replies: Sequence[ToolCallRecord | str]


@dataclass(frozen=True)
class _Frame:
    """What stays the same through one agent's rounds."""

    instructions: str
    task: str
    prompt_memory: PromptMemory


class Prompt:
    """The messages of a turn's rounds so far."""

    def __init__(self, context: TurnContext, message: StudentMessage, plan: Plan) -> None:
        self._context, self._message, self._plan = context, message, plan
        self._offered = plan.tools
        self.handoffs = 0
        self._begin()

    @property
    def tools(self) -> list[ToolSpec]:
        may_hand_over = self.handoffs < MOST_HANDOFFS
        allowed = filter(self._context.rules.allows, dict.fromkeys([SEARCH, *self._offered]))
        return [*(TOOLS[name].spec for name in allowed), *[HAND_OVER] * may_hand_over]

    def closing_messages(self) -> list[Message]:
        return [*self.messages, Message("user", _CLOSING)]

    def offer_all(self) -> None:
        self._offered = tools_of(self._context.state.agent)

    def hand_over(self, agent: Agent) -> None:
        """Switch agent. The receiver starts from a packet, and not from the rounds so far."""
        hand_over(self._context, agent)
        self.handoffs += 1
        self.offer_all()
        self._begin()

    def add_round(self, round: Round) -> None:
        self._rounds.append(round)
        self._lay_out()

    def _begin(self) -> None:
        context = self._context
        self._rounds: list[Round] = []
        memory = PromptMemory(context, self._message, self._plan)
        system = system_prompt(context.state.agent, context.asker)
        self._frame = _Frame(system, self._plan.task, memory)
        layout = self._lay_out()
        memory.record_packet(layout.memory, layout.handed)
        if not self.handoffs:
            context.state.note_packed(_packing_record(context, layout))

    def _lay_out(self) -> "_Layout":
        context = self._context
        room = context.window - context.answer_tokens - MARGIN_TOKENS - _schema_tokens(self.tools)
        room -= _tokens([Message("user", _CLOSING)])
        layout = self._layout_with(sys.maxsize)
        if _tokens(layout.messages) > room:
            layout = self._fit_to(room)
        self.messages = layout.messages
        is_personal = has_personal_items(layout.memory) or context.state.agent is not Agent.TUTOR
        context.state.note_sent(layout.shown.quotes, is_personal)
        return layout

    def _fit_to(self, room: int) -> "_Layout":
        """Lay the prompt out in `room`. A dropped round's results join those in hand."""
        self._rounds = self._rounds[-1:]
        if _tokens(self._layout_with(0).messages) > room * 2 // 3:
            self._rounds = []
        left = room - _tokens(self._layout_with(0).messages)
        allowed = allocate(left, self._layout_with(sys.maxsize).used, _SHARES)
        # A result that was to be pointed to may now have to be shown, in what is left over.
        allowed[_Use.ROUNDS] += max(left - sum(allowed.values()), 0)
        return _Layout(self._context, self._frame, self._rounds, allowed)

    def _layout_with(self, tokens: int) -> "_Layout":
        return _Layout(self._context, self._frame, self._rounds, dict.fromkeys(_Use, tokens))


class _Layout:
    """The whole prompt, written afresh so that a pointer never points to something dropped."""

    def __init__(
        self,
        context: TurnContext,
        frame: _Frame,
        rounds: Sequence[Round],
        allowed: Mapping[_Use, int],
    ) -> None:
        self._context, self._allowed = context, allowed
        self.used = dict.fromkeys(_Use, 0)
        self.shown = ResultRenderer(context)
        in_rounds = [reply for round in rounds for reply in round.replies]
        in_hand = [c for c in context.state.calls if not any(c is reply for reply in in_rounds)]
        parts = self._memory_parts(frame.prompt_memory, in_hand)
        if context.state.agent is not Agent.TUTOR:
            parts.append(f"It is now {when(timezone.now(), context.asker.zone)}.")
        parts.append(frame.task)
        message = shorten(context.turn.message, self._left(_Use.MESSAGE))
        parts.append(f"Student's message:\n{self._count(_Use.MESSAGE, message)}")
        if note := picture_note(context):
            parts.append(self._count(_Use.MESSAGE, shorten(note, self._left(_Use.MESSAGE))))
        self.messages = [
            Message("system", frame.instructions),
            Message("user", "\n\n".join(filter(None, parts))),
            *(message for round in rounds for message in self._round(round, round is rounds[-1])),
        ]

    def _memory_parts(
        self, prompt_memory: PromptMemory, in_hand: Sequence[ToolCallRecord]
    ) -> list[str]:
        """Render memory, then the agent's own results. Another agent's go in the packet."""
        context, results = self._context, list(self._context.state.provided)
        handed: dict[Item, ToolOutput] = {}
        for call in in_hand:
            if (result := call.result) is None:
                continue
            if call.tool in (SEARCH, *tools_of(context.state.agent)) or not prompt_memory.handover:
                results.append(result)
            else:
                handed[Item(Part.RESULT, ResultRenderer(context).show(result, sys.maxsize))] = (
                    result
                )
        self.handed = list(reversed(handed))
        self.memory = prompt_memory.pack(self._left(_Use.MEMORY), self.handed)
        for item in handed.keys() & self.memory:
            self.shown.add(handed[item])
        # As the packer counts it, so that this much room is enough to pack the same again.
        text = self._count(_Use.MEMORY, prompt_memory.text_of(self.memory), len(self.memory) + 1)
        return [text, *(self._result(_Use.IN_HAND, result) for result in results)]

    def _round(self, round: Round, is_newest: bool) -> list[Message]:
        pairs = zip(round.asked.tool_calls, round.replies, strict=True)
        replies = (Message("tool", self._reply(r, is_newest), tool_call_id=c.id) for c, r in pairs)
        return [round.asked, *replies]

    def _reply(self, reply: ToolCallRecord | str, is_newest: bool) -> str:
        if isinstance(reply, str):
            return reply
        if reply.result is None:
            # The model hears once what was wrong, to mend it. After that it would only mislead.
            return (is_newest and reply.complaint) or _FAILURES[reply.outcome]
        text = self._result(_Use.ROUNDS, reply.result)
        return text or (_NOTHING_NEW if self.shown.holds(reply.result) else _NO_ROOM)

    def _result(self, use: _Use, result: ToolOutput) -> str:
        return self._count(use, self.shown.show(result, self._left(use)))

    def _left(self, use: _Use) -> int:
        """The tokens left for a use, less one for the gap after a text."""
        return max(self._allowed[use] - self.used[use] - 1, 0)

    def _count(self, use: _Use, text: str, rounding: int = 0) -> str:
        self.used[use] += estimate_tokens(text) + 1 + rounding if text else 0
        return text


def _packing_record(context: TurnContext, layout: _Layout) -> dict[str, Any]:
    evidence = sum(estimate_tokens(quote.text) for quote in layout.shown.quotes)
    return {
        "ratio": context.asker.ratio,
        "tokens_before": context.uncompacted_tokens(),
        "tokens_after": tokens_of(layout.memory) + evidence,
        "items": [{"part": i.part, "turn": i.turn, "text": i.text} for i in layout.memory],
    }


def _tokens(messages: Sequence[Message]) -> int:
    calls = [call.name + call.arguments for message in messages for call in message.tool_calls]
    texts = [*(message.content for message in messages), *calls]
    return sum(estimate_tokens(text) + FRAME_TOKENS for text in texts)


def _schema_tokens(tools: Iterable[ToolSpec]) -> int:
    return sum(estimate_tokens(json.dumps(vars(tool))) + FRAME_TOKENS for tool in tools)
