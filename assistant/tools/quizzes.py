"""The quiz coach's tools. They start from the values that the quiz pages are given."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.core.student import StudentContext
from assistant.replies.assignments import figure
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.assignments import assignments_version, status_text
from assistant.tools.private_answers import without_private_answers
from assistant.tools.registry import Text, ToolContext, tool
from assistant.understand.assignments import assignments_named
from assistant.understand.intents.features import standard_text, themes_in
from assistant.understand.titles import (
    MODULE,
    QUESTION,
    QUIZ,
    attempt_in,
    match_title,
    module_named,
    number_after,
)
from common.times import when
from common.versions import rows_version
from content.questions import GradeMethod
from courses.models import Cohort
from courses.quizzes.review import Review, ReviewedQuestion, Verdict, review_for
from courses.quizzes.status import QuizState, QuizStatus
from text.spelling import normalise

MOST_LISTED = 12
MOST_REVIEWED = 5


def quizzes_version(asker: StudentContext) -> str:
    student, course = asker.student, asker.course
    return rows_version(
        course.quizzes.all(),
        Cohort.objects.filter(pk=asker.cohort.pk),
        student.attempts.filter(quiz__course=course),
        student.extensions.filter(quiz__course=course),
        student.module_progress.filter(module__course=course),
    )


def _scores_version(asker: StudentContext) -> str:
    return quizzes_version(asker) + assignments_version(asker)


@tool(Agent.QUIZ_COACH, gettext_lazy("Quizzes and scores"), _scores_version, volatile=True)
def list_quizzes(call: ToolContext, about: Text = "") -> ToolOutput:
    """The quizzes and assignments, with the student's scores, attempts left and deadlines. `about`
    narrows it by module or title."""
    named, work = quizzes_named(call.asker, about), _assignments_beside(call.asker, about)
    if work and not named:
        return ToolOutput(work)
    if not named:
        return ToolOutput(_("I can't find a quiz for that in this course."), is_empty=True)
    # Practice that they haven't touched would bury what counts. Their latest attempt leads.
    named = [status for status in named if status.quiz.is_graded or status.attempts] or named
    named.sort(key=lambda status: -status.attempts[-1].pk if status.attempts else 0)
    is_stuck = any(s.state in (QuizState.USED_UP, QuizState.CLOSED) and not s.passed for s in named)
    advice = _("If you need another attempt, a mentor can give you one.") if is_stuck else ""
    text = paragraphs(bullets(map(_quiz_line, named), MOST_LISTED), advice, work)
    return ToolOutput(text, needs_a_person=is_stuck)


# What may be reviewed changes with the clock, so nothing is served again.
@tool(Agent.QUIZ_COACH, gettext_lazy("Review an attempt"), quizzes_version, cacheable=False)
def review_quiz_attempt(call: ToolContext, about: Text = "") -> ToolOutput:
    """What the student got wrong in an attempt, by default their latest, and what to read again.
    `about` may name the quiz, the attempt and a question's number."""
    wanted, rest = attempt_in(about)
    # In "kuis nomor 7" the number is the question's.
    quizzes = quizzes_named(call.asker, re.sub(rf"\b(?:{QUESTION}) \d+", "", normalise(rest)))
    finished = [
        (attempt.finished_at, place, status)
        for status in quizzes
        for place, attempt in enumerate(status.attempts, 1)
        if attempt.finished_at
    ]
    if not finished:
        return ToolOutput(_("You have no finished attempt to look at yet."))
    _when, latest, status = max(finished, key=lambda row: row[0])
    place = wanted or latest
    values = {"quiz": link(status.quiz.title, status.url), "place": place, "latest": latest}
    if place > latest:
        text = _("You have no finished attempt %(place)d in %(quiz)s. Your latest is %(latest)d.")
        return ToolOutput(text % values)
    reviewed = status.attempts[place - 1]
    review = review_for(call.asker.student, reviewed.pk)
    review = without_private_answers(review, reviewed, call.asker)
    number = number_after(QUESTION, rest)
    if number == 0:
        number = review.length
    asked = next((question.text for question in review.questions if question.number == number), "")
    return ToolOutput(_review_text(review, wanted and place, number), subject=asked)


def quizzes_named(asker: StudentContext, about: str) -> list[QuizStatus]:
    """The quizzes that the words pick out, or else all of them."""
    modules = asker.overview().modules
    every = [status for module in modules for status in module.quizzes]
    if number_after(MODULE, about) is not None:
        module = module_named(modules, about)
        return list(module.quizzes) if module else []
    if number := number_after(QUIZ, about):
        titled = [status for status in every if number_after(QUIZ, status.quiz.title) == number]
        return titled or [s for s in every if s.quiz.is_graded][number - 1 : number]
    if quiz := match_title(every, lambda status: status.quiz.title, about):
        return [quiz]
    module = module_named(modules, about)
    return list(module.quizzes) if module and module.quizzes else every


