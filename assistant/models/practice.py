from django.db import models

from courses.models import Lesson, PracticeCard, Subject
from courses.quizzes.paper import PaperItem
from memory.models import Turn


class Side(models.TextChoices):
    """The side of a flashcard that was shown. After its back, the student judges their answer."""

    FRONT = "front"
    BACK = "back"


class PracticeQuestion(models.Model):
    """A practice question that a reply asks. The student's next message may be the answer."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="practice")
    # A copy, with its choices in the order in which they were shown.
    paper = models.JSONField()
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="+")
    card = models.ForeignKey(PracticeCard, models.SET_NULL, null=True, related_name="+")
    # The lesson's definition, if the question was made from one.
    proof = models.TextField(blank=True, default="", db_default="")
    # Empty for a question that Pandu marks.
    side = models.CharField(max_length=8, choices=Side, blank=True, default="", db_default="")
    is_review = models.BooleanField(default=False, db_default=False)
    # The request that began the round, and how far the round has come.
    about = models.TextField()
    number = models.PositiveSmallIntegerField()
    total = models.PositiveSmallIntegerField()
    right_before = models.PositiveSmallIntegerField(default=0)
    # None if a wrong answer gets the right one at once.
    hints_given = models.PositiveSmallIntegerField(null=True)
    is_right = models.BooleanField(null=True)

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"

    @property
    def item(self) -> PaperItem:
        return PaperItem.from_json(self.paper)

    @property
    def subject(self) -> Subject | None:
        """What the answer counts for in the student's review, if that still exists."""
        if self.proof:
            return Subject(lesson_id=self.lesson_id, proof=self.proof) if self.lesson_id else None
        question_id = self.item.question_id
        return Subject(self.card_id, question_id) if self.card_id or question_id else None
