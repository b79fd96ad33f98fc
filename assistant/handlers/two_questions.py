"""Two questions in one message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.llm.instructions import prompt_text
from assistant.replies.markdown import paragraphs, plain
from assistant.replies.quotes import joined
from assistant.tools.registry import TOOLS
from courses.search.results import Evidence, reading_order
from memory.api import Reply, Source


@dataclass(frozen=True)
class Part:
    context: TurnContext
    message: Message
    plan: Plan


def answer_both(context: TurnContext, parts: Sequence[Part]) -> Plan:
    """One model call answers both, unless either must be answered without one."""
    for part in parts:
        for called in part.context.state.called:
            context.state.hold(called, TOOLS[called.tool].is_shared)

    def without_model(_best: Evidence) -> Reply:
        replies = [part.plan.without_model(part.plan.evidence) for part in parts]
        if replies[0].text == replies[1].text:
            return replies[0]
        titled = (
            replace(reply, text=paragraphs(f"**{plain(part.message.text)}**", reply.text))
            for part, reply in zip(parts, replies, strict=True)
        )
        sources = {each.source for each in replies}
        # With the student's own words as its headings, the whole is nothing that staff verified.
        is_alike = len(sources) == 1 and Source.VERIFIED not in sources
        source = sources.pop() if is_alike else Source.EXTRACT
        return replace(joined(*titled), source=source, origin="")

    plans = [part.plan for part in parts]
    found = [plan.evidence for plan in plans]
    evidence = replace(
        max(found, key=lambda each: each.coverage),
        quotes=reading_order(quote for each in found for quote in each.quotes),
        brief=reading_order(quote for each in found for quote in each.brief),
        tokens_before=sum(each.tokens_before for each in found),
    )
    return Plan(
        evidence,
        without_model,
        uses_model=all(plan.uses_model for plan in plans),
        task=prompt_text("both"),
        notes=paragraphs(*(plan.notes for plan in plans)),
        tools=tuple(tool for plan in plans for tool in plan.tools),
    )
