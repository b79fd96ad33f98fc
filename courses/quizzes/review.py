"""What may be seen of a finished attempt. What is withheld isn't in these values at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from django.utils.translation import gettext as _

from common.times import when
from content.questions import FULL, QuestionKind, ReviewTime
from courses.access import NotAvailable
from courses.activities.grades import round_score
from courses.models import Attempt, Lesson, User
from courses.quizzes.attempts import attempt_for
from courses.quizzes.corrections import (
    has_only_other_rules,
    is_rekeyed,
    is_rewritten,
    with_present_key,
)
from courses.quizzes.limits import limits_for
from courses.quizzes.marking import last_correction, marked_questions, question_item
from courses.quizzes.marks import Response, mark, matched_answers
from courses.quizzes.paper import PaperItem
from courses.quizzes.sheet import choice_label
from courses.quizzes.status import QuizState, QuizStatus, quiz_status
from text.numbers import format_number


class Verdict(StrEnum):
    RIGHT = "right"
    PARTLY = "partly"
    WRONG = "wrong"
    BLANK = "blank"


@dataclass(frozen=True)
class LessonLink:
    key: str
    title: str
    url: str


@dataclass(frozen=True)
class ReviewLine:
    """A choice, a pair, or the box of a typed answer. `text` and `feedback` are Markdown."""

    text: str = ""
    is_chosen: bool = False
    # A choice's own, whether or not it was chosen. For the other kinds, the student's.
    verdict: Verdict = Verdict.BLANK
    # Plain text: what the student typed or matched, and what would have been right.
    given: str = ""
    expected: str = ""
    feedback: str = ""


@dataclass(frozen=True)
class ReviewedQuestion:
    number: int
    kind: QuestionKind
    text: str
    points: int
    earned: Decimal
    verdict: Verdict
    lines: tuple[ReviewLine, ...]
    feedback: str
    lesson: LessonLink | None
    # Its key or points changed after `earned` was given. If it was rewritten too, it has no lines.
    is_outdated: bool = False


@dataclass(frozen=True)
class Review:
    title: str
    url: str
    finished_at: datetime
    ran_out: bool
    score: Decimal
    pass_mark: int
    passed: bool
    # What else the student should know of the score, in words for them.
    notes: tuple[str, ...]
    is_void: bool
    # The questions on the paper, with any that were left out.
    length: int
    # Why there are no `questions`, in words for the student, or nothing.
    withheld: str
    questions: tuple[ReviewedQuestion, ...]
    # Those that teach what was missed.
    lessons: tuple[LessonLink, ...]


def review_for(user: User, attempt_id: int) -> Review:
    """All that this student may see of a finished attempt of theirs. Raises `NotAvailable`."""
    attempt = attempt_for(user, attempt_id)
    is_staff = limits_for(user, attempt.quiz).ignores_dates
    withheld = "" if is_staff else _why_withheld(quiz_status(user, attempt.quiz))
    return _review(attempt, user, withheld)


def full_review(attempt: Attempt, teacher: User) -> Review:
    """The review with nothing withheld, for staff whose access the caller has checked."""
    return _review(attempt, teacher, "")


def _why_withheld(status: QuizStatus) -> str:
    policy, is_closed = status.quiz.review, status.state is QuizState.CLOSED
    if policy == ReviewTime.NEVER:
        return _("This quiz shows only your score, not the answers.")
    if status.state is QuizState.RUNNING:
        return _("The answers are hidden while you have an attempt under way.")
    if policy == ReviewTime.AFTER_CLOSE and not is_closed:
        if status.closes_at is None:
            return _("The answers are shown after the quiz closes.")
        return _("The answers are shown from %(date)s.") % {"date": when(status.closes_at)}
    if status.may_stop:
        return _("The answers are hidden while you can still raise your score.")
    if policy == ReviewTime.WHEN_DONE and not status.is_done:
        return _("The answers are shown once you have passed, or can’t try again.")
    return ""


def _review(attempt: Attempt, reader: User, withheld: str) -> Review:
    if attempt.finished_at is None or attempt.score is None:
        raise NotAvailable(_("This attempt is not finished yet."))
    quiz, marked = attempt.quiz, marked_questions(attempt)
    lessons = lesson_links(reader, [item for item, _response in marked.values()])
    present = {question.pk: question_item(question) for question in quiz.questions.all()}

    def reviewed(number: str, item: PaperItem, response: Response) -> ReviewedQuestion:
        """The mark that was given, beside the key as it is now: a wrong one is never taught."""
        key, share = present.get(item.question_id or 0), Fraction(attempt.shares[number])
        shown, response = with_present_key(item, response, key)
        shown, lesson = replace(shown, points=item.points), lessons.get(item.lesson_id)
        question = review_question(int(number), shown, response, lesson, share)
        last = last_correction(attempt, number).key
        if key is None or not is_rekeyed(last, key):
            return question
        if has_only_other_rules(last, key):
            return replace(question, is_outdated=mark(shown, response) != share)
        if is_rewritten(item, key):
            # The old key may be wrong, and the new one may be another question's.
            question = replace(question, lines=(), feedback="")
        return replace(question, is_outdated=True)

    questions = tuple(reviewed(number, *question) for number, question in marked.items())
    # Someone who has to try again is told what to read, though not what was wrong.
    suggests = not withheld or quiz.review == ReviewTime.WHEN_DONE
    missed = {item.lesson for item in questions if suggests and item.verdict != Verdict.RIGHT}
    return Review(
        title=quiz.title,
        url=attempt.get_absolute_url(),
        finished_at=attempt.finished_at,
        ran_out=attempt.ran_out,
        score=attempt.score,
        pass_mark=attempt.pass_mark,
        passed=attempt.passed,
        notes=tuple(_notes(attempt)),
        is_void=bool(attempt.void_reason),
        length=len(attempt.paper),
        withheld=withheld,
        questions=() if withheld else questions,
        lessons=tuple(link for link in lessons.values() if link in missed),
    )


def _notes(attempt: Attempt) -> Iterator[str]:
    if attempt.void_reason:
        yield _("This attempt is void: it does not count, and uses up no attempt.")
    elif attempt.is_overridden:
        yield _("This score was set by staff.")
    numbers = map(str, range(1, len(attempt.paper) + 1))
    if left_out := ", ".join(number for number in numbers if number not in attempt.shares):
        yield _("Left out of the score: question %(numbers)s.") % {"numbers": left_out}


def lesson_links(reader: User, items: list[PaperItem]) -> dict[int | None, LessonLink]:
    rows = Lesson.objects.readable_by(reader).filter(pk__in={item.lesson_id for item in items})
    return {
        lesson.pk: LessonLink(lesson.key, lesson.published.title, lesson.get_absolute_url())
        for lesson in rows.select_related("course", "published").defer("body", "published__body")
        if lesson.published
    }


def review_question(
    number: int,
    item: PaperItem,
    response: Response,
    lesson: LessonLink | None,
    share: Fraction | None = None,
) -> ReviewedQuestion:
    """One question with its key, marked now unless it has a `share`. The caller may show it."""
    content, share = item.content, mark(item, response) if share is None else share
    verdict = _verdict(share) if response else Verdict.BLANK
    if content.kind == QuestionKind.MATCHING:
        lines = tuple(_pairs(item, response))
    elif content.kind in (QuestionKind.SHORT, QuestionKind.NUMERIC):
        feedback = "".join(answer.feedback for answer in matched_answers(item, response))
        expected = _expected(item)
        lines = (ReviewLine("", bool(response), verdict, "".join(response), expected, feedback),)
    else:
        lines = tuple(_choices(item, response))
    return ReviewedQuestion(
        number=number,
        kind=content.kind,
        text=content.text,
        points=item.points,
        earned=round_score(share * item.points),
        verdict=verdict,
        lines=lines,
        feedback=content.feedback,
        lesson=lesson,
    )


def _verdict(share: Fraction) -> Verdict:
    return Verdict.RIGHT if share >= 1 else Verdict.PARTLY if share > 0 else Verdict.WRONG


def _choices(item: PaperItem, response: Response) -> Iterator[ReviewLine]:
    kind = item.content.kind
    for place, choice in enumerate(item.content.answers):
        is_chosen = str(place) in response
        is_one_of_the_right = kind == QuestionKind.MULTIPLE and choice.credit > 0
        verdict = Verdict.RIGHT if is_one_of_the_right else _verdict(Fraction(choice.credit) / 100)
        feedback = choice.feedback if is_chosen else ""
        yield ReviewLine(choice_label(kind, choice), is_chosen, verdict, feedback=feedback)


def _pairs(item: PaperItem, response: Response) -> Iterator[ReviewLine]:
    for pair, place in zip(item.pairs, response or [""] * len(item.pairs), strict=True):
        given = item.matches[int(place)] if place else ""
        verdict = _verdict(Fraction(given == pair.match)) if place else Verdict.BLANK
        yield ReviewLine(pair.text, bool(place), verdict, given, pair.match, pair.feedback)


def _expected(item: PaperItem) -> str:
    language = item.language
    right = [answer for answer in item.content.answers if answer.credit == FULL]
    if item.content.kind == QuestionKind.SHORT:
        text = min((answer.text for answer in right), key=lambda pattern: "*" in pattern)
        return re.sub(r"(?<!\\)\*", "…", text).replace("\\*", "*")
    margin = f" ± {format_number(right[0].tolerance, language)}" if right[0].tolerance else ""
    return format_number(Decimal(right[0].text), language) + margin
