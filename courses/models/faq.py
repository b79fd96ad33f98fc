"""Verified answers. `courses.faq` makes them readable and searchable."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce, Lower
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from content.limits import LONGEST_ANSWER, LONGEST_QUESTION
from courses.models.course import Course
from courses.models.lesson import Lesson
from courses.models.user import User

QUESTION_TAKEN = _("This question already has a verified answer.")


class VerifiedAnswerQuerySet(models.QuerySet["VerifiedAnswer"]):
    def offered_in(self, course: Course | int) -> Self:
        """The course's answers and the site's, except unreviewed ones whose lesson was deleted."""
        answers = self.filter(Q(course=course) | Q(course=None))
        return answers.exclude(lesson=None, checked_version__isnull=False)

    def editable_by(self, user: User) -> Self:
        """An editor's courses' answers. The site's show in every course, so only ops edit them."""
        own = Q(course__in=Course.objects.editable_by(user))
        return self.filter(own | Q(course=None) if user.is_ops else own)

    def needing_review(self) -> Self:
        linked = self.filter(checked_version__isnull=False)
        linked = linked.alias(version=Coalesce("lesson__published", 0))
        return linked.filter(Q(lesson=None) | ~Q(version=F("checked_version")))


class VerifiedAnswer(models.Model):
    """A question and answer that staff wrote or approved. With no course, it is the site's."""

    course = models.ForeignKey(
        Course,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="verified_answers",
        verbose_name=_("course"),
    )
    question = models.CharField(
        pgettext_lazy("frequently asked", "question"), max_length=LONGEST_QUESTION
    )
    wordings = models.TextField(
        _("other wordings"),
        blank=True,
        help_text=_("Other ways in which students ask this, one a line."),
    )
    answer = models.TextField(_("answer"), max_length=LONGEST_ANSWER)
    lesson = models.ForeignKey(
        Lesson,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("lesson"),
        help_text=_(
            "Only students who can read the lesson get the answer. "
            "It is flagged for review when the lesson changes."
        ),
    )
    # The id of the lesson's published version when this was last checked; 0 if it had none.
    checked_version = models.PositiveBigIntegerField(null=True, editable=False)
    imported = models.JSONField(default=dict, editable=False)

    objects = VerifiedAnswerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        verbose_name = _("verified answer")
        verbose_name_plural = _("verified answers")
        constraints = [
            models.UniqueConstraint(
                "course",
                Lower("question"),
                nulls_distinct=False,
                name="one_answer_a_question",
                violation_error_message=QUESTION_TAKEN,
            ),
            models.CheckConstraint(
                condition=Q(course__isnull=False) | Q(lesson=None),
                name="site_answers_have_no_lesson",
                violation_error_message=_("The lesson must belong to the answer’s course."),
            ),
        ]

    def __str__(self) -> str:
        return self.question

    @property
    def samples(self) -> list[str]:
        return [self.question, *self.wordings.splitlines()]

    @property
    def needs_review(self) -> bool:
        return self.checked_version != self._lesson_version()

    def mark_checked(self) -> None:
        self.checked_version = self._lesson_version()

    def _lesson_version(self) -> int | None:
        return (self.lesson.published_id or 0) if self.lesson else None
