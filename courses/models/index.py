"""The search index. All of it can be rebuilt from the published lessons."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from pgvector.django import VectorField

from content.markup.kinds import PieceKind
from courses.models.course import Course
from courses.models.fields import BitsField
from courses.models.lesson import Lesson, LessonVersion
from courses.models.likely_questions import LikelyQuestion


class Passage(models.Model):
    """A section of a lesson, or a part of a long one."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    lesson = models.ForeignKey(Lesson, models.CASCADE, related_name="passages")
    version = models.ForeignKey(LessonVersion, models.CASCADE, related_name="+")
    # The lesson's title, then each heading down to this passage.
    headings = ArrayField(models.TextField())
    term_count = models.PositiveIntegerField()
    likely_questions = models.ManyToManyField(LikelyQuestion, related_name="+")

    def __str__(self) -> str:
        return " › ".join(self.headings)


class Sentence(models.Model):
    """The smallest thing that is cited: a sentence, a table row, a code block or a formula."""

    passage = models.ForeignKey(Passage, models.CASCADE, related_name="sentences")
    # Its passage's, so that a search need read no other table.
    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    version = models.ForeignKey(LessonVersion, models.CASCADE, related_name="+", db_index=False)
    # Both count from the start of the lesson.
    position = models.PositiveIntegerField()
    lead_in = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=16, choices=[(kind.value, kind.value) for kind in PieceKind])
    text = models.TextField()
    # If it has formulas, how a reply writes it so that they are drawn.
    markdown = models.TextField(blank=True, default="", db_default="")
    # A code block's language, or a list item's bullet or number.
    marker = models.CharField(max_length=32, blank=True)
    anchor = models.CharField(max_length=32)
    # How many lists it is inside.
    depth = models.PositiveSmallIntegerField(default=0, db_default=0)
    opens_paragraph = models.BooleanField(default=False, db_default=False)
    is_signpost = models.BooleanField(default=False)
    # Its page, slide or second in the original, as `Location` writes it.
    location = models.CharField(max_length=16, blank=True)
    # Its stems, with spaces between.
    terms = models.TextField()
    embedding = VectorField(null=True)
    # The sign of each number of the vector: a thirty-second of its size, to find near ones by.
    sketch = BitsField(null=True)
    embedding_model = models.CharField(max_length=255, blank=True, db_index=True)

    class Meta:
        indexes = [
            models.Index(fields=["version", "position"], name="sentences_in_order"),
            models.Index(
                fields=["course", "embedding_model"],
                include=["version", "sketch", "id"],
                name="sketches",
            ),
        ]

    def __str__(self) -> str:
        return self.text


class Posting(models.Model):
    """How often a term occurs in a passage: the inverted index that BM25 is computed from."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    term = models.CharField(max_length=64, db_collation="C")
    passage = models.ForeignKey(Passage, models.CASCADE, related_name="+")
    count = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["course", "term"], include=["passage", "count"], name="postings")
        ]

    def __str__(self) -> str:
        return self.term


class Word(models.Model):
    """A word as a course spells it, for mending a student's typing. It is never shown."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    text = models.CharField(max_length=64, db_collation="C")
    # With its capitals, if it is an acronym or a name like WhatsApp.
    written = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "text"], name="one_word_a_course")]

    def __str__(self) -> str:
        return self.text
