"""What a student is learning by heart, and when it comes back."""

from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import MD5

from courses.models.cards import PracticeCard
from courses.models.lesson import Lesson
from courses.models.quiz import Question


@dataclass(frozen=True)
class Subject:
    """What is reviewed: a card, a practice quiz's question, or a lesson's defining sentence."""

    card_id: int | None = None
    question_id: int | None = None
    lesson_id: int | None = None
    proof: str = ""


SUBJECT_FIELDS = tuple(vars(Subject()))


class ReviewItem(models.Model):
    """One student's memory of one `Subject`. Its days are those of the student's time zone."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="review_items")
    card = models.ForeignKey(PracticeCard, models.CASCADE, null=True, related_name="review_items")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="+")
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True, related_name="+")
    proof = models.TextField(blank=True)
    # As FSRS estimates them.
    stability = models.FloatField()
    difficulty = models.FloatField()
    answered_on = models.DateField()
    due_on = models.DateField()
    # None while the last answer was wrong.
    firm_until = models.DateField(null=True)
    # When it last used a place in the day's review, which practice and quizzes don't.
    reviewed_on = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "card"], name="one_review_a_card"),
            models.UniqueConstraint(fields=["user", "question"], name="one_review_a_question"),
            models.UniqueConstraint("user", "lesson", MD5("proof"), name="one_review_a_definition"),
            models.CheckConstraint(
                condition=Q(card__isnull=False, question=None, lesson=None)
                | Q(card=None, question__isnull=False, lesson=None)
                | Q(card=None, question=None, lesson__isnull=False),
                name="one_subject_a_review",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.due_on}"

    @property
    def subject(self) -> Subject:
        return Subject(self.card_id, self.question_id, self.lesson_id, self.proof)
