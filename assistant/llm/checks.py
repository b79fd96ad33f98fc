"""Turn what a model wrote into a reply: its citations checked, and its own words labelled."""

import re
from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.replies.citations import check_citations, with_code_closed, without_marks
from assistant.replies.corrections import correction_in
from assistant.replies.html import links_in
from assistant.replies.markdown import paragraphs
from assistant.replies.quotes import join_replies, quote_reply
from assistant.replies.uncited import Retells, is_own_work, label_own_words, without_own_words
from assistant.tools.proposals import pending_notices
from budgets.api import ModelUnavailable
from common.times import when
from courses.search.results import Coverage
from memory.api import Reply, Source
from memory.models import CORRECTION_ORIGIN
from text.clean import clean
from text.sums.arithmetic import states_result
from text.terms import terms

NOT_COVERED = "NOT_COVERED"

# A model that writes Markdown may escape the underscore.
_DECLINES = re.compile(NOT_COVERED.replace("_", r"\\?[_ ]"))
_MARKER = re.compile(r"^ *\d+[.)] ", re.MULTILINE)


def finish_reply(context: TurnContext, message: Message, plan: Plan, text: str) -> Reply:
    """Make the final reply: it cites a source, is labelled as the model's own, or declines.

    Raises `ModelUnavailable` if what the model wrote won't do.
    """
    state = context.state
    # The next message is marked as the answer to this very question.
    if practice := state.practice_question:
        return Reply(practice.text, Source.EXTRACT)
    reply = check_reply(context, text)
    with context.asker.localised():
        if _DECLINES.search(text) and not reply.citations:
            return plan.without_model(replace(state.evidence, coverage=Coverage.NONE, excerpts=()))
        grounded = reply if reply.citations else _if_grounded(context, message, plan, reply, text)
        if grounded:
            grounded = plan.polish(_with_cautions(context, grounded))
        return _note_correction(context, grounded or plan.without_model(state.evidence), text)


def check_reply(context: TurnContext, text: str, is_draft: bool = False) -> Reply:
    state, asker = context.state, context.asker
    reply = check_citations(_DECLINES.split(clean(text))[0], state.citable)
    sources = "\n".join(quote.text for quote in state.sent)
    retells = _retelling_test(context)
    if asker.course.allows_own_words:
        with asker.localised():
            label = _("My own, not from the course")
        reply = replace(reply, text=label_own_words(reply.text, label, sources, retells, is_draft))
    else:
        reply = replace(reply, text=without_own_words(reply.text, sources, retells))
    if not state.is_personal:
        return reply
    links = tuple(link for result in state.results for link in links_in(result.text))
    return replace(reply, text=context.masker.reveal(reply.text), links=links)


def _retelling_test(context: TurnContext) -> Retells:
    """Make the test of whether a block retells a result. Any does, if the result was asked for."""
    state = context.state
    known = set(terms(" ".join(result.text for result in state.results if not result.is_sum)))
    asked_for = (call.result for call in state.calls if call.round and not call.working)
    is_wanted = state.is_errand or any(result and result.text for result in asked_for)

    def retells(block: str) -> bool:
        if _gives_a_sum(context, block):
            return True
        words = set(terms(block))  # of a result fetched on a guess, most must come from it
        return bool(known) and (is_wanted or 2 * len(words & known) >= len(words))

    return retells


def _if_grounded(
    context: TurnContext, message: Message, plan: Plan, reply: Reply, raw: str
) -> Reply | None:
    """Accept an uncited reply if it rests on a result or stays within the course's subject."""
    state = context.state
    has_result = state.text_result or (plan.notes and not plan.needs_tool)
    if has_result and reply.text and _numbers_are_known(context, reply):
        return reply
    if state.text_result or plan.needs_tool:
        raise ModelUnavailable  # dates and scores come from the database, never from a guess
    if not reply.text:
        return None
    if state.evidence.is_sure:
        heading = "**{}**".format(_("The course says:"))
        lead = replace(reply, text=paragraphs(with_code_closed(reply.text), heading))
        return replace(
            join_replies(lead, quote_reply(state.evidence.excerpts)), source=Source.MODEL
        )
    is_in_thread = bool(message.thread) and state.evidence.coverage > Coverage.NONE
    return reply if is_in_thread or is_own_work(raw) or _gives_a_sum(context, reply.text) else None


def _gives_a_sum(context: TurnContext, text: str) -> bool:
    return any(states_result(without_marks(text), working) for working in context.state.workings)


def _numbers_are_known(context: TurnContext, reply: Reply) -> bool:
    """Whether every number in the reply comes from the message, the clock or a tool."""
    now = when(timezone.now(), context.asker.zone)
    results = (result.text for result in context.state.results)
    given = [context.turn.message, context.reading, now, *results]
    known = {number.lstrip("0") for number in re.findall(r"\d+", " ".join(given))}
    retold = without_own_words(reply.text, "", retells=lambda block: True)
    return known >= {n.lstrip("0") for n in re.findall(r"\d+", _MARKER.sub("", retold))}


def _note_correction(context: TurnContext, reply: Reply, raw: str) -> Reply:
    """Record which lesson the model said was wrong, for the curriculum inbox."""
    if reply.origin or not (said := correction_in(raw)):
        return reply
    state = context.state
    cited = (*check_citations(said, state.citable).citations, *reply.citations)
    quotes = [*(citation.quote for citation in cited), *state.quotes]
    return replace(reply, origin=f"{CORRECTION_ORIGIN}{quotes[0].lesson_id}") if quotes else reply


def _with_cautions(context: TurnContext, reply: Reply) -> Reply:
    """Add that nothing is done yet, since a model may word a proposal as if it were."""
    due = pending_notices(context.turn) if context.state.text_result else []
    if added := [caution for caution in due if caution not in reply.text]:
        return replace(reply, text=paragraphs(with_code_closed(reply.text), *added))
    return reply
