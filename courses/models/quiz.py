"""A quiz and its questions, as editors write them."""

import re
from datetime import datetime
from typing import Any, Self

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from content.limits import LAST_DAY, MAX_ATTEMPTS, MAX_MINUTES, MAX_WEIGHT
from content.questions import (
    MAX_TEXT,
    Answer,
    GradeMethod,
    QuestionContent,
    QuestionKind,
    ReviewTime,
    Scoring,
)
from courses.models.cohort import Cohort
from courses.models.compiled import compiled
from courses.models.course import Course, Module
from courses.models.lesson import Lesson
from courses.models.user import User

_PICTURE = re.compile(r"!\[([^][]*)\]\([^()]*\)")


def _from_one_to(most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(1), MaxValueValidator(most)]


class QuizQuerySet(models.QuerySet["Quiz"]):
    def announced_to(self, user: User) -> Self:
        """Quizzes whose title and dates, though not their questions, this user may see."""
        return self.filter(course__in=Course.objects.readable_by(user), is_published=True)

    def editable_by(self, user: User) -> Self:
        return self.filter(course__in=Course.objects.editable_by(user))

    @compiled
    def shown_to(self, user: User) -> Self:
        """The announced quizzes, and for editors the drafts too, so that they can try them."""
        own = self.editable_by(user).filter(course__in=Course.objects.open_to(user))
        return self.announced_to(user) | own

    def with_hints(self) -> Self:
        inherited = models.Q(hints_first=None, course__hints_first=True)
        return self.filter(models.Q(hints_first=True) | inherited)

    def graded(self) -> Self:
        """The quizzes of the gradebook."""
        return self.filter(is_published=True, is_graded=True)


class Quiz(models.Model):
    course = models.ForeignKey(
        Course, models.CASCADE, related_name="quizzes", editable=False, verbose_name=_("course")
    )
    module = models.ForeignKey(
        Module, models.RESTRICT, related_name="quizzes", verbose_name=_("module")
    )
    key = models.CharField(_("key"), max_length=255, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)
    title = models.CharField(_("title"), max_length=200)
    description = models.TextField(_("instructions"), blank=True, max_length=MAX_TEXT)
    is_published = models.BooleanField(_("published"), default=False)
    # A draft that is kept only for its attempts.
    is_archived = models.BooleanField(default=False, editable=False)
    is_graded = models.BooleanField(
        _("graded"),
        default=True,
        help_text=_("A graded quiz is in the gradebook. Otherwise it is practice."),
    )
    pass_mark = models.PositiveSmallIntegerField(
        _("pass mark"), default=70, validators=[MaxValueValidator(100)], help_text=_("Out of 100.")
    )
    weight = models.PositiveSmallIntegerField(
        _("weight"),
        default=1,
        db_default=1,
        validators=[MaxValueValidator(MAX_WEIGHT)],
        help_text=_("In the gradebook’s average: 2 counts twice, and 0 not at all."),
    )
    is_required = models.BooleanField(
        _("must be passed"),
        default=True,
        help_text=_("If not, its mark is recorded, and its module can be finished without it."),
    )
    opens_at = models.DateTimeField(_("opening date"), null=True, blank=True)
    opens_day = models.PositiveSmallIntegerField(
        _("opening day"),
        null=True,
        blank=True,
        validators=_from_one_to(LAST_DAY),
        help_text=_("Counted from each cohort’s start: 1 is its first day, 8 a week later."),
    )
    closes_at = models.DateTimeField(_("closing date"), null=True, blank=True)
    closes_day = models.PositiveSmallIntegerField(
        _("closing day"),
        null=True,
        blank=True,
        validators=_from_one_to(LAST_DAY),
        help_text=_("It closes at the end of this day of each cohort."),
    )
    time_limit = models.PositiveSmallIntegerField(
        _("time limit"),
        null=True,
        blank=True,
        validators=_from_one_to(MAX_MINUTES),
        help_text=_("In minutes. Leave it empty for no limit."),
    )
    attempt_limit = models.PositiveSmallIntegerField(
        _("attempts allowed"),
        null=True,
        blank=True,
        validators=_from_one_to(MAX_ATTEMPTS),
        help_text=_("Leave it empty for no limit."),
    )
    grade_method = models.CharField(
        _("which attempt counts"), max_length=16, choices=GradeMethod, default=GradeMethod.HIGHEST
    )
    wait_minutes = models.PositiveSmallIntegerField(
        _("wait between attempts"),
        null=True,
        blank=True,
        validators=_from_one_to(MAX_MINUTES),
        help_text=_("In minutes. Leave it empty for no wait."),
    )
    shuffles_questions = models.BooleanField(_("shuffle the questions"), default=False)
    shuffles_choices = models.BooleanField(
        _("shuffle the choices"),
        default=True,
        help_text=_("Turn it off if a choice says something like “all of the above”."),
    )
    review = models.CharField(
        _("show answers and feedback"),
        max_length=16,
        choices=ReviewTime,
        default=ReviewTime.WHEN_DONE,
    )
    hints_first = models.BooleanField(
        _("hints before answers"),
        null=True,
        blank=True,
        choices=[(None, _("As the course does")), (True, _("Yes")), (False, _("No"))],
        help_text=_("When one of its questions comes up in the chat."),
    )
    imported = models.JSONField(default=dict, editable=False)

    objects = QuizQuerySet.as_manager()

    class Meta:
        ordering = ["module__position", "module_id", "position", "pk"]
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_quiz_a_key")]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the quiz. Publishing it takes it out of the archive."""
        self.is_archived &= not self.is_published
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("quiz", args=[self.pk])

    @property
    def must_be_passed(self) -> bool:
        return self.is_graded and self.is_required

    @property
    def is_open_book(self) -> bool:
        """Whether it is practice whose answers any student can see by trying it."""
        return not self.is_graded and self.review in (ReviewTime.AT_ONCE, ReviewTime.WHEN_DONE)

    def gives_hints(self, course: Course) -> bool:
        return course.hints_first if self.hints_first is None else self.hints_first

    def opening_in(self, cohort: Cohort) -> datetime | None:
        return cohort.release_of(self.opens_at, self.opens_day)

    def closing_in(self, cohort: Cohort) -> datetime | None:
        return cohort.deadline_of(self.closes_at, self.closes_day)


