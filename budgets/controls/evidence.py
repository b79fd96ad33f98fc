"""The figures that proposals rest on, without simulated students."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, Max, Min
from django.utils import timezone

from budgets.caps import day_of
from budgets.controls.calibration import Quality, ReplayUsage
from budgets.controls.changes import RATIO, change_log
from budgets.figures import rollups
from budgets.models import Setting, ToolAttempt
from budgets.periods import DAY, Period, today
from budgets.replay.limits import TOOLS

LOOK_BACK = timedelta(days=28)


def usage_of(course_id: int, tool: str, budget: int) -> ReplayUsage:
    """Count a tool's replays under this budget. Other budgets cut the counts short elsewhere."""
    now = timezone.now()
    attempts = ToolAttempt.objects.filter(
        course=course_id,
        tool=tool,
        budget=budget,
        is_simulated=False,
        timestamp__gte=now - LOOK_BACK,
    )
    totals = attempts.aggregate(first=Min("timestamp"), count=Count("session_id", distinct=True))
    highest = attempts.filter(replay__gt=0).values("session_id").annotate(most=Max("replay"))
    replays = Counter(highest.values_list("most", flat=True))
    replays[0] = totals["count"] - replays.total()
    days = (now - (totals["first"] or now)).days
    return ReplayUsage(budget, days, dict(replays), TOOLS[tool].is_volatile)


def quality_by_day(course_id: int) -> list[Quality]:
    """Citation quality for each whole day since the ratio was last set, oldest first."""
    first = today() - LOOK_BACK
    if last_change := change_log(Setting(RATIO, course_id)).order_by("pk").last():
        first = max(first, day_of(last_change.created_at) + DAY)
    period = Period(first, today() - DAY)
    sums = rollups.read_sums(period, course_id, is_simulated=False)
    days = (sums.within(Period(day, day)) for day in period.days)
    return [Quality(day.total("judged"), day.total("citation_quality")) for day in days]
