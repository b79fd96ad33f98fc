"""Mail is stored with the change that it reports, and a worker sends it by SMTP."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from email.utils import formataddr, parseaddr
from functools import cache
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from common.task_queue import queue_on_commit
from courses.models import Course, Mail, School, User
from text.clean import clean

logger = logging.getLogger(__name__)

# After the n-th failure the next try comes 2ⁿ minutes later: a day and a half in all.
MOST_FAILURES = 11
KEPT_FOR = timedelta(days=90)

# SMTP's and TLS's errors are OSErrors. A ValueError is an address that can't go into a header.
_SEND_ERRORS = (OSError, ValueError)


def can_send_mail() -> bool:
    return bool(settings.PANDU_SMTP_URL)


def site_url(path: str) -> str:
    """The absolute URL of a path. It never comes from a request's Host header."""
    return settings.PANDU_URL.rstrip("/") + path


def send_mail(
    to: User,
    template: str,
    context: Mapping[str, Any],
    course: Course | None = None,
    calendar: str = "",
    key: str | None = None,
) -> None:
    """Write `templates/mail/TEMPLATE.txt` in the reader's language and zone, and queue it.

    Its first line is the subject. `to` may be an unsaved user. With no SMTP set, nothing happens.
    """
    if _is_reachable(to):
        _queue([_write(to, template, context, course, calendar=calendar, key=key)])


def send_mails(
    letters: Iterable[tuple[User, Mapping[str, Any]]], template: str, course: Course
) -> None:
    """Send each person the mail with their own context, in as few queries as for one."""
    school = cache(School.objects.current)
    _queue(
        [
            _write(to, template, {"school": school, **context}, course)
            for to, context in letters
            if _is_reachable(to)
        ]
    )


def _is_reachable(to: User) -> bool:
    return bool(can_send_mail() and to.address and to.is_active and not to.is_preview)


def _write(
    to: User, template: str, context: Mapping[str, Any], course: Course | None, **fields: Any
) -> Mail:
    subject, body = render_mail(to, template, context, course, to.language_in(course))
    fields |= {"subject": subject[:255], "body": body, "due_at": timezone.now()}
    return Mail(person_id=to.pk, to=to.address, **fields)


def _queue(mails: list[Mail]) -> None:
    if mails:
        Mail.objects.bulk_create(mails, batch_size=500, ignore_conflicts=True)
        queue_on_commit(deliver_mail)


def render_mail(
    to: User, template: str, context: Mapping[str, Any], course: Course | None, language: str
) -> tuple[str, str]:
    """The subject and the body, with times in the reader's zone."""
    # The template calls it, so only one that names the school costs a query.
    values = {"to": to, "course": course, "school": School.objects.current, **context}
    with translation.override(language), timezone.override(to.zone_in(course)):
        text = render_to_string(f"mail/{template}.txt", {"site": site_url(""), **values})
        hint = "" if to.email else _("You have no password: open Pandu from your LMS.")
    subject, _newline, body = f"{text.strip()}\n\n{hint}".partition("\n")
    return " ".join(subject.split()), body.strip() + "\n"


@shared_task
def deliver_mail() -> None:
    """Send what is due. Safe to run twice at once, and beat runs it for what was lost or failed."""
    if not can_send_mail():
        return
    due = Mail.objects.filter(due_at__lte=timezone.now()).select_for_update(skip_locked=True)
    connection = get_connection()
    try:
        while _send_next(due.order_by("due_at", "pk"), connection):
            pass
    finally:
        _disconnect(connection)


@shared_task
def forget_mail() -> None:
    Mail.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _send_next(due: QuerySet[Mail], connection: BaseEmailBackend) -> bool:
    """Send the next due mail, and say whether there may be more."""
    if (mail := due.first()) is None:
        return False
    try:
        connection.open()
    except _SEND_ERRORS as error:
        # All of them wait, or each would hold a worker's thread until it timed out too.
        logger.warning("The SMTP server can't be used: %s", _describe(error))
        for waiting in due.all():
            _postpone(waiting, error)
        return False
    try:
        connection.send_messages([_message(mail)])
    except _SEND_ERRORS as error:
        logger.warning("Mail %d failed: %s", mail.pk, type(error).__name__)
        _disconnect(connection)
        _postpone(mail, error)
    else:
        mail.error = ""
        _finish(mail)
    return True


def _message(mail: Mail) -> EmailMessage:
    school = School.objects.current()
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    message = EmailMessage(
        mail.subject,
        mail.body,
        from_email=formataddr((name or school.name, address)),
        to=[mail.to],
        reply_to=[school.email] if school.email else None,
        headers={"Auto-Submitted": "auto-generated"},
    )
    if mail.calendar:
        from icalendar import Calendar  # slow to load

        # Mail programs go by the method in the content type (RFC 6047).
        method = Calendar.from_ical(mail.calendar)["method"]
        message.attach("event.ics", mail.calendar, f"text/calendar; method={method}")
    return message


def _postpone(mail: Mail, error: Exception) -> None:
    mail.failures += 1
    mail.error = _describe(error)
    if mail.failures >= MOST_FAILURES:
        _finish(mail)
    else:
        mail.due_at = timezone.now() + timedelta(minutes=2**mail.failures)
        mail.save()


def _finish(mail: Mail) -> None:
    # The text may hold a link that sets a password.
    mail.body, mail.calendar, mail.due_at = "", "", None
    mail.save()


def _describe(error: Exception) -> str:
    return clean(f"{type(error).__name__}: {error}")[:255]


def _disconnect(connection: BaseEmailBackend) -> None:
    with suppress(*_SEND_ERRORS):
        connection.close()
