"""The log of what ops and tasks set, and what tasks propose."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from budgets.amounts import format_rupiah
from budgets.models.controls import CohortBudget, CourseBudget, SiteBudget, ToolBudget
from courses.models import Cohort, Course

LONGEST_REASON = 500


@dataclass(frozen=True)
class Setting:
    """One field of the site's, a course's, a cohort's or a tool's budget."""

    name: str
    course_id: int | None = None
    tool: str = ""
    cohort_id: int | None = None

    @property
    def model(self) -> Any:
        if self.tool:
            return ToolBudget
        if self.cohort_id:
            return CohortBudget
        return SiteBudget if self.course_id is None else CourseBudget

    @property
    def field(self) -> Any:
        return self.model._meta.get_field(self.name)

    @property
    def row_key(self) -> dict[str, Any]:
        if self.tool:
            return {"course_id": self.course_id, "tool": self.tool}
        if self.cohort_id:
            return {"cohort_id": self.cohort_id}
        return {"pk": 1} if self.course_id is None else {"course_id": self.course_id}

    @property
    def label(self) -> str:
        label = capfirst(str(self.field.verbose_name)).removesuffix(" (Rp)")
        return f"{label} ({self.tool})" if self.tool else label

    def shown(self, value: Any, inherited: int | None = None) -> str:
        if value is None:
            default = gettext("default")
            return default if inherited is None else f"{inherited} ({default})"
        if isinstance(value, bool):
            return gettext("yes") if value else gettext("no")
        if self.field.choices:
            return str(dict(self.field.choices).get(value, value)).partition(":")[0]
        if self.name.endswith("_idr"):
            return format_rupiah(Decimal(value))
        digits = number_format(Decimal(str(value)).normalize())
        return f"{digits}:1" if self.name == "compaction_ratio" else digits


class _OfASetting(models.Model):
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # None for the site.
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    cohort = models.ForeignKey(Cohort, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=32)
    tool = models.CharField(max_length=64, blank=True)
    # None is a blank field.
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        abstract = True

    @property
    def setting(self) -> Setting:
        return Setting(self.name, self.course_id, self.tool, self.cohort_id)

    def _describe(self, inherited: int | None = None) -> str:
        before, after = (self.setting.shown(side, inherited) for side in (self.before, self.after))
        owner = f"{self.course} · {self.cohort}" if self.cohort else self.course
        return f"{owner or gettext('The site')} · {self.setting.label}: {before} → {after}"


class Origin(models.TextChoices):
    DASHBOARD = "dashboard", _("on the dashboard")
    ADMIN = "admin", _("in the admin")
    TASK = "task", _("automatically")


class SettingChange(_OfASetting):
    """One logged change of a setting. It is never edited: an undo is another change."""

    # What a blank field of a tool's budget stood for at the time.
    inherited = models.PositiveIntegerField(null=True)
    origin = models.CharField(max_length=16, choices=Origin)
    # None for a task, and once the account is deleted.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    def __str__(self) -> str:
        return self._describe(self.inherited)

    @property
    def who(self) -> str:
        if self.author:
            return self.author.name or self.author.email
        return "Pandu" if self.origin == Origin.TASK else gettext("A deleted account")


class WatchVerdict(models.TextChoices):
    WATCHING = "watching", _("Watching completion")
    HELD = "held", _("Completion held")
    FELL = "fell", _("Completion fell")
    TOO_LITTLE = "too_little", _("Too few students to tell")
    SUPERSEDED = "superseded", _("No longer watched")


class CompletionWatch(models.Model):
    """The guard over one change of a replay budget."""

    change = models.OneToOneField(SettingChange, models.CASCADE, related_name="watch")
    verdict = models.CharField(max_length=16, choices=WatchVerdict, default=WatchVerdict.WATCHING)
    looked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.get_verdict_display()


class ProposalState(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"
    # The setting changed, or the figures no longer call for it.
    WITHDRAWN = "withdrawn"


class SettingProposal(_OfASetting):
    """A proposed change of a setting. Its `before` is the value in force, inherited or not."""

    # The figures that it rests on.
    grounds = models.JSONField()
    state = models.CharField(max_length=16, choices=ProposalState, default=ProposalState.OPEN)
    closed_at = models.DateTimeField(null=True)
    change = models.OneToOneField(
        SettingChange, models.SET_NULL, null=True, related_name="proposal"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["course", "name", "tool"],
                condition=models.Q(state="open"),
                name="one_open_proposal_a_setting",
            )
        ]

    def __str__(self) -> str:
        return self._describe()


class Calibration(models.Model):
    """When a course was last calibrated. Beat's own weekly clock starts again with each restart."""

    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    ran_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.course_id}, {self.ran_at}"
