"""A student's tries at a quiz. They belong to the person, so they move with them to any cohort."""

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.limits import MAX_ATTEMPTS, MAX_MINUTES
from courses.models.quiz import Quiz


class Attempt(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="attempts")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    # These three are copied from the quiz at the start. See `courses.quizzes.paper`.
    paper = models.JSONField(default=list)
    time_limit = models.PositiveSmallIntegerField(null=True)
    pass_mark = models.PositiveSmallIntegerField(default=0)
    # By the number of the question on the paper, from "1".
    responses = models.JSONField(default=dict)
    # Out of 100, once it is finished.
    score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    passed = models.BooleanField(default=False)
    ran_out = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "quiz"], condition=Q(finished_at=None), name="one_running_attempt"
            ),
            models.CheckConstraint(
                condition=Q(finished_at=None, score=None, passed=False)
                | Q(finished_at__isnull=False, score__isnull=False, score__range=(0, 100)),
                name="only_finished_attempts_are_marked",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.quiz}"

    def get_absolute_url(self) -> str:
        return reverse("attempt", args=[self.pk])


class Extension(models.Model):
    """What staff gave one student beyond a quiz's own limits."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="extensions", db_index=False
    )
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="extensions")
    minutes = models.PositiveSmallIntegerField(
        _("extra minutes"), default=0, validators=[MaxValueValidator(MAX_MINUTES)]
    )
    attempts = models.PositiveSmallIntegerField(
        _("extra attempts"), default=0, validators=[MaxValueValidator(MAX_ATTEMPTS)]
    )
    closes_at = models.DateTimeField(_("open until"), null=True, blank=True)
    given_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    given_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "quiz"], name="one_extension_a_quiz")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.quiz}"
