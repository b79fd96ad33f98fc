from django.db import models

from courses.models import Lesson
from courses.quizzes.paper import PaperItem
from memory.models import Turn


class PracticeQuestion(models.Model):
    """A practice question that a reply asks. The student's next message may be the answer."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="practice")
    # A copy, with its choices in the order in which they were shown.
    paper = models.JSONField()
    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="+")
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