def _assignments_beside(asker: StudentContext, about: str) -> str:
    """Where the assignments stand, unless only quizzes are asked about."""
    themes = themes_in(standard_text(about))
    if not asker.assignments or ("quiz" in themes and "task" not in themes):
        return ""
    named = assignments_named(asker, about)
    entries = asker.assignments if named is None else named
    return paragraphs(_("Assignments:"), status_text(entries)) if entries else ""


def _quiz_line(status: QuizStatus) -> str:
    parts = [_score(status), _state(status)]
    is_open = status.state in (QuizState.OPEN, QuizState.WAITING)
    if is_open and (left := status.attempts_left) is not None:
        attempts = ngettext("%(count)d attempt left", "%(count)d attempts left", left)
        parts.append(attempts % {"count": left})
    if status.state in (QuizState.OPEN, QuizState.UPCOMING) and status.time_limit:
        limit = {"minutes": status.time_limit}
        parts.append(_("time limit %(minutes)d min") % limit)
    if status.quiz.is_graded and status.quiz.pass_mark and not status.passed:
        parts.append(_("pass mark %(mark)d") % {"mark": status.quiz.pass_mark})
    if status.quiz.is_graded and not status.quiz.is_required:
        parts.append(_("not needed to finish the module"))
    return f"{link(status.quiz.title, status.url)}: {'; '.join(filter(None, parts))}"


def _score(status: QuizStatus) -> str:
    if status.grade.score is None:
        return _("not taken yet")
    wordings: dict[str, str] = {
        GradeMethod.HIGHEST: _("best score **%(score)s**"),
        GradeMethod.MEAN: _("mean score **%(score)s**"),
        GradeMethod.FIRST: _("first score **%(score)s**"),
        GradeMethod.LAST: _("last score **%(score)s**"),
    }
    score = wordings[status.quiz.grade_method] % {"score": figure(status.grade.score)}
    return f"{score}, {_('passed') if status.passed else _('not passed yet')}"


def _state(status: QuizStatus) -> str:
    match status.state:
        case QuizState.LOCKED:
            return _("locked until you finish the modules before it")
        case QuizState.UPCOMING if status.opens_at:
            return _("opens %(time)s") % {"time": when(status.opens_at)}
        case QuizState.RUNNING if status.deadline:
            return _("your attempt ends %(time)s") % {"time": when(status.deadline)}
        case QuizState.RUNNING:
            return _("you have an attempt under way")
        case QuizState.WAITING if status.retry_at:
            return _("you can try again %(time)s") % {"time": when(status.retry_at)}
        case QuizState.USED_UP:
            return _("no attempts left")
        case QuizState.CLOSED:
            return _("closed")
    if status.closes_at:
        return _("closes %(time)s") % {"time": when(status.closes_at)}
    return _("open, with no deadline")


def _review_text(review: Review, place: int | None, number: int | None) -> str:
    """Format a review. `place` is the attempt's number, if the student asked for one by it."""
    quiz = link(review.title, review.url)
    values = {"quiz": quiz, "score": figure(review.score), "place": place}
    heading = _("Your latest score in %(quiz)s is **%(score)s**.")
    if place:
        heading = _("Your score in attempt %(place)d of %(quiz)s is **%(score)s**.")
    asked = [question for question in review.questions if question.number == number]
    is_missing = number and review.questions and number > review.length
    listed = asked or [q for q in review.questions if q.verdict != Verdict.RIGHT or q.is_outdated]
    lessons = [question.lesson for question in asked if question.lesson] or review.lessons
    return paragraphs(
        heading % values,
        *review.notes,
        review.withheld,
        _("It has no question %(number)d.") % {"number": number} if is_missing else "",
        _("You got everything right.") if review.questions and not listed else "",
        *map(_question, listed[:MOST_REVIEWED]),
        _("Worth reading again:") if lessons else "",
        bullets(link(lesson.title, lesson.url) for lesson in lessons),
    )


def _question(question: ReviewedQuestion) -> str:
    heading = _("Question %(number)d") % {"number": question.number}
    note = _("This question has been changed since, and your answer is not marked again yet.")
    text = f"**{heading}.**" + ("\n\n" if "\n" in question.text else " ") + question.text
    verdict = verdict_in_words(question) if question.lines else ""
    return paragraphs(text, verdict, note if question.is_outdated else "")


def verdict_in_words(question: ReviewedQuestion) -> str:
    lines = question.lines
    given = [_pair(line.text, line.given) for line in lines if line.is_chosen]
    right = [
        _pair(line.text, line.expected)
        for line in lines
        if line.expected or line.verdict == Verdict.RIGHT
    ]
    points = [
        _("Your answer: %(answer)s") % {"answer": "; ".join(given) or _("none")},
        _("The right answer: %(answer)s") % {"answer": "; ".join(right)},
        *filter(None, [*(line.feedback for line in lines), question.feedback]),
    ]
    return bullets(point.replace("\n", "\n  ") for point in points)


def _pair(text: str, other: str) -> str:
    """Join staff's Markdown and a plain text. A block, such as code, needs lines of its own."""
    return " → ".join(filter(None, [f"\n{text}\n" if "\n" in text else text, plain(other)]))
