"""Tell a person something: on the site, and by mail too if there is a server."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from courses.mail import render_mail, send_mail
from courses.models import Course, Notification, User

KEPT_FOR = timedelta(days=90)


def notify(
    to: User,
    template: str,
    context: Mapping[str, Any],
    course: Course | None,
    link: str,
    calendar: str = "",
) -> None:
    """Show the subject of `templates/mail/TEMPLATE.txt` behind the bell, and send that mail.

    Call it in the transaction of the change. `link` is a path on this site. The template can ask
    for `on_site`, to put more in a line that has no body.
    """
    if not to.is_active or to.is_preview:
        return
    prefix = " ".join(f"[{course.title}]".split()) if course else ""
    texts = {}
    for language, _name in settings.LANGUAGES:
        subject, _body = render_mail(to, template, {**context, "on_site": True}, course, language)
        texts[language] = subject.removeprefix(prefix).strip()
    Notification.objects.create(user=to, course=course, texts=texts, link=link)
    send_mail(to, template, context, course, calendar)


def remind(
    to: User,
    template: str,
    context: Mapping[str, Any],
    course: Course | None,
    link: str,
    every: timedelta,
) -> None:
    """Notify, unless they were sent to this link less than `every` ago."""
    if not to.notifications.filter(link=link, created_at__gt=timezone.now() - every).exists():
        notify(to, template, context, course, link)


@shared_task
def forget_notifications() -> None:
    Notification.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
