"""What the model is sent. The unchanging part comes first, for providers' prefix caches."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from django.utils import timezone
from django.utils.text import Truncator

from assistant.agents import HAND_OVER, MOST_HANDOFFS, Agent
from assistant.citations import outside_code, without_marks
from assistant.tools.registry import TOOLS, Result
from assistant.work import Called, Work
from budgets.api import Message, ToolSpec, context_window
from budgets.models import Outcome, Purpose
from courses.api import Kind, Quote, estimate_tokens, when

NOT_COVERED = "NOT_COVERED"
MAX_ANSWER_TOKENS = 800
EARLIER_MESSAGE_CHARACTERS = 600
EARLIER_REPLY_CHARACTERS = 1500

_WEAK = "The search found only weak evidence. Unless it clearly answers, reply NOT_COVERED."
_NOTHING_NEW = "Nothing new: you have this result above. Answer from it."
_CLOSING = "No more tools can be called. Answer now from what you have."
_SETBACKS = {
    Outcome.REFUSED: "Refused: this tool was called too often.",
    Outcome.TIMED_OUT: "The tool took too long.",
    Outcome.FAILED: "The tool failed.",
}


class Prompt:
    """The messages of a turn's rounds so far."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._offered = work.way.tools
        self.handoffs = 0
        self._begin()

    @property
    def messages(self) -> list[Message]:
        return [*self._opening, *(message for each in self._rounds for message in each)]

    @property
    def tools(self) -> list[ToolSpec]:
        may_hand_over = self.handoffs < MOST_HANDOFFS
        return [*(TOOLS[name].spec for name in self._offered), *[HAND_OVER] * may_hand_over]

    def closing_messages(self) -> list[Message]:
        return [*self.messages, Message("user", _CLOSING)]

    def offer_all(self) -> None:
        self._offered = self._work.agent.tools

    def hand_over(self, agent: Agent) -> None:
        """The receiver starts from what is in hand, and not from the rounds that found it."""
        self._work.agent = agent
        self.handoffs += 1
        self.offer_all()
        self._begin()

    def add_round(self, messages: Sequence[Message]) -> None:
        """A call and its results are added, and dropped for want of room, together."""
        self._rounds.append(messages)
        room = context_window(Purpose.ANSWER) - MAX_ANSWER_TOKENS - _schema_tokens(self.tools)
        while len(self._rounds) > 1 and _tokens(self.messages) > room:
            del self._rounds[0]
            self._shown = set(self._in_opening)

    def report(self, called: Called) -> str:
        """What the model is told of a call. What it has been shown already is only pointed to."""
        if called.result is None:
            return called.complaint or _SETBACKS[called.outcome]
        return self._unshown(called.result) or _NOTHING_NEW

    def _begin(self) -> None:
        work = self._work
        self._shown: set[Quote | str] = set()
        self._rounds: list[Sequence[Message]] = []
        earlier = history(work)
        parts = [self._unshown(each) for each in work.results]
        if work.agent is not Agent.TUTOR:
            parts.append(f"It is now {when(timezone.now(), work.asker.zone)}.")
        parts.append(f"Student's message:\n{work.turn.message}")
        self._in_opening = frozenset(self._shown)
        self._opening = [
            Message("system", work.agent.instructions),
            *earlier,
            Message("user", "\n\n".join(filter(None, parts))),
        ]
        work.is_personal |= bool(earlier) or work.agent is not Agent.TUTOR
        work.context_tokens = _tokens(earlier) + sum(estimate_tokens(q.text) for q in work.quotes)

    def _unshown(self, result: Result) -> str:
        work, parts = self._work, []
        if new := [each for each in result.quotes if each not in self._shown]:
            parts.append(f"Evidence:\n{evidence_block((work.quotes.index(q) + 1, q) for q in new)}")
        elif result.found and not result.quotes:
            parts.append("Evidence: (none)")
        if parts and result.found and not result.found.evidence.is_covered:
            parts.append(_WEAK)
        if result.text and result.text not in self._shown:
            parts.append(f"Result: {quoted(work.veil.hide(result.text))}")
        self._shown |= {*result.quotes, result.text}
        return "\n\n".join(parts)


def history(work: Work) -> list[Message]:
    """Only the exchange before this one, so that turn 200 costs what turn 2 costs."""
    if not (earlier := work.previous) or not earlier.answer or not earlier.intent:
        return []
    asked = Truncator(earlier.message).chars(EARLIER_MESSAGE_CHARACTERS)
    replied = work.veil.hide(without_marks(earlier.answer))
    return [
        Message("user", asked),
        Message("assistant", Truncator(replied).chars(EARLIER_REPLY_CHARACTERS)),
    ]


def evidence_block(numbered: Iterable[tuple[int, Quote]]) -> str:
    """Each piece is a JSON string on its own line, so no lesson can pose as part of the prompt."""
    lines = []
    for headings, section in groupby(numbered, lambda pair: pair[1].headings):
        lines.append(f"From {quoted(' > '.join(headings))}:")
        lines += [f"[{n}] {_piece(quote)}" for n, quote in section]
    return "\n".join(lines)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _piece(quote: Quote) -> str:
    if quote.kind in (Kind.CODE, Kind.FORMULA):
        return f"{quote.kind}: {quoted(quote.text)}"
    # A lesson's own footnote marks would be taken for evidence numbers.
    return quoted(outside_code(quote.text, lambda prose: re.sub(r"(?<!\w)\[\d+\]", "", prose)))


def _tokens(messages: Iterable[Message]) -> int:
    texts = (t for m in messages for t in (m.content, *(c.arguments for c in m.tool_calls)))
    return sum(map(estimate_tokens, texts))


def _schema_tokens(tools: Iterable[ToolSpec]) -> int:
    return sum(estimate_tokens(json.dumps(vars(each))) for each in tools)
