"""Handle a message in an open practice round. Marking is exact, so no model takes part."""

import json
from dataclasses import replace

from django.utils.translation import gettext as _

from assistant.answers.extract import try_again_reply
from assistant.core.agents import Agent
from assistant.core.context import TurnContext
from assistant.core.events import Done, Events
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.results import ToolOutput
from assistant.handlers.hints import STAGES, hint
from assistant.llm.handoff import hand_over
from assistant.models import PracticeQuestion, Side
from assistant.practice import rounds
from assistant.practice.commands import PracticeCommand, command_in
from assistant.practice.review import review_status
from assistant.practice.selection import flashcard_item
from assistant.replies.markdown import escape_markdown, link, paragraphs
from assistant.tools.calls import call_tool, run_as, search_course
from assistant.tools.quizzes import verdict_in_words
from assistant.understand.intents.features import looks_like_question, standard_text
from assistant.understand.intents.recognition import guess_intent, recognise
from content.questions import QuestionKind
from courses.models import Lesson
from courses.progress.deck import Flashcard, flashcard
from courses.quizzes.marks import mark
from courses.quizzes.review import Verdict, review_question
from courses.repetition import record_answers
from courses.search.results import SearchRequest
from memory.api import Reply, Source
from memory.models import Turn
from text.spelling import normalise

TOOL = "practice_question"
# What a fact in a student's own words is taken for.
_LIKE_ANSWERS = (Intent.STATEMENT, Intent.CALCULATE)


def continues_practice(turn: Turn, previous: Turn | None) -> bool:
    """Whether the message answers the open question, or steers its round."""
    if command_in(turn, previous):
        return True
    if (answered := rounds.find_answered(turn)) is None:
        return False
    # Any few words could be a short answer, so those must not look like anything else.
    question, response = answered
    if question.side == Side.FRONT:
        return not response or _may_answer_card(question, response, turn.message)
    is_doubtful = response and question.item.content.kind == QuestionKind.SHORT
    looks_like = recognise(turn.message) if is_doubtful and " " in response[0] else Intent.QUESTION
    asks = is_doubtful and "?" in turn.message and len(turn.message.split()) > 2
    return looks_like in (Intent.QUESTION, Intent.STATEMENT) and not asks


def _may_answer_card(question: PracticeQuestion, response: list[str], message: str) -> bool:
    """Whether free words answer a flashcard, and neither ask something nor plainly leave it."""
    if mark(question.item, response) >= 1:
        return True
    guess = guess_intent(message)
    asks = len(message.split()) > 2 and (
        "?" in message or looks_like_question(standard_text(message))
    )
    return not asks and (not guess.is_clear or guess.intent in _LIKE_ANSWERS)


def continue_practice(context: TurnContext, message: Message) -> Events:
    hand_over(context, Agent.QUIZ_COACH, is_routed=True)
    with context.asker.localised():
        if command := command_in(context.turn, message.previous):
            reply = _run_command(context, *command)
        else:
            answered = rounds.find_answered(context.turn)
            reply = _mark_answer(context, *answered) if answered else try_again_reply(context.turn)
    context.state.add_result(
        ToolOutput(quotes=tuple(citation.quote for citation in reply.citations))
    )
    yield context.details()
    yield Done(reply, context.call_context)


def _run_command(context: TurnContext, command: PracticeCommand, last: PracticeQuestion) -> Reply:
    if command is PracticeCommand.STOP:
        return Reply(_("We'll stop here. Ask whenever you want more practice."), Source.RULE)
    if command is PracticeCommand.MORE:
        arguments = json.dumps({"about": last.about, "review": last.is_review})
        result = call_tool(context, TOOL, arguments).result
        return Reply(result.text, Source.EXTRACT) if result else try_again_reply(context.turn)
    _keep_open(context, last, is_hinted=False)
    unread = _("I can't read that as an answer to this question.")
    return Reply(f"{unread} {rounds.how_to_answer(last)}", Source.RULE)


