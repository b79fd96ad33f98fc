"""The one hook by which the layers above learn what students have achieved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum


class EventKind(StrEnum):
    ENROLLED = "enrolled"
    # It may have changed. `courses.activities.results` has what it is now.
    RESULT_CHANGED = "result_changed"
    MODULE_FINISHED = "module_finished"
    COURSE_FINISHED = "course_finished"
    # A mark was corrected, or a module was added. It can then be finished again, as a module can.
    COURSE_REOPENED = "course_reopened"
    CERTIFICATE_ISSUED = "certificate_issued"
    CERTIFICATE_REVOKED = "certificate_revoked"


@dataclass(frozen=True)
class Event:
    """Something that happened to a student of a course. What staff try out makes none."""

    kind: EventKind
    user_id: int
    course_id: int
    module_id: int | None = None
    # The `Activity.id` whose result changed.
    activity_id: str = ""


EventHook = Callable[[Sequence[Event]], None]

_hooks: list[EventHook] = []


def register_event_hook(hook: EventHook) -> None:
    """Add a function to call in the transaction of a change, once all progress is up to date.

    One call may hold a whole cohort's events. The transaction may be a preview that is rolled back,
    so store what is to be done, and queue it on commit.
    """
    _hooks.append(hook)


def emit(events: Sequence[Event]) -> None:
    if events:
        # The upper layers first, so that they hear of a cause before what a lower hook emits.
        for hook in reversed(_hooks):
            hook(events)
