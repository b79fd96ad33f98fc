"""The completion guard: take back a replay budget after which fewer students finish."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from budgets.alerts import notify_ops
from budgets.controls.calibration import CompletionSample, must_restore
from budgets.controls.changes import TASK, SettingConflict, superseded_by, undo_change
from budgets.figures.completion import WINDOW, module_completion, modules_begun
from budgets.figures.display import number, percent
from budgets.models import CompletionWatch, CourseBudget, Phase, SettingChange, WatchVerdict

# Those who begin a module within this time of the change are compared.
SPAN = timedelta(days=28)
# Each look is another chance for noise to pass as a fall, so there are only four.
LOOKS = [WINDOW + timedelta(weeks=n) for n in (1, 2, 3, 4)]


def watch_completion() -> None:
    watches = CompletionWatch.objects.filter(verdict=WatchVerdict.WATCHING)
    for pk in watches.order_by("pk").values_list("pk", flat=True):
        # A conflict means that ops changed it this very moment. The next run sees that.
        with suppress(SettingConflict), transaction.atomic():
            if watch := watches.select_for_update(skip_locked=True).filter(pk=pk).first():
                _check(watch)


def _check(watch: CompletionWatch) -> None:
    change, now = watch.change, timezone.now()
    looked_at = watch.looked_at or change.created_at
    if superseded_by(change):
        watch.verdict = WatchVerdict.SUPERSEDED
    elif any(looked_at < change.created_at + delay <= now for delay in LOOKS):
        watch.verdict, watch.looked_at = _verdict(change, now), now
    watch.save()


def _verdict(change: SettingChange, now: datetime) -> WatchVerdict:
    is_last = now >= change.created_at + LOOKS[-1]
    if change.course_id and CourseBudget.of(change.course_id).phase == Phase.OBSERVE:
        # A budget that refuses nothing is not to blame.
        return WatchVerdict.SUPERSEDED if is_last else WatchVerdict.WATCHING
    before = _baseline(change)
    after = _sample(change.course_id, change.created_at, change.created_at + SPAN)
    if must_restore(before, after):
        _restore(change, before, after)
        return WatchVerdict.FELL
    if not is_last:
        return WatchVerdict.WATCHING
    return WatchVerdict.HELD if before.is_enough and after.is_enough else WatchVerdict.TOO_LITTLE


def _restore(change: SettingChange, before: CompletionSample, after: CompletionSample) -> None:
    restored = undo_change(change, TASK, _describe_fall(before, after))

    def words() -> str:
        done = _("The old budget was restored: %(what)s.") % {"what": restored}
        return f"{done} {_describe_fall(before, after)}"

    notify_ops(f"rollback:{change.pk}", change.course, words)


def _baseline(change: SettingChange) -> CompletionSample:
    """Sample those whose 14 days were over by the change."""
    start = change.created_at - WINDOW - SPAN
    untouched = _sample(change.course_id, start, change.created_at - WINDOW)
    # A young course adds those who met both budgets, which can only understate a fall.
    return untouched if untouched.is_enough else _sample(change.course_id, start, change.created_at)


def _sample(course_id: int | None, start: datetime, end: datetime) -> CompletionSample:
    students = modules_begun(course_id, start, end).values("user").distinct().count()
    return CompletionSample(module_completion(course_id, start, end), students)


def _describe_fall(before: CompletionSample, after: CompletionSample) -> str:
    return _(
        "Module completion fell from %(before)s (%(then)s students) to %(after)s "
        "(%(now)s students) after the budget changed."
    ) % {
        "before": percent(before.completion.share or 0),
        "after": percent(after.completion.share or 0),
        "then": number(before.students),
        "now": number(after.students),
    }
