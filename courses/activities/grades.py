"""A student's result in an activity, and how a quiz's comes from the attempts that count."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from content.questions import GradeMethod
from courses.models import Attempt

# The large columns of an attempt, which its result doesn't need.
BULKY_FIELDS = ("paper", "responses", "corrections", "shares")


@dataclass(frozen=True)
class Grade:
    score: Decimal | None = None
    passed: bool = False


def round_score(value: Fraction) -> Decimal:
    return Decimal(math.floor(value * 100 + Fraction(1, 2))).scaleb(-2)


def attempt_grade(attempt: Attempt) -> Grade:
    """One attempt's result. It has no score while it is under way or void."""
    return Grade() if attempt.void_reason else Grade(attempt.score, attempt.passed)


def quiz_grade(method: str, attempts: Iterable[Attempt]) -> Grade:
    """The result of one student's attempts, which come oldest first."""
    counted = [each for each in attempts if each.score is not None and not each.void_reason]
    scores = [attempt.score or Decimal(0) for attempt in counted]
    if not counted:
        return Grade()
    match method:
        case GradeMethod.FIRST:
            return attempt_grade(counted[0])
        case GradeMethod.LAST:
            return attempt_grade(counted[-1])
        case GradeMethod.MEAN:
            mean = round_score(Fraction(sum(scores)) / len(scores))
            return Grade(mean, mean >= counted[-1].pass_mark)
    return Grade(max(scores), any(attempt.passed for attempt in counted))
