"""Traffic and progress, written at the moment on the clock."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from budgets.controls.changes import Author, change_setting
from budgets.models import InferenceMetric, Origin, Setting, ToolAttempt
from budgets.replay.limits import limits_in
from budgets.tasks import review_budgets
from courses.models import Module, ModuleProgress, User

SEARCH = "search_modules"
DAY = timedelta(days=1)
OPS = Author(Origin.DASHBOARD)


def set_to(course, name, value, tool=""):
    return change_setting(Setting(name, course and course.pk, tool), value, OPS, "A test")


def budget_of(course, tool=SEARCH):
    return limits_in(course and course.pk)[tool].replays


def conversations(course, count, replays=0, tool=SEARCH, **fields):
    """Of each, only its last attempt."""
    same = {"course": course, "tool": tool, "budget": budget_of(course, tool), "latency_ms": 5}
    same |= {"round": replays, "replay": replays, "outcome": "cached", **fields}
    ToolAttempt.objects.bulk_create(
        ToolAttempt(session_id=uuid4(), turn_id=uuid4(), **same) for _ in range(count)
    )


def judged(course, quality, count=20, **fields):
    same = {"course": course, "citation_quality": quality, "latency_ms": 5, **fields}
    InferenceMetric.objects.bulk_create(
        InferenceMetric(session_id=uuid4(), turn_id=uuid4(), **same) for _ in range(count)
    )


def students_begin(course, count, finishing, modules=1, **fields):
    users = User.objects.bulk_create(
        User(email=f"{uuid4().hex}@example.com", **fields) for _ in range(count)
    )
    done = timezone.now() + 5 * DAY
    for n in range(modules):
        module = Module.objects.get_or_create(course=course, key=f"m{n}", position=n, title="M")[0]
        ModuleProgress.objects.bulk_create(
            ModuleProgress(user=user, module=module, finished_at=done if i < finishing else None)
            for i, user in enumerate(users)
        )


def days_pass(clock, days):
    """Then the hourly task runs."""
    clock.shift(days * DAY)
    review_budgets()
