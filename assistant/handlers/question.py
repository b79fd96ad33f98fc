"""An ordinary question, and how the course's answer goes beside a reply of another kind."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply
from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.models import Action
from assistant.replies.quotes import join_replies
from assistant.tools.proposals import propose
from courses.notices import GLOSSARY_KEY
from courses.search.results import Coverage, Evidence
from memory.api import Reply, Source
from text.terms import terms

Handler = Callable[[TurnContext, Message, Evidence], Plan]


def answer_question(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    def without_model(best: Evidence) -> Reply:
        # A model may have fetched a record before it was stopped.
        told = context.state.text_result
        if told and not told.is_empty:
            return Reply(told.text, Source.EXTRACT)
        return evidence_reply(context, best)

    return Plan(evidence, without_model)


def course_may_answer(message: Message, evidence: Evidence, is_informative: bool) -> bool:
    """Whether to quote the course for a message that was taken for another kind.

    A syllabus or a notice may answer an informative kind, such as a deadline or a fee, however
    plainly it is of that kind. A request gets a quote only where the guess is in doubt.
    """
    if not is_informative:
        return evidence.is_sure and not message.is_clear
    is_notice = any(_is_notice(excerpt.cited[0].lesson_key) for excerpt in evidence.excerpts)
    least = Coverage.SURE if message.is_clear and not is_notice else Coverage.UNSURE
    return evidence.coverage >= least


def with_course_answer(
    context: TurnContext, message: Message, evidence: Evidence, own: Reply
) -> Reply:
    """Join the course's answer and Pandu's own, the likelier first."""
    quoted = evidence_reply(context, evidence)
    if evidence.is_sure and (not message.is_clear or _fits_better(message, quoted, own)):
        return join_replies(quoted, own)
    bridge = Reply(_("The course says:") if evidence.is_sure else "", Source.EXTRACT)
    is_answered = evidence.is_sure or (message.is_clear and own.source != Source.NOT_FOUND)
    return replace(join_replies(own, bridge, quoted), source=Source.EXTRACT, is_sure=is_answered)


def offer_mentor(context: TurnContext, question: str = "") -> str:
    """Propose asking a mentor, and return the sentence that goes with the button."""
    propose(context.turn, Action.ASK_MENTOR, text=question or context.turn.message)
    return _("If you like, I can pass this to a mentor: use the button below.")


def _fits_better(message: Message, quoted: Reply, own: Reply) -> bool:
    """Whether most of the message's words are in the cited sentences, and not in Pandu's own."""
    asked = set(terms(message.question.text))
    cited = {term for citation in quoted.citations for term in terms(citation.quote.text)}
    return len(asked & cited - set(terms(own.text))) > max(len(asked) / 2, 1)


def _is_notice(key: str) -> bool:
    """Whether a lesson key is the FAQ's or an announcement's, which are about the school."""
    return key.startswith("@") and key != GLOSSARY_KEY
