"""Why a student may need their mentor. It is decided from plain values."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db import models
from django.utils.translation import gettext_lazy as _

from courses.activities.results import Activity

QUIET_AFTER = timedelta(days=7)


class Topic(models.TextChoices):
    FAILING = "failing", _("Keep failing")
    OVERDUE = "overdue", _("Overdue")
    QUIET = "quiet", _("Gone quiet")


class Reason(StrEnum):
    NO_TRIES_LEFT = "no_tries_left"
    KEEPS_FAILING = "keeps_failing"
    CLOSED = "closed"
    LATE = "late"
    QUIET = "quiet"
    NOT_STARTED = "not_started"


_TOPICS = {
    Reason.NO_TRIES_LEFT: Topic.FAILING,
    Reason.KEEPS_FAILING: Topic.FAILING,
    Reason.CLOSED: Topic.OVERDUE,
    Reason.LATE: Topic.OVERDUE,
    Reason.QUIET: Topic.QUIET,
    Reason.NOT_STARTED: Topic.QUIET,
}


@dataclass(frozen=True)
class Pending:
    """A quiz or an assignment that a student has yet to pass, and that waits for no mentor."""

    activity: Activity
    opens_at: datetime | None
    # With any extension. None where no date binds the student's next try.
    due_at: datetime | None
    closes_at: datetime | None
    failures: int
    # So many failures are a pattern.
    too_many_failures: int
    has_tries_left: bool

    def is_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and now > self.closes_at


@dataclass(frozen=True)
class Concern:
    reason: Reason
    activity: Activity | None = None
    # When it was due or closed, or when the student was last active or could begin.
    since: datetime | None = None
    failures: int = 0

    @property
    def topic(self) -> Topic:
        return _TOPICS[self.reason]


def pending_concerns(items: Iterable[Pending], began_at: datetime, now: datetime) -> list[Concern]:
    return [concern for item in items if (concern := _concern(item, began_at, now))]


def _concern(item: Pending, began_at: datetime, now: datetime) -> Concern | None:
    """What is optional counts only while the student could still do something about it."""
    activity, is_required = item.activity, item.activity.is_required
    if not item.has_tries_left:
        return Concern(Reason.NO_TRIES_LEFT, activity, None, item.failures) if is_required else None
    if item.is_closed(now):
        return Concern(Reason.CLOSED, activity, item.closes_at) if is_required else None
    if item.failures >= item.too_many_failures:
        return Concern(Reason.KEEPS_FAILING, activity, None, item.failures)
    if item.due_at and now > item.due_at and (is_required or item.due_at > began_at):
        return Concern(Reason.LATE, activity, item.due_at)
    return None


def quiet_concern(
    active_at: datetime | None, began_at: datetime, has_work_since: datetime | None, now: datetime
) -> Concern | None:
    """A student is quiet only once they have left alone, for a week, something they could do."""
    if has_work_since is None:
        return None
    if now - max(active_at or began_at, began_at, has_work_since) < QUIET_AFTER:
        return None
    return Concern(Reason.QUIET if active_at else Reason.NOT_STARTED, since=active_at or began_at)
