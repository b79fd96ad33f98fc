"""The tool loop. It ends with an answer, or at a limit."""

import json
from collections.abc import Generator, Sequence

from assistant.core.agents import HAND_OVER, MOST_HANDOFFS, Agent
from assistant.core.context import TurnContext
from assistant.core.events import Event
from assistant.core.results import ToolCallRecord
from assistant.llm.model_round import RoundOutput, run_round
from assistant.llm.prompt import Prompt, Round
from assistant.tools.calls import call_tool
from assistant.tools.registry import SEARCH, TOOLS
from budgets.api import ROUNDS_PER_TURN, Message, ToolCall
from budgets.models import Outcome

_AGENTS = ", ".join(Agent)


class LimitReached(Exception):
    """A call was refused, or the rounds are used up."""


def run_rounds(context: TurnContext, prompt: Prompt) -> Generator[Event, None, RoundOutput]:
    """Raises `LimitReached` or `ModelUnavailable`."""
    for round in range(1, ROUNDS_PER_TURN + 1):
        occasion = context.measured_occasion() if round == 1 else context.occasion
        written = yield from run_round(context, occasion, prompt.messages, prompt.tools)
        if not written.calls:
            return written
        _answer_calls(context, prompt, written, round)
        yield context.noted()
        if context.state.practice_question:
            return written
        if any(each.outcome is Outcome.REFUSED for each in context.state.called):
            break
    raise LimitReached


def _answer_calls(context: TurnContext, prompt: Prompt, written: RoundOutput, round: int) -> None:
    receiver = _receiver(context, written.calls) if prompt.handoffs < MOST_HANDOFFS else None
    replies = [_answer(context, prompt, each, receiver, round) for each in written.calls]
    if receiver:
        prompt.hand_over(receiver)
    else:
        prompt.add_round(Round(Message("assistant", written.text, written.calls), replies))


def _answer(
    context: TurnContext, prompt: Prompt, call: ToolCall, receiver: Agent | None, round: int
) -> ToolCallRecord | str:
    wanted = _wanted(call)
    if wanted not in (None, context.state.agent, receiver):
        return "That is another agent's, and no further handover is possible."
    if call.name != HAND_OVER.name:
        return call_tool(context, call.name, call.arguments, round)
    if wanted is None:
        return f"Invalid arguments: `to` must be one of {_AGENTS}."
    prompt.offer_all()
    return "You now have all of your tools."


def _receiver(context: TurnContext, calls: Sequence[ToolCall]) -> Agent | None:
    """Calling another agent's tool hands over too, which saves a round."""
    return next(
        (each for each in map(_wanted, calls) if each not in (None, context.state.agent)), None
    )


def _wanted(call: ToolCall) -> Agent | None:
    if call.name != HAND_OVER.name:
        return TOOLS[call.name].agent if call.name in TOOLS and call.name != SEARCH else None
    try:
        return Agent(json.loads(call.arguments)["to"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
