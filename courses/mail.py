"""Mail is stored with the change that it reports, and a worker sends it by SMTP."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from smtplib import SMTPException
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone, translation

from courses.models import Course, Mail, School, User
from courses.queueing import queue_on_commit

logger = logging.getLogger(__name__)

# After the n-th failure the next try comes 2ⁿ minutes later: a day and a half in all.
MOST_FAILURES = 11


def can_send_mail() -> bool:
    return bool(settings.PANDU_SMTP_URL)


def site_url(path: str) -> str:
    """An address for use outside the site. It never comes from a request's Host header."""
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
    if not can_send_mail() or not to.is_active or to.is_preview:
        return
    values = {"to": to, "course": course, "school": School.objects.current(), **context}
    with translation.override(to.language_in(course)), timezone.override(to.zone_in(course)):
        text = render_to_string(f"mail/{template}.txt", {"site": site_url(""), **values})
    subject, _, body = text.strip().partition("\n")
    mail = Mail(
        key=key,
        to=to.email,
        subject=" ".join(subject.split())[:255],
        body=body.strip() + "\n",
        calendar=calendar,
        due_at=timezone.now(),
    )
    Mail.objects.bulk_create([mail], ignore_conflicts=True)
    queue_on_commit(deliver_mail)


@shared_task
def deliver_mail() -> None:
    """Send what is due. Safe to run twice at once, and beat runs it for what was lost or failed."""
    due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    while can_send_mail():
        with transaction.atomic():
            if (mail := due.select_for_update(skip_locked=True).first()) is None:
                return
            _try_to_send(mail)


def _try_to_send(mail: Mail) -> None:
    school = School.objects.current()
    message = EmailMessage(
        mail.subject, mail.body, to=[mail.to], reply_to=[school.email] if school.email else None
    )
    if mail.calendar:
        message.attach("event.ics", mail.calendar, "text/calendar")
    try:
        message.send()
    except (SMTPException, OSError, ValueError) as error:
        mail.failures += 1
        logger.warning("Mail %d failed, try %d: %s", mail.pk, mail.failures, type(error).__name__)
        if mail.failures < MOST_FAILURES:
            mail.due_at = timezone.now() + timedelta(minutes=2**mail.failures)
            mail.save()
            return
    # The text may hold a link that sets a password.
    mail.body, mail.calendar, mail.due_at = "", "", None
    mail.save()
