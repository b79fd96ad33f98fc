"""Answer a turn under its rules. `memory.rules` decides, and this carries it out."""

from contextlib import closing

from django.utils.translation import gettext as _

from assistant.answers.lesson_links import lesson_links
from assistant.core.events import Done, Draft, Event, Events, Noted
from assistant.core.intents import Intent
from assistant.models import Action
from assistant.replies.markdown import bullets, link, paragraphs, school_contact
from assistant.replies.staff_html import render_staff_text
from assistant.tools.proposals import drop_proposals, propose
from assistant.understand.courtesies import is_only_courtesy
from assistant.understand.intents.recognition import recognise
from assistant.understand.intents.titles import TITLES
from assistant.ways import inner_intents
from assistant.work import Work
from budgets.api import tool_choices
from memory.api import Match, Reply, RuleAction, Source, Vocabulary, register_vocabulary, text_of
from memory.models import RULE_ORIGIN


def under_rules(work: Work, answering: Events) -> Events:
    """`answering` isn't begun if a rule replies. All that it writes passes through here."""
    if match := work.rules.ruling.answering:
        yield Done(_reply(work, match), work.occasion)
        return
    with closing(answering):
        for event in answering:
            if isinstance(event, Draft | Done) and (match := _overruling(work, event.reply)):
                break
            yield event
        else:
            return
    drop_proposals(work.turn)
    yield Noted({"rules": work.rules.decisions()})
    # A draft comes from a model call, which stands for the turn in the metrics.
    yield Done(_reply(work, match), event.unrecorded if isinstance(event, Done) else None)


def barred(work: Work) -> tuple[Event, ...]:
    """The end of a turn that may not use the tool that could answer it. Else nothing."""
    if work.way.lookup:
        match = work.rules.bar(work.way.lookup)
    else:
        match = None if work.results else work.rules.barred_by
    if match is None:
        return ()
    return work.noted(), Done(_reply(work, match), work.occasion)


def _overruling(work: Work, reply: Reply) -> Match | None:
    """With a tool stopped, "the course doesn't cover this" may not be true."""
    rules = work.rules
    return rules.withhold(reply) or (rules.barred_by if reply.source == Source.NOT_FOUND else None)


def _reply(work: Work, match: Match) -> Reply:
    rule, attempt = match.rule, work.rules.attempt
    parts = [text_of(rule, work.asker.language)]
    if rule.action is RuleAction.MENTOR:
        propose(work.turn, Action.ASK_MENTOR, text=work.turn.message)
    with work.asker.addressed():
        if rule.action is RuleAction.HINTS and not match.is_spared:
            parts += [_("These lessons will help:"), bullets(lesson_links(work))]
        if rule.silences and rule.during_attempt and attempt:
            quiz = link(attempt.quiz.title, attempt.get_absolute_url())
            parts.append(_("Back to %(quiz)s") % {"quiz": quiz})
        if rule.action in (RuleAction.MENTOR, RuleAction.OFF) or match.is_spared:
            parts.append(school_contact())
    return Reply(paragraphs(*parts), Source.RULE, origin=f"{RULE_ORIGIN}{rule.key}")


def _kinds_of(message: str) -> list[Intent]:
    kinds = [] if is_only_courtesy(message) else [recognise(message), *inner_intents(message)]
    return [kind.for_rules for kind in kinds]


register_vocabulary(
    Vocabulary(
        kinds={kind.value: title for kind, title in TITLES.items() if kind is kind.for_rules},
        tools=lambda: dict(tool_choices()),
        kinds_of=_kinds_of,
        render=render_staff_text,
    )
)
