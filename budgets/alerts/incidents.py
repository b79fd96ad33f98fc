"""Open and close alerts, and send word of each."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from budgets.alerts.webhook import deliver_webhooks
from budgets.models import Alert, WebhookCall
from common.task_queue import queue_on_commit
from courses.mail import send_mail, site_url
from courses.models import OPS_GROUP, Course, User

# A figure that hovers at its limit is one incident, and not one at every look.
CALM_BEFORE_RECOVERY = timedelta(minutes=15)

# Called once in each language.
Words = Callable[[], str]


@dataclass(frozen=True)
class CheckResult:
    key: str
    # None with too little data, which neither opens an alert nor ends one.
    is_bad: bool | None
    words: Words
    course: Course | None = None


@transaction.atomic
def notify(key: str, course: Course | None, words: Words) -> None:
    """Tell of something that has happened and needs no recovery. A key is told only once."""
    if not Alert.objects.filter(key=key).exists():
        now = timezone.now()
        _tell(Alert.objects.create(key=key, course=course, texts=_in_each(words), closed_at=now))


def update_alerts(readings: Iterable[CheckResult]) -> None:
    """An open alert with no reading, such as that of a deleted course, ends too."""
    now, undecided = timezone.now(), set()
    for each in readings:
        if each.is_bad:
            _raise(each)
        if each.is_bad is not False:
            undecided.add(each.key)
    calm = Alert.objects.filter(closed_at=None, last_seen_at__lte=now - CALM_BEFORE_RECOVERY)
    with transaction.atomic():
        for alert in calm.exclude(key__in=undecided).select_for_update():
            alert.closed_at = now
            alert.save(update_fields=["closed_at"])
            _tell(alert, is_recovery=True)


@transaction.atomic
def _raise(reading: CheckResult) -> None:
    latest = {"texts": _in_each(reading.words), "last_seen_at": timezone.now()}
    alert, is_new = Alert.objects.update_or_create(
        key=reading.key, closed_at=None, defaults={**latest, "course": reading.course}
    )
    if is_new:
        _tell(alert)


def _in_each(words: Words) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(words())
    return texts


def _tell(alert: Alert, is_recovery: bool = False) -> None:
    def words() -> str:
        return _("Over now: %(alert)s") % {"alert": alert} if is_recovery else str(alert)

    texts, url = _in_each(words), site_url(reverse("ops"))
    for each in User.objects.filter(Q(groups__name=OPS_GROUP) | Q(is_superuser=True)).distinct():
        send_mail(each, "alert", {"text": texts[each.language_in(None)], "url": url})
    if settings.PANDU_ALERT_WEBHOOK_URL:
        body = {
            "text": texts[settings.LANGUAGE_CODE],
            "texts": texts,
            "id": alert.pk,
            "key": alert.key,
            "state": "recovered" if is_recovery else "notice" if alert.closed_at else "firing",
            "course": alert.course.slug if alert.course else None,
            "url": url,
        }
        WebhookCall.objects.create(body=body)
        queue_on_commit(deliver_webhooks)
