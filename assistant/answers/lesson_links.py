"""Where to read about a question, with nothing quoted: only the titles of lessons."""

import time

from django.urls import reverse

from assistant.core.intents import Intent
from assistant.replies.markdown import link
from assistant.searching import search
from assistant.tools.quizzes import quizzes_named
from assistant.understand.titles import MODULE, QUIZ, module_named, number_after
from assistant.work import Work
from courses.api import State, load_search_models, search_slot
from courses.models import Lesson

MOST_FOUND = 3
SEARCH_SECONDS = 1.4


def lesson_links(work: Work) -> list[str]:
    """Never none: the course's own page is the last resort."""
    rules, course = work.rules, work.asker.course
    if rules.copied_quiz:
        links = _of_module(work, rules.copied_quiz.module_id)
    elif work.intent is Intent.QUIZ_ANSWERS:
        links = _of_module(work, _module_named(work) or _module_in_hand(work))
    else:
        links = _found(work) or _of_module(work, _module_in_hand(work))
    return links or [link(course.title, course.get_absolute_url())]


def _module_named(work: Work) -> int | None:
    message = work.turn.message
    if number_after(MODULE, message) is not None:
        module = module_named(work.asker.overview().modules, message)
        return module.entry.id if module else None
    # "Kuis no 4" is a question's number, and not the fourth quiz.
    if number_after(f"(?:{QUIZ}) (?:no|nomor|number)", message):
        return None
    named = {each.quiz.module_id for each in quizzes_named(work.asker, message)}
    return named.pop() if len(named) == 1 else None


def _module_in_hand(work: Work) -> int | None:
    """Of the running attempt, the open lesson, or the first graded quiz still to be passed."""
    attempt, lesson = work.rules.attempt, work.turn.open_lesson
    if attempt and attempt.quiz.course_id == work.asker.course.pk:
        return attempt.quiz.module_id
    if lesson and lesson.module_id:
        return lesson.module_id
    quizzes = (each for module in work.asker.overview().modules for each in module.quizzes)
    due = (e.quiz for e in quizzes if e.quiz.is_graded and e.state is State.OPEN and not e.passed)
    return next((quiz.module_id for quiz in due), None)


def _of_module(work: Work, module_id: int | None) -> list[str]:
    if module_id is None:
        return []
    lessons = Lesson.objects.readable_by(work.asker.student).filter(module=module_id)
    return [_link(work, *each) for each in lessons.values_list("key", "published__title")]


def _found(work: Work) -> list[str]:
    """Not through the tool, whose result would be the turn's evidence."""
    load_search_models()
    with search_slot():
        deadline = time.monotonic() + SEARCH_SECONDS
        evidence = search(work.reading, deadline, work.asker.ratio).evidence
    titles = {each.lesson_key: each.headings[0] for each in evidence.quotes if evidence.is_covered}
    return [_link(work, *each) for each in titles.items()][:MOST_FOUND]


def _link(work: Work, key: str, title: str) -> str:
    return link(title, reverse("lesson", args=[work.asker.course.slug, key]))
