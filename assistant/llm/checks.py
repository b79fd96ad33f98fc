"""Turn what a model wrote into a reply: its citations checked, and its own words labelled."""

import re
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.replies.citations import check_citations, with_code_closed
from assistant.replies.html import links_in
from assistant.replies.markdown import paragraphs
from assistant.replies.quotes import extract, joined
from assistant.replies.uncited import Retells, is_own_work, label_own_words, without_own_words
from assistant.tools.proposals import cautions
from budgets.api import ModelUnavailable
from common.times import when
from courses.search.results import Coverage
from memory.api import Reply, Source
from text.clean import clean
from text.terms import terms

NOT_COVERED = "NOT_COVERED"

# A model that writes Markdown may escape the underscore.
_DECLINES = re.compile(NOT_COVERED.replace("_", r"\\?[_ ]"))
_MARKER = re.compile(r"^ *\d+[.)] ", re.MULTILINE)


def finish_reply(context: TurnContext, message: Message, plan: Plan, text: str) -> Reply:
    """Every answer shows a source, is labelled as the model's own, or says that there is none.

    Raises `ModelUnavailable` if what the model wrote won't do.
    """
    state = context.state
    # The next message is marked as the answer to this very question.
    if practice := state.practice_question:
        return Reply(practice.text, Source.EXTRACT)
    reply = check_reply(context, text)
    with context.asker.addressed():
        if _DECLINES.search(text) and not reply.citations:
            return plan.without_model(replace(state.evidence, coverage=Coverage.NONE, excerpts=()))
        if grounded := reply if reply.citations else _uncited(context, message, plan, reply, text):
            grounded = plan.polish(_with_cautions(context, grounded))
        return grounded or plan.without_model(state.evidence)


def check_reply(context: TurnContext, text: str, is_draft: bool = False) -> Reply:
    state, asker = context.state, context.asker
    reply = check_citations(_DECLINES.split(clean(text))[0], state.citable)
    sources = "\n".join(quote.text for quote in state.sent)
    retells = _retelling(context)
    if asker.course.allows_own_words:
        with asker.addressed():
            label = _("My own, not from the course")
        reply = replace(reply, text=label_own_words(reply.text, label, sources, retells, is_draft))
    else:
        reply = replace(reply, text=without_own_words(reply.text, sources, retells))
    if not state.is_personal:
        return reply
    links = tuple(link for each in state.results for link in links_in(each.text))
    return replace(reply, text=context.veil.reveal(reply.text), links=links)


def _retelling(context: TurnContext) -> Retells:
    """A result that the student or the model asked for is being retold. One that was fetched on
    a guess is retold only by a block that has most of its words from it."""
    state = context.state
    told = set(terms(" ".join(each.text for each in state.results)))
    is_wanted = state.is_errand or any(e.round and e.result and e.result.text for e in state.called)

    def retells(block: str) -> bool:
        said = set(terms(block))
        return bool(told) and (is_wanted or 2 * len(said & told) >= len(said))

    return retells


def _uncited(
    context: TurnContext, message: Message, plan: Plan, reply: Reply, written: str
) -> Reply | None:
    """A reply with no citation, if it rests on a result or stays within the course's subject."""
    state = context.state
    has_result = state.told or (plan.notes and not plan.needs_tool)
    if has_result and reply.text and _has_given_figures(context, reply):
        return reply
    if state.told or plan.needs_tool:
        raise ModelUnavailable  # dates and scores come from the database, never from a guess
    if not reply.text:
        return None
    if state.evidence.is_sure:
        own = replace(reply, text=paragraphs(with_code_closed(reply.text), _course_says()))
        return replace(joined(own, extract(state.evidence.excerpts)), source=Source.MODEL)
    is_in_thread = bool(message.thread) and state.evidence.coverage > Coverage.NONE
    return reply if is_in_thread or is_own_work(written) else None


def _course_says() -> str:
    return "**{}**".format(_("The course says:"))


def _has_given_figures(context: TurnContext, reply: Reply) -> bool:
    """A score or a date that no tool gave is made up."""
    now = when(timezone.now(), context.asker.zone)
    given = [context.turn.message, now, *(each.text for each in context.state.results)]
    known = {each.lstrip("0") for each in re.findall(r"\d+", " ".join(given))}
    retold = without_own_words(reply.text, "", retells=lambda block: True)
    return known >= {each.lstrip("0") for each in re.findall(r"\d+", _MARKER.sub("", retold))}


def _with_cautions(context: TurnContext, reply: Reply) -> Reply:
    """A model may word a proposal as if it were done."""
    due = cautions(context.turn) if context.state.told else []
    if added := [each for each in due if each not in reply.text]:
        return replace(reply, text=paragraphs(with_code_closed(reply.text), *added))
    return reply
