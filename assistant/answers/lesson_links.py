"""Where to read about a question, with nothing quoted: only the titles of lessons."""

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.replies.markdown import link
from assistant.tools.quizzes import quizzes_named
from assistant.understand.titles import MODULE, QUIZ, module_named, number_after
from courses.models import Lesson
from courses.quizzes.status import QuizState
from courses.search.pipeline import search_index
from text.encoding.cores import processor_time
from text.encoding.encoders import load_search_models

MOST_FOUND = 3
SEARCH_SECONDS = 1.4


def lesson_links(context: TurnContext, message: Message) -> list[str]:
    """Link to the lessons that may help, or as a last resort to the course's page."""
    rules, course = context.rules, context.asker.course
    if rules.copied_quiz:
        links = _module_links(context, rules.copied_quiz.module_id)
    elif message.intent is Intent.QUIZ_ANSWERS:
        links = _module_links(context, _module_named(context) or _current_module(context))
    else:
        links = _search_links(context, message) or _module_links(context, _current_module(context))
    return links or [link(course.title, course.get_absolute_url())]


def _module_named(context: TurnContext) -> int | None:
    message = context.turn.message
    if number_after(MODULE, message) is not None:
        module = module_named(context.asker.overview().modules, message)
        return module.entry.id if module else None
    # "Kuis no 4" is a question's number, and not the fourth quiz.
    if number_after(f"(?:{QUIZ}) (?:no|nomor|number)", message):
        return None
    named = {status.quiz.module_id for status in quizzes_named(context.asker, message)}
    return named.pop() if len(named) == 1 else None


def _current_module(context: TurnContext) -> int | None:
    """The module of the running attempt, the open lesson, or the first graded quiz not passed."""
    attempt, lesson = context.rules.attempt, context.turn.open_lesson
    if attempt and attempt.quiz.course_id == context.asker.course.pk:
        return attempt.quiz.module_id
    if lesson and lesson.module_id:
        return lesson.module_id
    statuses = (status for module in context.asker.overview().modules for status in module.quizzes)
    due = (s.quiz for s in statuses if s.state is QuizState.OPEN and not s.passed)
    return next((quiz.module_id for quiz in due if quiz.is_graded), None)


def _module_links(context: TurnContext, module_id: int | None) -> list[str]:
    if module_id is None:
        return []
    lessons = Lesson.objects.readable_by(context.asker.student).filter(module=module_id)
    rows = lessons.values_list("key", "published__title")
    return [link(title, context.asker.lesson_url(key)) for key, title in rows]


def _search_links(context: TurnContext, message: Message) -> list[str]:
    """Link to the lessons that a search finds. It bypasses the tool, so they are not evidence."""
    load_search_models()
    deadline = processor_time() + SEARCH_SECONDS
    evidence = search_index(context.asker.index, message.question, deadline)
    titles = {q.lesson_key: q.headings[0] for q in evidence.nearest if evidence.coverage}
    return [link(name, context.asker.lesson_url(key)) for key, name in titles.items()][:MOST_FOUND]
