"""The quiz coach's tools. They start from the values that the quiz pages are given."""

import re
from collections.abc import Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from assistant.core.agents import Agent
from assistant.core.results import Result
from assistant.core.student import StudentContext
from assistant.replies.markdown import bullets, link, paragraphs, plain
from assistant.tools.registry import Call, Text, tool
from assistant.understand.titles import (
    MODULE,
    QUESTION,
    QUIZ,
    attempt_in,
    best_titled,
    module_named,
    number_after,
)
from common.times import when
from common.versions import rows_version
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


@tool(Agent.QUIZ_COACH, gettext_lazy("Quizzes and scores"), quizzes_version, volatile=True)
def list_quizzes(call: Call, about: Text = "") -> Result:
    """The quizzes, with the student's scores, attempts left and deadlines. `about` narrows it by
    module or title."""
    named = quizzes_named(call.asker, about)
    if not named:
        return Result(_("I can't find a quiz for that in this course."), is_empty=True)
    # Practice that they haven't touched would bury what counts. Their latest attempt leads.
    named = [each for each in named if each.quiz.is_graded or each.attempts] or named
    named.sort(key=lambda each: -each.attempts[-1].pk if each.attempts else 0)
    is_stuck = any(e.state in (QuizState.USED_UP, QuizState.CLOSED) and not e.passed for e in named)
    advice = _("If you need another attempt, a mentor can give you one.") if is_stuck else ""
    text = paragraphs(bullets(map(_standing, named), MOST_LISTED), advice)
    return Result(text, needs_a_person=is_stuck)


# What may be reviewed changes with the clock, so nothing is served again.
@tool(Agent.QUIZ_COACH, gettext_lazy("Review an attempt"), quizzes_version, cacheable=False)
def review_quiz_attempt(call: Call, about: Text = "") -> Result:
    """What the student got wrong in an attempt, by default their latest, and what to read again.
    `about` may name the quiz, the attempt and a question's number."""
    wanted, rest = attempt_in(about)
    # In "kuis nomor 7" the number is the question's.
    quizzes = quizzes_named(call.asker, re.sub(rf"\b(?:{QUESTION}) \d+", "", normalise(rest)))
    finished = [
        (attempt.finished_at, place, standing)
        for standing in quizzes
        for place, attempt in enumerate(standing.attempts, 1)
        if attempt.finished_at
    ]
    if not finished:
        return Result(_("You have no finished attempt to look at yet."))
    _when, latest, standing = max(finished, key=lambda each: each[0])
    place = wanted or latest
    values = {"quiz": link(standing.quiz.title, standing.url), "place": place, "latest": latest}
    if place > latest:
        text = _("You have no finished attempt %(place)d in %(quiz)s. Your latest is %(latest)d.")
        return Result(text % values)
    review = review_for(call.asker.student, standing.attempts[place - 1].pk)
    number = question_number(about)
    if number == 0:
        number = len(review.questions)
    asked = next((each.text for each in review.questions if each.number == number), "")
    return Result(_reviewed(review, wanted and place, number), subject=asked)


def question_number(text: str) -> int | None:
    return number_after(QUESTION, attempt_in(text)[1])


def quizzes_named(asker: StudentContext, about: str) -> list[QuizStatus]:
    """All of them, unless the words pick some out."""
    modules = asker.overview().modules
    every = [each for module in modules for each in module.quizzes]
    if number_after(MODULE, about) is not None:
        module = module_named(modules, about)
        return list(module.quizzes) if module else []
    if number := number_after(QUIZ, about):
        titled = [each for each in every if number_after(QUIZ, each.quiz.title) == number]
        return titled or [each for each in every if each.quiz.is_graded][number - 1 : number]
    if quiz := best_titled(every, lambda each: each.quiz.title, about):
        return [quiz]
    module = module_named(modules, about)
    return list(module.quizzes) if module and module.quizzes else every


