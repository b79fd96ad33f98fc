"""The completion guard: take back a replay budget after which fewer students finish."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from budgets.alerts import notify
from budgets.controls.calibration import Side, must_restore
from budgets.controls.changes import TASK, Conflict, superseded_by, undo
from budgets.figures.completion import WINDOW, module_completion, modules_begun
from budgets.figures.display import number, percent
from budgets.models import CompletionWatch, CourseBudget, Phase, SettingChange, Verdict

# Those who begin a module within this time of the change are compared.
SPAN = timedelta(days=28)
# Each look is another chance for noise to pass as a fall, so there are only four.
LOOKS = [WINDOW + timedelta(weeks=n) for n in (1, 2, 3, 4)]


def watch_completion() -> None:
    watches = CompletionWatch.objects.filter(verdict=Verdict.WATCHING)
    for pk in watches.order_by("pk").values_list("pk", flat=True):
        # A conflict means that ops changed it this very moment. The next run sees that.
        with suppress(Conflict), transaction.atomic():
            if watch := watches.select_for_update(skip_locked=True).filter(pk=pk).first():
                _look(watch)


def _look(watch: CompletionWatch) -> None:
    made, now = watch.change, timezone.now()
    looked_at = watch.looked_at or made.created_at
    if superseded_by(made):
        watch.verdict = Verdict.SUPERSEDED
    elif any(looked_at < made.created_at + each <= now for each in LOOKS):
        watch.verdict, watch.looked_at = _judge(made, now), now
    watch.save()


def _judge(made: SettingChange, now: datetime) -> Verdict:
    is_last = now >= made.created_at + LOOKS[-1]
    if made.course_id and CourseBudget.of(made.course_id).phase == Phase.OBSERVE:
        # A budget that refuses nothing is not to blame.
        return Verdict.SUPERSEDED if is_last else Verdict.WATCHING
    before = _baseline(made)
    after = _side(made.course_id, made.created_at, made.created_at + SPAN)
    if must_restore(before, after):
        _restore(made, before, after)
        return Verdict.FELL
    if not is_last:
        return Verdict.WATCHING
    return Verdict.HELD if before.is_enough and after.is_enough else Verdict.TOO_LITTLE


def _restore(made: SettingChange, before: Side, after: Side) -> None:
    restored = undo(made, TASK, _fall(before, after))

    def words() -> str:
        done = _("The old budget was restored: %(what)s.") % {"what": restored}
        return f"{done} {_fall(before, after)}"

    notify(f"rollback:{made.pk}", made.course, words)


def _baseline(made: SettingChange) -> Side:
    """Those whose 14 days were over by the change. A young course has too few of them, and adds
    those who met both budgets, which can only understate a fall."""
    start = made.created_at - WINDOW - SPAN
    untouched = _side(made.course_id, start, made.created_at - WINDOW)
    return untouched if untouched.is_enough else _side(made.course_id, start, made.created_at)


def _side(course_id: int | None, start: datetime, end: datetime) -> Side:
    students = modules_begun(course_id, start, end).values("user").distinct().count()
    return Side(module_completion(course_id, start, end), students)


def _fall(before: Side, after: Side) -> str:
    return _(
        "Module completion fell from %(before)s (%(then)s students) to %(after)s "
        "(%(now)s students) after the budget changed."
    ) % {
        "before": percent(before.completion.share or 0),
        "after": percent(after.completion.share or 0),
        "then": number(before.students),
        "now": number(after.students),
    }