def _mark_answer(context: TurnContext, question: PracticeQuestion, response: list[str]) -> Reply:
    if question.side:
        return _mark_card(context, question, response)
    if (item := rounds.present_item(question)) is None:
        return _withdrawn(context, question)
    review = review_question(question.number, item, response, None)
    _record(context, question, review.verdict is Verdict.RIGHT)
    hints = question.hints_given
    if response and not question.is_right and hints is not None and hints < STAGES:
        _keep_open(context, question, is_hinted=True)
        about = SearchRequest(normalise(question.item.content.text), open_lesson=question.lesson_id)
        reply = hint(context, search_course(context, about), hints + 1)
        return replace(reply, text=paragraphs(_("Not yet."), reply.text, _("Try again.")))
    if question.is_right:
        parts = [f"**{_('Right!')}**", item.content.feedback]
    else:
        verdict = f"**{_('Not quite.')}**" if response else ""
        parts = [verdict, verdict_in_words(review), _reread_link(context, question)]
    return Reply(paragraphs(*parts, _next_question(context, question)), Source.EXTRACT)


def _mark_card(context: TurnContext, question: PracticeQuestion, response: list[str]) -> Reply:
    """Show a flashcard's answer. Unless it was given to the letter, the student judges theirs."""
    card = question.subject and flashcard(context.asker.student, question.subject)
    if not card:
        return _withdrawn(context, question)
    source = link(card.section, card.url)
    back = _("The right answer: %(answer)s") % {"answer": escape_markdown(card.answer)}
    if question.side == Side.BACK:
        _record(context, question, response == ["0"])
        parts = [] if question.is_right else [_("It will come back in your daily review.")]
    elif not response or _is_key(card, response):
        _record(context, question, bool(response))
        parts = [f"**{_('Right!')}**"] if response else [back, source]
    else:

        def turn_over(deadline: float) -> ToolOutput:
            rounds.ask_if_recalled(context.turn, question)
            return ToolOutput()

        run_as(context, TOOL, "back", turn_over)
        return Reply(paragraphs(back, source, rounds.ask_for_verdict()), Source.EXTRACT)
    return Reply(paragraphs(*parts, _next_question(context, question)), Source.EXTRACT)


def _is_key(card: Flashcard, response: list[str]) -> bool:
    return mark(flashcard_item(card.question, card.answer, None), response) >= 1


def _record(context: TurnContext, question: PracticeQuestion, is_right: bool) -> None:
    question.is_right = is_right
    question.save(update_fields=["is_right"])
    # What is right only after a hint was still missed.
    if (subject := question.subject) and not question.hints_given:
        student, course = context.asker.student, context.asker.course
        record_answers(student, course, {subject: is_right}, in_review=question.is_review)


def _withdrawn(context: TurnContext, question: PracticeQuestion) -> Reply:
    note = _("That question has just been changed or withdrawn, so I won't mark it.")
    return Reply(paragraphs(note, _next_question(context, question)), Source.EXTRACT)


def _next_question(context: TurnContext, last: PracticeQuestion) -> str:
    """Ask the round's next question, or else give its score."""
    following = run_as(
        context, TOOL, "next", lambda _due: ToolOutput(rounds.ask_next(context.asker, last))
    )
    return (following and following.text) or _round_score(context, last)


def _keep_open(context: TurnContext, question: PracticeQuestion, is_hinted: bool) -> None:
    def ask_again(deadline: float) -> ToolOutput:
        rounds.ask_again(context.turn, question, is_hinted)
        return ToolOutput()

    run_as(context, TOOL, "again", ask_again)


def _reread_link(context: TurnContext, question: PracticeQuestion) -> str:
    readable = Lesson.objects.readable_by(context.asker.student)
    lesson = readable.filter(pk=question.lesson_id or 0).first()
    if not (lesson and lesson.published):
        return ""
    title = link(lesson.published.title, lesson.get_absolute_url())
    return _("To read again: %(lesson)s") % {"lesson": title}


def _round_score(context: TurnContext, last: PracticeQuestion) -> str:
    score = {"right": last.right_before + bool(last.is_right), "all": last.number}
    if last.is_review:
        result = _("%(right)d of %(all)d right.") % score
        return paragraphs(result, review_status(context.asker))
    return _("That's the round: %(right)d of %(all)d right. Ask whenever you want more.") % score
