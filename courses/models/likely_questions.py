from django.db import models
from pgvector.django import VectorField

from content.limits import LONGEST_HEADING_PATH, LONGEST_LIKELY_QUESTION
from courses.models.lesson import Lesson


class LikelyQuestion(models.Model):
    """Something a student might type that one section answers, kept to find that section."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="likely_questions")
    # As its author wrote it. `sections_under` finds the sections that it names.
    heading = models.CharField(max_length=LONGEST_HEADING_PATH, blank=True)
    text = models.CharField(max_length=LONGEST_LIKELY_QUESTION)
    # Both belong to the search index, which fills them.
    embedding = VectorField(null=True)
    embedding_model = models.CharField(max_length=255, blank=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lesson", "heading", "text"], name="one_likely_question_a_heading"
            )
        ]

    def __str__(self) -> str:
        return self.text
