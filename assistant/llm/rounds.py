"""The tool loop. It ends with an answer, or at a limit."""

import json
from collections.abc import Generator, Sequence

from assistant.core.agents import HAND_OVER, MOST_HANDOFFS, Agent
from assistant.core.events import Event
from assistant.llm.model_round import Written, write
from assistant.llm.prompt import Prompt, Round
from assistant.tools.calls import call_tool
from assistant.tools.registry import TOOLS
from assistant.work import Called, Work
from budgets.api import ROUNDS_PER_TURN, Message, ToolCall
from budgets.models import Outcome

_AGENTS = ", ".join(Agent)


class LimitReached(Exception):
    """A call was refused, or the rounds are used up."""


def run_rounds(work: Work, prompt: Prompt) -> Generator[Event, None, Written]:
    """Raises `LimitReached` or `ModelUnavailable`."""
    for round in range(1, ROUNDS_PER_TURN + 1):
        occasion = work.measured_occasion() if round == 1 else work.occasion
        written = yield from write(work, occasion, prompt.messages, prompt.tools)
        if not written.calls:
            return written
        _answer_calls(work, prompt, written, round)
        yield work.noted()
        if any(each.outcome is Outcome.REFUSED for each in work.called):
            break
    raise LimitReached


def _answer_calls(work: Work, prompt: Prompt, written: Written, round: int) -> None:
    receiver = _receiver(work, written.calls) if prompt.handoffs < MOST_HANDOFFS else None
    replies = [_answer(work, prompt, each, receiver, round) for each in written.calls]
    if receiver:
        prompt.hand_over(receiver)
    else:
        prompt.add_round(Round(Message("assistant", written.text, written.calls), replies))


def _answer(
    work: Work, prompt: Prompt, call: ToolCall, receiver: Agent | None, round: int
) -> Called | str:
    wanted = _wanted(call)
    if wanted not in (None, work.agent, receiver):
        return "That is another agent's, and no further handover is possible."
    if call.name != HAND_OVER.name:
        return call_tool(work, call.name, call.arguments, round)
    if wanted is None:
        return f"Invalid arguments: `to` must be one of {_AGENTS}."
    prompt.offer_all()
    return "You now have all of your tools."


def _receiver(work: Work, calls: Sequence[ToolCall]) -> Agent | None:
    """Calling another agent's tool hands over too, which saves a round."""
    return next((each for each in map(_wanted, calls) if each not in (None, work.agent)), None)


def _wanted(call: ToolCall) -> Agent | None:
    if call.name != HAND_OVER.name:
        return TOOLS[call.name].agent if call.name in TOOLS else None
    try:
        return Agent(json.loads(call.arguments)["to"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
