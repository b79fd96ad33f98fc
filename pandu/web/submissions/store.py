"""Remember which forms changed something, and what the answer was."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from pandu.models import Submission
from pandu.web.submissions.sent_form import SentForm

KEPT_FOR = timedelta(minutes=10)
# Forms that one browser sends this close together may arrive in any order.
SAME_MOMENT = timedelta(seconds=5)
# PostgreSQL's answer to a statement that changed at least one row.
_CHANGED_ROWS = re.compile(r"(INSERT 0|UPDATE|DELETE|MERGE) [1-9]")


def find(form: SentForm) -> Submission | None:
    return Submission.objects.filter(key=form.key).first()


def is_expired(submission: Submission) -> bool:
    return submission.at < timezone.now() - KEPT_FOR


def record(form: SentForm) -> None:
    row = Submission(key=form.key, browser=form.browser, page=form.page, content=form.content)
    Submission.objects.bulk_create([row], ignore_conflicts=True)


@contextmanager
def record_with_changes(form: SentForm) -> Iterator[None]:
    """Record the form beside each change to the database, so that both commit or neither does.

    A form that was refused or rolled back thus leaves no record, and can be sent again.
    """

    def watch(execute: Callable[..., Any], sql: Any, params: Any, many: bool, context: Any) -> Any:
        result = execute(sql, params, many, context)
        is_change = _CHANGED_ROWS.match(context["cursor"].statusmessage or "")
        if is_change and Submission._meta.db_table not in str(sql):
            record(form)
        return result

    with connection.execute_wrapper(watch):
        yield


def finish(form: SentForm, response: bytes) -> None:
    """Store a recorded form's response, and forget the forms that it may have undone.

    Stopping, starting and stopping again, from one page or by going back, must end stopped.
    """
    now = timezone.now()
    Submission.objects.filter(key=form.key).update(response=response, at=now)
    earlier = Q(page=form.page) | Q(browser=form.browser, at__lt=now - SAME_MOMENT)
    undone = earlier & ~Q(content=form.content) & Q(response__isnull=False)
    Submission.objects.filter(undone | Q(at__lt=now - KEPT_FOR)).delete()
