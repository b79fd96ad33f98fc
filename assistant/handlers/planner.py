"""Take a message along its route: a verified answer, or else the search and its handler's plan."""

from collections.abc import Generator
from dataclasses import replace

from assistant.answers.verified import as_reply, find_verified
from assistant.core.agents import Agent
from assistant.core.context import TurnContext
from assistant.core.events import Event, TurnDetails
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.hints import hint_plan
from assistant.handlers.routes import ROUTES
from assistant.handlers.sums import with_sums
from assistant.handlers.two_questions import Part, answer_both
from assistant.llm.handoff import hand_over
from assistant.tools.calls import search_course
from assistant.tools.registry import SEARCH
from courses.faq.pages import FAQ_KEY
from courses.models import VerifiedAnswer
from courses.search.results import Evidence
from memory.api import Reply


def verified_reply(context: TurnContext, message: Message) -> Generator[Event, None, Reply | None]:
    entry = None if _is_split(message) else find_verified(context, message)
    if entry is None or (reply := _adapt_verified(context, message, entry)) is None:
        return None
    evidence = [{"lesson": entry.lesson.key if entry.lesson else FAQ_KEY, "text": entry.answer}]
    yield TurnDetails({"evidence": evidence, "agent": ROUTES[message.intent].agent})
    return reply


def share_key_for(context: TurnContext, message: Message) -> tuple[object, ...]:
    key = ROUTES[message.intent].share_key
    return key(context, message) if key and not _is_split(message) else ()


def plan_for(context: TurnContext, message: Message) -> Plan:
    """Search the course, and let the message's handler decide."""
    agent = Agent.TUTOR if _is_split(message) else ROUTES[message.intent].agent
    hand_over(context, agent, is_routed=True)
    with context.asker.localised():
        if hinted := hint_plan(context, message):
            return hinted
        if _is_split(message):
            return answer_both(context, [_plan_part(context.for_part(e), e) for e in message.parts])
        return _route_plan(context, message)


def _route_plan(context: TurnContext, message: Message) -> Plan:
    route = ROUTES[message.intent]
    if context.rules.allows(SEARCH) or message.intent is Intent.QUESTION:
        plan = route.handler(context, message, search_course(context, message.question))
        return with_sums(context, message, replace(plan, tools=route.tools))
    # A rule that stops the search leaves the guess no rival, and an errand goes ahead.
    plan = route.handler(context, replace(message, is_clear=True), Evidence())
    return replace(plan, tools=route.tools, uses_model=plan.uses_model and not plan.notes)


def _plan_part(context: TurnContext, message: Message) -> Part:
    entry = find_verified(context, message)
    if entry and (reply := _adapt_verified(context, message, entry)):
        return Part(context, message, Plan(Evidence(), lambda _best: reply, uses_model=False))
    return Part(context, message, _route_plan(context, message))


def _adapt_verified(context: TurnContext, message: Message, entry: VerifiedAnswer) -> Reply | None:
    adapt = ROUTES[message.intent].on_verified
    with context.asker.localised():
        return adapt(context, message, as_reply(entry)) if adapt else as_reply(entry)


def _is_split(message: Message) -> bool:
    """Whether the parts need a reply each. Two of one intent share one, unless it is QUESTION."""
    kinds = {part.intent for part in message.parts}
    return len(kinds) > 1 or kinds == {Intent.QUESTION}
