from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.models.course import Course, Module

if TYPE_CHECKING:
    from courses.models.user import User


class QuizQuerySet(models.QuerySet["Quiz"]):
    def announced_to(self, user: "User") -> Self:
        """Quizzes whose title and dates, though not their questions, this user may see."""
        return self.filter(course__in=Course.objects.readable_by(user), is_published=True)

    def editable_by(self, user: "User") -> Self:
        return self.filter(course__in=Course.objects.editable_by(user))

    def required(self) -> Self:
        """Those that a student must pass to finish their module."""
        return self.filter(is_published=True, is_graded=True)


class Quiz(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes", editable=False)
    module = models.ForeignKey(
        Module, models.RESTRICT, related_name="quizzes", verbose_name=_("module")
    )
    key = models.CharField(_("key"), max_length=255, editable=False)
    position = models.PositiveIntegerField(_("position"), default=0)
    title = models.CharField(_("title"), max_length=200)
    is_published = models.BooleanField(_("published"), default=False)
    is_graded = models.BooleanField(_("graded"), default=True)
    imported = models.JSONField(default=dict, editable=False)

    objects = QuizQuerySet.as_manager()

    class Meta:
        ordering = ["module__position", "module_id", "position", "pk"]
        verbose_name = _("quiz")
        verbose_name_plural = _("quizzes")
        constraints = [models.UniqueConstraint(fields=["course", "key"], name="one_quiz_a_key")]

    def __str__(self) -> str:
        return self.title


class Attempt(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="attempts")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    # Out of 100, once it is finished.
    score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    passed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.user}, {self.quiz}"
