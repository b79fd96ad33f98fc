"""Where to read about a question, with nothing quoted: only the titles of lessons."""

import time

from django.urls import reverse

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.replies.markdown import link
from assistant.tools.quizzes import quizzes_named
from assistant.understand.titles import MODULE, QUIZ, module_named, number_after
from courses.models import Lesson
from courses.quizzes.status import QuizState
from courses.search.pipeline import search_index
from courses.search.slots import search_slot
from text.encoding.encoders import load_search_models

MOST_FOUND = 3
SEARCH_SECONDS = 1.4


def lesson_links(context: TurnContext, message: Message) -> list[str]:
    """Never none: the course's own page is the last resort."""
    rules, course = context.rules, context.asker.course
    if rules.copied_quiz:
        links = _of_module(context, rules.copied_quiz.module_id)
    elif message.intent is Intent.QUIZ_ANSWERS:
        links = _of_module(context, _module_named(context) or _module_in_hand(context))
    else:
        links = _found(context, message) or _of_module(context, _module_in_hand(context))
    return links or [link(course.title, course.get_absolute_url())]


def _module_named(context: TurnContext) -> int | None:
    message = context.turn.message
    if number_after(MODULE, message) is not None:
        module = module_named(context.asker.overview().modules, message)
        return module.entry.id if module else None
    # "Kuis no 4" is a question's number, and not the fourth quiz.
    if number_after(f"(?:{QUIZ}) (?:no|nomor|number)", message):
        return None
    named = {each.quiz.module_id for each in quizzes_named(context.asker, message)}
    return named.pop() if len(named) == 1 else None


def _module_in_hand(context: TurnContext) -> int | None:
    """Of the running attempt, the open lesson, or the first graded quiz still to be passed."""
    attempt, lesson = context.rules.attempt, context.turn.open_lesson
    if attempt and attempt.quiz.course_id == context.asker.course.pk:
        return attempt.quiz.module_id
    if lesson and lesson.module_id:
        return lesson.module_id
    quizzes = (each for module in context.asker.overview().modules for each in module.quizzes)
    due = (
        e.quiz for e in quizzes if e.quiz.is_graded and e.state is QuizState.OPEN and not e.passed
    )
    return next((quiz.module_id for quiz in due), None)


def _of_module(context: TurnContext, module_id: int | None) -> list[str]:
    if module_id is None:
        return []
    lessons = Lesson.objects.readable_by(context.asker.student).filter(module=module_id)
    return [_link(context, *each) for each in lessons.values_list("key", "published__title")]


def _found(context: TurnContext, message: Message) -> list[str]:
    """Not through the tool, whose result would be the turn's evidence."""
    load_search_models()
    with search_slot():
        deadline = time.monotonic() + SEARCH_SECONDS
        evidence = search_index(context.asker.shelf, message.question, deadline)
    titles = {each.lesson_key: each.headings[0] for each in evidence.nearest if evidence.coverage}
    return [_link(context, *each) for each in titles.items()][:MOST_FOUND]


def _link(context: TurnContext, key: str, title: str) -> str:
    return link(title, reverse("lesson", args=[context.asker.course.slug, key]))
