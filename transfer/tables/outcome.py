"""What an import did, for a command to print and for the admin to show beforehand."""

from collections import Counter
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class RowAction(models.TextChoices):
    CANCELLED = "cancelled", pgettext_lazy("imported row", "Cancelled")
    CHANGED = "changed", pgettext_lazy("imported row", "Changed")
    NEW = "new", pgettext_lazy("imported row", "New")
    UNCHANGED = "unchanged", pgettext_lazy("imported row", "Unchanged")


@dataclass(frozen=True)
class ReportLine:
    action: RowAction
    # A person, a slot or a term.
    subject: str
    detail: str
    # What it was before, if that has changed.
    before: str = ""

    def __str__(self) -> str:
        return f"{self.action.label}: {self.subject} · {self.detail}"


@dataclass(frozen=True)
class TableReport:
    lines: list[ReportLine]
    notes: list[str]

    @property
    def changes(self) -> list[ReportLine]:
        return [line for line in self.lines if line.action != RowAction.UNCHANGED]

    @property
    def summary(self) -> str:
        found = Counter(line.action for line in self.lines)
        counts = {action.value: found[action] for action in RowAction}
        if found[RowAction.CANCELLED]:
            text = _(
                "%(new)d new, %(changed)d changed, %(unchanged)d unchanged, "
                "%(cancelled)d cancelled."
            )
        else:
            text = _("%(new)d new, %(changed)d changed, %(unchanged)d unchanged.")
        return text % counts


def in_row(row: int, cause: str) -> str:
    return _("Row %(row)d: %(cause)s") % {"row": row, "cause": cause}
