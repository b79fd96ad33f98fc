"""Spaced repetition: each answer moves the day on which its subject comes back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from fractions import Fraction

import fsrs
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from courses.models import Attempt, Course, ReviewItem, Subject, User

# A subject is due when the chance of recalling it falls to the first, and shaky below the second.
_DUE, _FIRM = (
    fsrs.Scheduler(
        desired_retention=retention, learning_steps=(), relearning_steps=(), enable_fuzzing=False
    )
    for retention in (0.9, 0.8)
)


@dataclass(frozen=True)
class Recall:
    """The fields of a `ReviewItem` that an answer sets."""

    stability: float
    difficulty: float
    answered_on: date
    due_on: date
    firm_until: date | None


_RECALL_FIELDS = list(Recall.__annotations__)


def after_answer(before: Recall | ReviewItem | None, is_right: bool, today: date) -> Recall:
    """Schedule in whole days, so that last night's answer counts as yesterday's."""
    card = fsrs.Card(card_id=0)
    if before:
        today = max(today, before.answered_on)
        card.state, card.step, card.last_review = fsrs.State.Review, None, _at(before.answered_on)
        card.stability, card.difficulty = before.stability, before.difficulty
    rating = fsrs.Rating.Good if is_right else fsrs.Rating.Again
    due, firm = (plan.review_card(card, rating, _at(today))[0] for plan in (_DUE, _FIRM))
    assert due.stability is not None
    assert due.difficulty is not None
    firm_until = firm.due.date() if is_right else None
    return Recall(due.stability, due.difficulty, today, due.due.date(), firm_until)


def today_for(user: User, course: Course) -> date:
    return timezone.localdate(timezone=user.zone_in(course))


@transaction.atomic
def record_answers(
    user: User, course: Course, answers: Mapping[Subject, bool], *, in_review: bool = False
) -> None:
    """Schedule what was answered. A card always comes back, and the rest once it was missed.

    What is missed outside the review is due at once. The same result twice in a day counts once.
    """
    today = today_for(user, course)
    wanted = Q(*(Q(**vars(subject)) for subject in answers), _connector=Q.OR)
    stored = {item.subject: item for item in user.review_items.filter(wanted)}
    new, changed = list[ReviewItem](), list[ReviewItem]()
    for subject, is_right in answers.items():
        before = stored.get(subject)
        if is_right and not (before or subject.card_id):
            continue
        item = before or ReviewItem(user=user, **vars(subject))
        is_repeat = before and (before.answered_on, bool(before.firm_until)) == (today, is_right)
        recall = after_answer(before, is_right, today)
        if not is_repeat:
            vars(item).update(vars(recall))
        if in_review:
            item.reviewed_on, item.due_on = today, max(item.due_on, recall.due_on)
        elif not is_right and item.reviewed_on != today:
            item.due_on = today
        (changed if before else new).append(item)
    ReviewItem.objects.bulk_create(new, ignore_conflicts=True)
    ReviewItem.objects.bulk_update(changed, [*_RECALL_FIELDS, "reviewed_on"])


def record_attempt(attempt: Attempt) -> None:
    """Schedule the questions of a marked attempt, if its quiz is practice that shows its key."""
    quiz = attempt.quiz
    if not quiz.is_open_book:
        return
    ids = {str(number): item["question_id"] for number, item in enumerate(attempt.paper, 1)}
    present = set(quiz.questions.values_list("pk", flat=True))
    answers = {
        Subject(question_id=ids[number]): Fraction(share) >= 1
        for number, share in attempt.shares.items()
        if ids[number] in present
    }
    record_answers(attempt.user, quiz.course, answers)


def _at(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)
