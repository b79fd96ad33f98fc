"""Answer two questions in one message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.llm.instructions import prompt_text
from assistant.replies.markdown import paragraphs, plain
from assistant.replies.quotes import join_replies
from assistant.tools.registry import TOOLS
from courses.search.results import Evidence, reading_order
from memory.api import Reply, Source


@dataclass(frozen=True)
class Part:
    context: TurnContext
    message: Message
    plan: Plan


def answer_both(context: TurnContext, parts: Sequence[Part]) -> Plan:
    """Merge the parts' plans. One model call answers both, unless either must go without."""
    for part in parts:
        for call in part.context.state.calls:
            context.state.add_call(call, TOOLS[call.tool].is_shared)

    def without_model(_best: Evidence) -> Reply:
        replies = [part.plan.without_model(part.plan.evidence) for part in parts]
        if replies[0].text == replies[1].text:
            return replies[0]
        titled = (
            replace(reply, text=paragraphs(f"**{plain(part.message.text)}**", reply.text))
            for part, reply in zip(parts, replies, strict=True)
        )
        sources = {reply.source for reply in replies}
        # With the student's own words as its headings, the whole is nothing that staff verified.
        is_alike = len(sources) == 1 and Source.VERIFIED not in sources
        source = sources.pop() if is_alike else Source.EXTRACT
        return replace(join_replies(*titled), source=source, origin="")

    plans = [part.plan for part in parts]
    found = [plan.evidence for plan in plans]
    evidence = replace(
        max(found, key=lambda search: search.coverage),
        quotes=reading_order(quote for search in found for quote in search.quotes),
        brief=reading_order(quote for search in found for quote in search.brief),
        tokens_before=sum(search.tokens_before for search in found),
    )
    return Plan(
        evidence,
        without_model,
        uses_model=all(plan.uses_model for plan in plans),
        task=prompt_text("both"),
        notes=paragraphs(*(plan.notes for plan in plans)),
        tools=tuple(tool for plan in plans for tool in plan.tools),
    )
