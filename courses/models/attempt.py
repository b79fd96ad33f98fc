"""A student's tries at a quiz. They belong to the person, so they move with them to any cohort."""

from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models import Avg, Exists, OuterRef, Q, Subquery
from django.db.models.functions import Round
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.limits import MAX_ATTEMPTS, MAX_MINUTES
from content.questions import GradeMethod
from courses.models.quiz import Quiz


class VoidReason(models.TextChoices):
    STAFF = "staff"
    # Every question was left out of it.
    EMPTY = "empty"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> Self:
        return self.filter(finished_at__isnull=False, void_reason="")

    def passing(self) -> Self:
        """The attempts by which a quiz is passed. It is `courses.activities.grades` in SQL."""
        own = Attempt.objects.counted().filter(user=OuterRef("user"), quiz=OuterRef("quiz"))
        is_first = ~Exists(own.filter(pk__lt=OuterRef("pk")))
        is_last = ~Exists(own.filter(pk__gt=OuterRef("pk")))
        mean = Subquery(own.values("quiz").annotate(mean=Round(Avg("score"), 2)).values("mean"))
        return self.counted().filter(
            Q(quiz__grade_method=GradeMethod.HIGHEST, passed=True)
            | Q(is_first, quiz__grade_method=GradeMethod.FIRST, passed=True)
            | Q(is_last, quiz__grade_method=GradeMethod.LAST, passed=True)
            | Q(is_last, quiz__grade_method=GradeMethod.MEAN, pass_mark__lte=mean)
        )


class Attempt(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="attempts")
    started_at = models.DateTimeField(default=timezone.now)
    # Its page has yet to be shown, and the clock starts anew when it is.
    is_unseen = models.BooleanField(default=False)
    finished_at = models.DateTimeField(null=True)
    # These three are copied from the quiz at the start. See `courses.quizzes.paper`.
    paper = models.JSONField(default=list)
    time_limit = models.PositiveSmallIntegerField(null=True)
    pass_mark = models.PositiveSmallIntegerField(default=0)
    # By the number of the question on the paper, from "1".
    responses = models.JSONField(default=dict)
    # By the same numbers, the keys that replace the paper's. See `courses.quizzes.corrections`.
    corrections = models.JSONField(default=dict)
    # By the same numbers, the share of its points that each question earned, like "2/3".
    shares = models.JSONField(default=dict)
    # Out of 100, once it is finished.
    score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    passed = models.BooleanField(default=False)
    ran_out = models.BooleanField(default=False)
    # What the answers earn. It is set only while `score` is one that staff gave.
    earned_score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    # A void attempt counts for nothing, and uses up none of the student's.
    void_reason = models.CharField(max_length=8, choices=VoidReason, blank=True)
    # The student has been shown the key on passing, so it stays shown.
    is_key_shown = models.BooleanField(default=False)
    # To see it they gave up their further attempts.
    is_final = models.BooleanField(default=False)
    # When its result was last changed.
    remarked_at = models.DateTimeField(null=True)

    objects = AttemptQuerySet.as_manager()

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

    @property
    def is_overridden(self) -> bool:
        return self.earned_score is not None


class MarkAction(models.TextChoices):
    REMARKED = "remarked", _("Marked again")
    OVERRIDDEN = "overridden", _("Score set by staff")
    VOIDED = "voided", _("Attempt voided")
    RESTORED = "restored", _("Change by staff undone")


class MarkChange(models.Model):
    """An entry of a quiz's log: a change to one attempt's result or, with no attempt, its cause."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="mark_changes")
    attempt = models.ForeignKey(Attempt, models.CASCADE, null=True, related_name="changes")
    action = models.CharField(max_length=16, choices=MarkAction)
    # None while the attempt is void.
    old_score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    new_score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    was_passed = models.BooleanField(default=False)
    is_passed = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.quiz}: {self.get_action_display()}"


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
