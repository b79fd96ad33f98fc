from django.db import models
from pgvector.django import VectorField

from content.limits import LONGEST_HEADING_PATH, LONGEST_LIKELY_QUESTION
from courses.models.fields import BitsField
from courses.models.lesson import Lesson


class QuestionOrigin(models.TextChoices):
    # Only these are removed by a course folder that lacks them.
    FILE = "file"
    # Added or reworded on the site.
    EDITOR = "editor"
    # Only these are replaced when their section is read again.
    MODEL = "model"


class LikelyQuestion(models.Model):
    """Something a student might type that one section answers, kept to find that section."""

    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="likely_questions")
    # As its author wrote it. `sections_under` finds the sections that it names.
    heading = models.CharField(max_length=LONGEST_HEADING_PATH, blank=True)
    # A sentence's anchor. While that sentence stands, only its part of a long section is meant.
    anchor = models.CharField(max_length=32, blank=True, db_default="")
    text = models.CharField(max_length=LONGEST_LIKELY_QUESTION)
    origin = models.CharField(
        max_length=8,
        choices=QuestionOrigin,
        default=QuestionOrigin.FILE,
        db_default=QuestionOrigin.FILE,
    )
    # These belong to the search index, which fills them.
    embedding = VectorField(null=True)
    sketch = models.GeneratedField(
        expression=models.Func("embedding", function="binary_quantize", output_field=BitsField()),
        output_field=BitsField(),
        db_persist=True,
    )
    embedding_model = models.CharField(max_length=255, blank=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["lesson", "embedding_model"],
                include=["sketch", "id"],
                name="question_sketches",
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["lesson", "heading", "text"], name="one_likely_question_a_heading"
            )
        ]

    def __str__(self) -> str:
        return self.text