def _standing(standing: QuizStatus) -> str:
    parts = [_score(standing), _state(standing)]
    if standing.state is QuizState.OPEN and (left := standing.attempts_left) is not None:
        parts.append(
            ngettext("%(count)d attempt left", "%(count)d attempts left", left) % {"count": left}
        )
    if standing.state in (QuizState.OPEN, QuizState.UPCOMING) and standing.time_limit:
        limit = {"minutes": standing.time_limit}
        parts.append(_("time limit %(minutes)d min") % limit)
    if standing.quiz.is_graded and standing.quiz.pass_mark and not standing.passed:
        parts.append(_("pass mark %(mark)d") % {"mark": standing.quiz.pass_mark})
    return f"{link(standing.quiz.title, standing.url)}: {'; '.join(filter(None, parts))}"


def _score(standing: QuizStatus) -> str:
    if standing.best_score is None:
        return _("not taken yet")
    score = _("best score **%(score)s**") % {"score": _mark(standing.best_score)}
    return f"{score}, {_('passed') if standing.passed else _('not passed yet')}"


def _state(standing: QuizStatus) -> str:
    match standing.state:
        case QuizState.LOCKED:
            return _("locked until you finish the modules before it")
        case QuizState.UPCOMING if standing.opens_at:
            return _("opens %(time)s") % {"time": when(standing.opens_at)}
        case QuizState.RUNNING if standing.deadline:
            return _("your attempt ends %(time)s") % {"time": when(standing.deadline)}
        case QuizState.RUNNING:
            return _("you have an attempt under way")
        case QuizState.USED_UP:
            return _("no attempts left")
        case QuizState.CLOSED:
            return _("closed")
    if standing.closes_at:
        return _("closes %(time)s") % {"time": when(standing.closes_at)}
    return _("open, with no deadline")


def _reviewed(review: Review, place: int | None, number: int | None) -> str:
    """`place` is the attempt's number, if the student asked for one by it."""
    values = {"quiz": link(review.title, review.url), "score": _mark(review.score), "place": place}
    heading = _("Your latest score in %(quiz)s is **%(score)s**.")
    if place:
        heading = _("Your score in attempt %(place)d of %(quiz)s is **%(score)s**.")
    asked = [each for each in review.questions if each.number == number]
    is_missing = number and review.questions and not asked
    shown = asked or [each for each in review.questions if each.verdict != Verdict.RIGHT]
    lessons = [each.lesson for each in asked if each.lesson] or review.lessons
    return paragraphs(
        heading % values,
        review.withheld,
        _("It has no question %(number)d.") % {"number": number} if is_missing else "",
        _("You got everything right.") if review.questions and not shown else "",
        *map(_question, shown[:MOST_REVIEWED]),
        _("Worth reading again:") if lessons else "",
        bullets(link(each.title, each.url) for each in lessons),
    )


def _question(question: ReviewedQuestion) -> str:
    heading = _("Question %(number)d") % {"number": question.number}
    return paragraphs(f"**{heading}.** {plain(question.text)}", verdict_in_words(question))


def verdict_in_words(question: ReviewedQuestion) -> str:
    lines = question.lines
    given = [_pair(each.text, each.given) for each in lines if each.is_chosen]
    right = [
        _pair(each.text, each.expected)
        for each in lines
        if each.expected or each.verdict == Verdict.RIGHT
    ]
    points = [
        _("Your answer: %(answer)s") % {"answer": _joined(given) or _("none")},
        _("The right answer: %(answer)s") % {"answer": _joined(right)},
        *(plain(each) for each in [*(e.feedback for e in lines), question.feedback] if each),
    ]
    return bullets(points)


def _pair(text: str, other: str) -> str:
    return " → ".join(filter(None, [text, other]))


def _joined(texts: Sequence[str]) -> str:
    return "; ".join(map(plain, texts))


def _mark(score: object) -> str:
    return number_format(f"{score:.2f}".rstrip("0").rstrip("."))
