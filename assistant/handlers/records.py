"""Messages that a tool answers: from the student's records, or by proposing something."""

from dataclasses import replace
from functools import partial

from django.utils.translation import gettext as _

from assistant.answers.extract import evidence_reply, try_again_reply
from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.handlers.question import Handler, course_may_answer, offer_mentor, with_course_answer
from assistant.llm.instructions import prompt_text
from assistant.replies.markdown import paragraphs
from assistant.replies.quotes import join_replies, quote_reply
from assistant.tools.calls import look_up, search_course
from assistant.tools.registry import SEARCH
from courses.search.results import Coverage, Evidence, SearchRequest
from memory.api import Reply, Source
from text.spelling import normalise
from text.terms import split_words, terms

# Of a record that stands beside the course's answer.
BRIEF_LINES = 4

_QUIZ_TALK = frozenset(
    terms(
        "kuis ujian tes soal pertanyaan nomor no jawaban jawabanku kuisku nilai salah benar keliru "
        "gagal lulus percobaan pertama kedua ketiga terakhir tadi kemarin modul bahas pembahasan "
        "jelaskan bingung paham tentang quiz test question number answer score wrong right failed "
        "attempt first second third last module review explain understand mistake about got"
    )
)


def from_records(tool: str, is_informative: bool = False) -> Handler:
    """Make a handler that calls a read-only tool in advance. See `course_may_answer`."""

    def handler(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
        if context.rules.allows(tool):
            look_up(context, tool)
        reply = partial(_reply, context, message, tool, is_informative)
        return Plan(evidence, reply, tools=(tool,), needs_tool=message.is_clear)

    return handler


def on_request(tool: str) -> Handler:
    """Make a handler for a tool that starts or proposes something. It is not called in advance."""

    def handler(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
        def without_model(best: Evidence) -> Reply:
            if course_may_answer(message, best, False) and not context.state.has_called(tool):
                return evidence_reply(context, best)
            return _reply(context, message, tool, False, best)

        return Plan(evidence, without_model, tools=(tool,), needs_tool=message.is_clear)

    return handler


def start_review(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Start the daily review. A model is asked only if this may be a question for the course."""
    plan = on_request("practice_question")(context, message, evidence)
    return replace(plan, uses_model=course_may_answer(message, evidence, False))


def review_quiz(context: TurnContext, message: Message, evidence: Evidence) -> Plan:
    """Review an attempt, and quote the course on the question or the concept that is asked about.

    While the key is held back no question is shown, so only the student's own words are searched.
    """
    plan = from_records("review_quiz_attempt")(context, message, evidence)
    result = context.state.text_result
    subject = result and (result.subject or _concept_in(message.text))
    if not (result and subject and context.rules.allows(SEARCH)):
        return plan
    explained = search_course(context, SearchRequest(normalise(subject)))
    if not (result.subject or explained.is_sure):
        return plan

    def without_model(best: Evidence) -> Reply:
        review = Reply(result.text, Source.EXTRACT)
        if best.coverage is Coverage.NONE:
            return review
        return join_replies(
            review, Reply(_("The course says:"), Source.EXTRACT), quote_reply(best.excerpts)
        )

    task = prompt_text("review") if result.subject else plan.task
    return replace(plan, evidence=explained, without_model=without_model, task=task)


def _concept_in(message: str) -> str:
    """The words of a message that are not about the quiz itself."""
    words = (word for word in split_words(normalise(message)) if not word.isdecimal())
    return " ".join(word for word in words if not _QUIZ_TALK.issuperset(terms(word)))


def _reply(
    context: TurnContext, message: Message, tool: str, is_informative: bool, evidence: Evidence
) -> Reply:
    result = context.state.text_result or look_up(context, tool)
    if result is None:
        return (
            evidence_reply(context, evidence) if evidence.is_sure else try_again_reply(context.turn)
        )
    # An announcement or a lesson may hold what the records don't.
    guess = replace(message, is_clear=False) if result.is_empty else message
    if course_may_answer(guess, evidence, is_informative):
        record = Reply(_shorten_lists(result.text), Source.EXTRACT)
        return with_course_answer(context, guess, evidence, record)
    offer = offer_mentor(context) if result.needs_a_person else ""
    return Reply(paragraphs(result.text, offer), Source.EXTRACT)


def _shorten_lists(text: str) -> str:
    """Cut each list in the text to its first lines."""
    lists = (block.splitlines() for block in text.split("\n\n"))
    cut = ([*lines[:BRIEF_LINES], "…"] if len(lines) > BRIEF_LINES else lines for lines in lists)
    return paragraphs(*map("\n".join, cut))