class Question(models.Model):
    """A quiz's question. Attempts keep a copy, which `courses.quizzes.remarking` corrects."""

    quiz = models.ForeignKey(
        Quiz, models.CASCADE, related_name="questions", verbose_name=_("quiz"), db_index=False
    )
    key = models.CharField(_("key"), max_length=255, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)
    name = models.CharField(
        _("name"), max_length=200, blank=True, help_text=_("Students do not see it.")
    )
    kind = models.CharField(
        _("kind of question"), max_length=16, choices=QuestionKind, default=QuestionKind.SINGLE
    )
    text = models.TextField(_("question"), max_length=MAX_TEXT)
    # Read and write it through `content`.
    answers = models.JSONField(_("answers"), default=list)
    feedback = models.TextField(
        _("explanation"),
        blank=True,
        max_length=MAX_TEXT,
        help_text=_("Shown with the right answer, whatever the student answered."),
    )
    scoring = models.CharField(
        _("marked by the rules of"), max_length=16, choices=Scoring, default=Scoring.PANDU
    )
    points = models.PositiveSmallIntegerField(_("points"), default=1, validators=_from_one_to(100))
    lesson = models.ForeignKey(
        Lesson,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="questions",
        verbose_name=_("lesson that teaches it"),
        help_text=_("A student who misses the question is pointed to it."),
    )
    imported = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["position", "pk"]
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        constraints = [
            models.UniqueConstraint(fields=["quiz", "key"], name="one_question_a_key"),
            models.CheckConstraint(condition=models.Q(points__gt=0), name="questions_have_points"),
        ]

    def __str__(self) -> str:
        words = _PICTURE.sub(r"\1", self.text).replace("**", "").replace("`", "").split()
        return self.name or Truncator(" ".join(words)).chars(80) or str(_("Picture"))

    @property
    def content(self) -> QuestionContent:
        answers = tuple(map(Answer.from_json, self.answers))
        kind, scoring = QuestionKind(self.kind), Scoring(self.scoring)
        return QuestionContent(kind, self.text, answers, self.feedback, scoring)

    @content.setter
    def content(self, content: QuestionContent) -> None:
        """Store the content. Check it with `question_problems` first."""
        self.kind, self.text, self.feedback = content.kind, content.text, content.feedback
        self.scoring = content.scoring
        self.answers = [answer.as_json() for answer in content.answers]


class QuizImage(models.Model):
    """A picture of a quiz's texts. It outlives them, since attempts keep copies of questions."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="images", db_index=False)
    # What the Markdown calls it: ![…](name)
    name = models.CharField(_("name"), max_length=255, editable=False)
    file = models.FileField(_("picture"), max_length=255)

    class Meta:
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")
        constraints = [
            models.UniqueConstraint(fields=["quiz", "name"], name="one_quiz_image_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def address_of(name: str) -> str:
        """A picture's address. It has only the digest, since a name may give the key away."""
        return reverse("quiz-image", args=[name.rpartition("-")[2]])
