"""When a call to another system is tried again, and when people are told."""

from datetime import datetime, timedelta

from django.utils import timezone

# After the n-th failure the next try comes 2ⁿ minutes later: almost three days in all.
MOST_FAILURES = 12
FAILURES_BEFORE_NOTICE = 4
# For one receiver. Then the task gives its worker back, and the sweep goes on.
RUN_SECONDS = 30


def next_try(failures: int) -> datetime | None:
    """When to try again after this many failures. None to give up."""
    return timezone.now() + timedelta(minutes=2**failures) if failures < MOST_FAILURES else None


def needs_notice(failures: int) -> bool:
    return failures in (FAILURES_BEFORE_NOTICE, MOST_FAILURES)
