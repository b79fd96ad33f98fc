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
from budgets.models import ToolOutcome

_AGENTS = ", ".join(Agent)


class LimitReached(Exception):
    """A call was refused, or the rounds are used up."""


def run_rounds(context: TurnContext, prompt: Prompt) -> Generator[Event, None, RoundOutput]:
    """Run rounds until the model answers. Raises `LimitReached` or `ModelUnavailable`."""
    for round in range(1, ROUNDS_PER_TURN + 1):
        call_context = context.measured_call_context() if round == 1 else context.call_context
        output = yield from run_round(context, call_context, prompt.messages, prompt.tools)
        if not output.calls:
            return output
        _answer_calls(context, prompt, output, round)
        yield context.details()
        if context.state.practice_question:
            return output
        if any(call.outcome is ToolOutcome.REFUSED for call in context.state.calls):
            break
    raise LimitReached


def _answer_calls(context: TurnContext, prompt: Prompt, output: RoundOutput, round: int) -> None:
    receiver = _receiver(context, output.calls) if prompt.handoffs < MOST_HANDOFFS else None
    replies = [_answer_call(context, prompt, call, receiver, round) for call in output.calls]
    if receiver:
        prompt.hand_over(receiver)
    else:
        prompt.add_round(Round(Message("assistant", output.text, output.calls), replies))


def _answer_call(
    context: TurnContext, prompt: Prompt, call: ToolCall, receiver: Agent | None, round: int
) -> ToolCallRecord | str:
    wanted = _wanted_agent(call)
    if wanted not in (None, context.state.agent, receiver):
        return "That is another agent's, and no further handover is possible."
    if call.name != HAND_OVER.name:
        return call_tool(context, call.name, call.arguments, round)
    if wanted is None:
        return f"Invalid arguments: `to` must be one of {_AGENTS}."
    prompt.offer_all()
    return "You now have all of your tools."


def _receiver(context: TurnContext, calls: Sequence[ToolCall]) -> Agent | None:
    """The agent to hand over to. Calling another agent's tool counts, which saves a round."""
    others = (
        agent for agent in map(_wanted_agent, calls) if agent not in (None, context.state.agent)
    )
    return next(others, None)


def _wanted_agent(call: ToolCall) -> Agent | None:
    if call.name != HAND_OVER.name:
        return TOOLS[call.name].agent if call.name in TOOLS and call.name != SEARCH else None
    try:
        return Agent(json.loads(call.arguments)["to"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
