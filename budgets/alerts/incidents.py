"""Open and close alerts, and send each by mail and webhook."""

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
# A reached cap doesn't hover, so its alert ends as soon as there is room.
CAP_REACHED = "cap-100"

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
def notify_ops(key: str, course: Course | None, words: Words) -> None:
    """Send a one-off notice, which needs no recovery. Each key is sent only once."""
    if not Alert.objects.filter(key=key).exists():
        now = timezone.now()
        _send(Alert.objects.create(key=key, course=course, texts=translate(words), closed_at=now))


def update_alerts(results: Iterable[CheckResult]) -> None:
    """Open and close alerts. One with no check result, as of a deleted course, closes too."""
    now, still_open = timezone.now(), set()
    for result in results:
        if result.is_bad:
            _open_alert(result)
        if result.is_bad is not False:
            still_open.add(result.key)
    is_calm = Q(last_seen_at__lte=now - CALM_BEFORE_RECOVERY) | Q(key__startswith=CAP_REACHED)
    recovered = Alert.objects.filter(is_calm, closed_at=None)
    with transaction.atomic():
        for alert in recovered.exclude(key__in=still_open).select_for_update():
            alert.closed_at = now
            alert.save(update_fields=["closed_at"])
            _send(alert, is_recovery=True)


@transaction.atomic
def _open_alert(result: CheckResult) -> None:
    latest = {"texts": translate(result.words), "last_seen_at": timezone.now()}
    alert, is_new = Alert.objects.update_or_create(
        key=result.key, closed_at=None, defaults={**latest, "course": result.course}
    )
    if is_new:
        _send(alert)


def translate(words: Words) -> dict[str, str]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = str(words())
    return texts


def _send(alert: Alert, is_recovery: bool = False) -> None:
    def words() -> str:
        return _("Over now: %(alert)s") % {"alert": alert} if is_recovery else str(alert)

    texts, url = translate(words), site_url(reverse("ops"))
    for user in User.objects.filter(Q(groups__name=OPS_GROUP) | Q(is_superuser=True)).distinct():
        send_mail(user, "alert", {"text": texts[user.language_in(None)], "url": url})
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
