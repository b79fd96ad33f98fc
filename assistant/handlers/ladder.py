"""The fallback ladder: the first rung that works answers."""

from contextlib import suppress

from assistant.answers.reuse import Reuse
from assistant.answers.templates import template_reply
from assistant.core.context import TurnContext
from assistant.core.events import Done, Events
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.results import ToolOutput
from assistant.llm.checks import finish_reply
from assistant.llm.model_round import run_round
from assistant.llm.prompt import Prompt
from assistant.tools.calls import look_up
from budgets.api import ModelUnavailable


def fall_back(
    context: TurnContext, message: Message, plan: Plan, reuse: Reuse, prompt: Prompt | None = None
) -> Events:
    """Try reuse, a template, a closing round (if `prompt` is given), then the plan's own reply."""
    state = context.state
    # Nothing is paid for it, so the evidence is not held to the compaction ratio.
    state.add_result(ToolOutput(quotes=plan.evidence.quotes, evidence=plan.evidence))
    if plan.needs_tool and not state.text_result:
        look_up(context, plan.tools[0])
    yield context.details()
    reply = yield from reuse.find(since=context.turn.started_at)
    if reply is None and (reply := template_reply(context)):
        yield context.details()
    if reply is None and prompt:
        with suppress(ModelUnavailable):  # the gateway has recorded why
            output = yield from run_round(context, context.call_context, prompt.closing_messages())
            if not output.calls:
                yield Done(finish_reply(context, message, plan, output.text))
                return
    if reply is None:
        with context.asker.localised():
            reply = plan.without_model(state.evidence)
        state.add_result(ToolOutput(quotes=tuple(citation.quote for citation in reply.citations)))
        yield context.details()
    yield Done(reply, context.measured_call_context())
