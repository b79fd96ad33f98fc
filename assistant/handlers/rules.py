"""Answer a turn under its rules. `memory.rules` decides, and this carries it out."""

from contextlib import closing

from django.utils.translation import gettext as _

from assistant.answers.lesson_links import lesson_links
from assistant.core.context import TurnContext
from assistant.core.events import Done, Draft, Event, Events, TurnDetails
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.routes import ROUTES
from assistant.models import Action
from assistant.replies.html import render_staff_text
from assistant.replies.markdown import bullets, link, paragraphs, school_contact
from assistant.tools.proposals import drop_proposals, propose
from assistant.tools.registry import SEARCH
from assistant.understand.message import intents_of_text
from budgets.api import tool_choices
from memory.api import Match, Reply, RuleAction, Source, Vocabulary, register_vocabulary, rule_text
from memory.models import RULE_ORIGIN


def answer_under_rules(context: TurnContext, message: Message, answering: Events) -> Events:
    """Yield the events of `answering`, unless a rule replies first or overrules its reply."""
    if match := context.rules.ruling.answering:
        yield Done(_rule_reply(context, message, match), context.call_context)
        return
    with closing(answering):
        for event in answering:
            if isinstance(event, Draft | Done) and (match := _veto(context, event.reply)):
                break
            yield event
        else:
            return
    drop_proposals(context.turn)
    yield TurnDetails({"rules": context.rules.decisions()})
    # A draft comes from a model call, which stands for the turn in the metrics.
    unrecorded = event.unrecorded if isinstance(event, Done) else None
    yield Done(_rule_reply(context, message, match), unrecorded)


def reply_if_tool_blocked(context: TurnContext, message: Message, plan: Plan) -> tuple[Event, ...]:
    """The events that end a turn whose tool a rule blocks. Empty if it may go on."""
    rules = context.rules
    if plan.needs_tool:
        match = rules.bar(plan.tools[0])
    elif plan.notes or plan.evidence.quotes or context.state.text_result:
        match = None
    else:
        match = rules.bar(SEARCH) or rules.barred_by
    if match is None:
        return ()
    return context.details(), Done(_rule_reply(context, message, match), context.call_context)


def _veto(context: TurnContext, reply: Reply) -> Match | None:
    """The rule that withholds a reply, or that blocked a tool and may have caused "not found"."""
    rules, is_declined = context.rules, reply.source == Source.NOT_FOUND
    return rules.withhold(reply) or (rules.barred_by if is_declined else None)


def _rule_reply(context: TurnContext, message: Message, match: Match) -> Reply:
    rule, attempt = match.rule, context.rules.attempt
    parts = [rule_text(rule, context.asker.language)]
    if rule.action is RuleAction.MENTOR:
        propose(context.turn, Action.ASK_MENTOR, text=context.turn.message)
    with context.asker.localised():
        if rule.action is RuleAction.HINTS and not match.is_spared:
            parts += [_("These lessons will help:"), bullets(lesson_links(context, message))]
        if rule.silences and rule.during_attempt and attempt:
            quiz = link(attempt.quiz.title, attempt.get_absolute_url())
            parts.append(_("Back to %(quiz)s") % {"quiz": quiz})
        if rule.action in (RuleAction.MENTOR, RuleAction.OFF) or match.is_spared:
            parts.append(school_contact())
    return Reply(paragraphs(*parts), Source.RULE, origin=f"{RULE_ORIGIN}{rule.key}")


register_vocabulary(
    Vocabulary(
        kinds={kind.value: ROUTES[kind].title for kind in Intent if kind is kind.for_rules},
        tools=lambda: dict(tool_choices()),
        kinds_of=intents_of_text,
        render=render_staff_text,
    )
)
