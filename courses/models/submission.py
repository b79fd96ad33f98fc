"""Work on an assignment, and its marks. It belongs to the person, so it follows them to any cohort.

Call `courses.completion.record_work` when a try is handed in, and `record_result` when a mark is
released, or changed after that.
"""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Self

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.rubrics import Rating, Rubric
from courses.models.assignment import Assignment
from courses.models.choices import Role
from courses.models.cohort import Cohort, Enrolment
from courses.models.user import User


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def handed_in(self) -> Self:
        return self.filter(submitted_at__isnull=False)

    def latest_tries(self) -> Self:
        """Of each student and assignment, the last try that was handed in."""
        own = Submission.objects.filter(user=OuterRef("user"), assignment=OuterRef("assignment"))
        return self.handed_in().filter(
            ~Exists(own.handed_in().filter(number__gt=OuterRef("number")))
        )

    def markable_by(self, user: User) -> Self:
        """What the students of this user's cohorts have handed in. Nobody marks their own work."""
        taught = Enrolment.objects.filter(
            role=Role.STUDENT,
            cohort__in=Cohort.objects.taught_by(user),
            user=OuterRef("user"),
            course=OuterRef("assignment__course"),
        )
        return self.handed_in().filter(Exists(taught)).exclude(user=user)

    def readable_by(self, user: User) -> Self:
        """A user's own tries, and those that they may mark. A draft is only its student's."""
        own = user.submissions.filter(user.within_reach("assignment__course"))
        return self.filter(Q(pk__in=own) | Q(pk__in=Submission.objects.markable_by(user)))


class Submission(models.Model):
    """One try at an assignment: a draft until `submitted_at` is set, and unchanged after that."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="submissions", db_index=False
    )
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    # Of the try, from 1.
    number = models.PositiveSmallIntegerField(default=1)
    text = models.TextField(_("text"), blank=True)
    # Addresses, as strings.
    links = models.JSONField(_("links"), default=list, blank=True)
    # Raise it with each save of the draft, to tell that a copy in another tab is stale.
    version = models.PositiveIntegerField(default=0)
    saved_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True)
    is_late = models.BooleanField(default=False)
    # The code that the student is given on handing in.
    receipt = models.CharField(max_length=32, blank=True)

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "assignment", "number"], name="one_submission_a_try"
            ),
            models.UniqueConstraint(
                fields=["user", "assignment"],
                condition=Q(submitted_at=None),
                name="one_draft_submission",
            ),
            models.UniqueConstraint(
                fields=["receipt"], condition=~Q(receipt=""), name="one_submission_a_receipt"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.assignment} ({self.number})"

    @property
    def is_draft(self) -> bool:
        return self.submitted_at is None


class SubmissionFileQuerySet(models.QuerySet["SubmissionFile"]):
    def readable_by(self, user: User) -> Self:
        return self.filter(submission__in=Submission.objects.readable_by(user))


class SubmissionFile(models.Model):
    """A photo or document of a try. `courses.assignments.storage` keeps its stored file."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    # As the student's device called it.
    name = models.CharField(_("name"), max_length=255)
    file = models.FileField(_("file"), max_length=255)
    size = models.PositiveBigIntegerField()
    # As its content shows, and not as the browser claimed.
    content_type = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = SubmissionFileQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("submission-file", args=[self.pk])

    @property
    def is_photo(self) -> bool:
        return self.content_type.startswith("image/")


class MarkQuerySet(models.QuerySet["Mark"]):
    def released(self) -> Self:
        return self.filter(released_at__isnull=False)

    def ready(self) -> Self:
        """Held marks that can be released: each has a score, or asks for another try."""
        return self.filter(Q(score__isnull=False) | Q(asks_retry=True), released_at=None)

    def counted(self) -> Self:
        """The marks that are students' results: of each one's tries, the last that is released."""
        later = Mark.objects.released().filter(
            submission__user=OuterRef("submission__user"),
            submission__assignment=OuterRef("submission__assignment"),
            submission__number__gt=OuterRef("submission__number"),
        )
        return self.released().filter(~Exists(later))

    def readable_by(self, user: User) -> Self:
        """A student's own marks once released, and all marks of the work that staff may mark."""
        held = Q(submission__user=user, released_at=None)
        return self.filter(submission__in=Submission.objects.readable_by(user)).exclude(held)


class Mark(models.Model):
    """A mentor's verdict on one try. It is held, and counts for nothing, until `released_at`."""

    submission = models.OneToOneField(Submission, models.CASCADE, related_name="mark")
    # These two are copied from the assignment when marking begins. Read the first through `rubric`.
    criteria = models.JSONField(default=list)
    pass_mark = models.PositiveSmallIntegerField()
    # Read and write it through `ratings`.
    verdicts = models.JSONField(default=list)
    feedback = models.TextField(_("feedback"), blank=True)
    # Out of 100: `rubric.score(ratings)` or, with no rubric, the mentor's own figure.
    score = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    passed = models.BooleanField(default=False)
    # Once released, it lets the student hand in again.
    asks_retry = models.BooleanField(default=False)
    # Save only over the version that the mentor saw, and raise it.
    version = models.PositiveIntegerField(default=1)
    marker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    marked_at = models.DateTimeField(default=timezone.now)
    released_at = models.DateTimeField(null=True)

    objects = MarkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(score=None, passed=False)
                | Q(score__isnull=False, score__range=(0, 100)),
                name="only_scored_marks_pass",
            ),
            models.CheckConstraint(
                condition=Q(released_at=None) | Q(score__isnull=False) | Q(asks_retry=True),
                name="released_marks_decide",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.submission}: {self.score}"

    @property
    def rubric(self) -> Rubric:
        return Rubric.from_json(self.criteria)

    @property
    def ratings(self) -> list[Rating]:
        """One for each criterion of `rubric`, in its order."""
        return [Rating(**row) for row in self.verdicts] or [Rating()] * len(self.criteria)

    @ratings.setter
    def ratings(self, ratings: Iterable[Rating]) -> None:
        self.verdicts = [asdict(rating) for rating in ratings]


class AssignmentAction(models.TextChoices):
    MARKED = "marked", _("Marked")
    RELEASED = "released", _("Mark released")
    CORRECTED = "corrected", _("Released mark changed")
    EXTENDED = "extended", _("Due date changed")


class AssignmentChange(models.Model):
    """An entry of an assignment's log: what staff did to one student's mark or due date."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="changes")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="assignment_changes"
    )
    # None for an extension.
    submission = models.ForeignKey(Submission, models.CASCADE, null=True, related_name="changes")
    action = models.CharField(max_length=16, choices=AssignmentAction)
    # The fields of the mark or the extension, by name.
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.TextField(blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.assignment}: {self.get_action_display()}"
