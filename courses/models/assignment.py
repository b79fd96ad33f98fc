"""An assignment as editors write it, and its dates as they apply to one student."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from content.limits import LAST_DAY, LONGEST_MENTOR_NOTES, MAX_WEIGHT
from content.rubrics import Rubric
from courses.models.cohort import Cohort
from courses.models.lesson import Lesson, LessonQuerySet, PageKind

_DAYS = [MinValueValidator(1), MaxValueValidator(LAST_DAY)]


@dataclass(frozen=True)
class Deadlines:
    # Work that is handed in after it is late.
    due_at: datetime | None
    # Nothing can be handed in after it.
    cutoff_at: datetime | None

    def is_late(self, moment: datetime) -> bool:
        return self.due_at is not None and moment > self.due_at

    def is_closed(self, moment: datetime) -> bool:
        return self.cutoff_at is not None and moment > self.cutoff_at


class Assignment(Lesson):
    """A page of a module that is finished by handing work in, and not by reading it.

    As a `Lesson` with the same id it has a key, a place, release dates, versions, pictures and
    `attachments`, and its instructions are searched and cited. So `title` and `body` are the draft,
    and students read `published`. Fetch one with `readable_by`, `announced_to` or `editable_by`.
    """

    # For staff only: never shown to a student, indexed, or put in a student's prompt.
    mentor_notes = models.TextField(
        _("notes for mentors"),
        blank=True,
        max_length=LONGEST_MENTOR_NOTES,
        help_text=_("What a good answer holds. Students and their assistant never see this."),
    )
    # Read and write it through `rubric`.
    criteria = models.JSONField(_("rubric"), default=list, blank=True)
    pass_mark = models.PositiveSmallIntegerField(
        _("pass mark"), default=70, validators=[MaxValueValidator(100)], help_text=_("Out of 100.")
    )
    weight = models.PositiveSmallIntegerField(
        _("weight"),
        default=1,
        validators=[MaxValueValidator(MAX_WEIGHT)],
        help_text=_("In the gradebook’s average: 2 counts twice, and 0 not at all."),
    )
    is_required = models.BooleanField(
        _("must be passed"),
        default=True,
        help_text=_("If not, its mark is recorded, and its module can be finished without it."),
    )
    due_at = models.DateTimeField(_("due date"), null=True, blank=True)
    due_day = models.PositiveSmallIntegerField(
        _("due day"),
        null=True,
        blank=True,
        validators=_DAYS,
        help_text=_("It is due at the end of this day of each cohort."),
    )
    cutoff_at = models.DateTimeField(_("cut-off date"), null=True, blank=True)
    cutoff_day = models.PositiveSmallIntegerField(
        _("cut-off day"),
        null=True,
        blank=True,
        validators=_DAYS,
        help_text=_("No work is taken after this day of each cohort."),
    )

    objects: ClassVar[Any] = LessonQuerySet.as_manager()

    class Meta:
        verbose_name = _("assignment")
        verbose_name_plural = _("assignments")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.kind = PageKind.ASSIGNMENT
        super().save(*args, **kwargs)

    @property
    def rubric(self) -> Rubric:
        return Rubric.from_json(self.criteria)

    @rubric.setter
    def rubric(self, rubric: Rubric) -> None:
        """Store the rubric. Check its `problems` first."""
        self.criteria = rubric.as_json()

    def deadlines_in(
        self, cohort: Cohort, extension: "AssignmentExtension | None" = None
    ) -> Deadlines:
        """The dates of a cohort's student. With no due date, it is due at the cut-off.

        An extension only ever makes them later, and it never closes before it is due.
        """
        cutoff_at = cohort.deadline_of(self.cutoff_at, self.cutoff_day)
        due_at = cohort.deadline_of(self.due_at, self.due_day) or cutoff_at
        if due_at and extension:
            due_at = max(due_at, extension.due_at)
        return Deadlines(due_at, due_at and cutoff_at and max(cutoff_at, due_at))


class AssignmentExtension(models.Model):
    """A later due date that staff gave one student. `Assignment.deadlines_in` applies it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="assignment_extensions",
        db_index=False,
    )
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField(_("due date"))
    given_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    given_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "assignment"], name="one_extension_an_assignment"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.assignment}"
