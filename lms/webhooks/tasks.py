"""Post the stored deliveries, signed as standardwebhooks.com describes."""

import json
import logging
import time
from datetime import timedelta

import standardwebhooks
from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import User
from courses.notifications import remind
from lms.encryption import UnreadableSecret
from lms.http import CallFailed, Session
from lms.models import Webhook, WebhookDelivery
from lms.retries import RUN_SECONDS, needs_notice, next_try

logger = logging.getLogger(__name__)

SECONDS = 10
KEPT_FOR = timedelta(days=30)


@shared_task
def deliver_events() -> None:
    """Post what is due. Safe to run twice at once, and beat runs it for what was lost or failed."""
    waiting = Webhook.objects.filter(is_active=True, deliveries__due_at__lte=timezone.now())
    for pk in set(waiting.values_list("pk", flat=True)):
        deadline = time.monotonic() + RUN_SECONDS
        while time.monotonic() < deadline and _deliver_next(pk):
            pass


@shared_task
def forget_deliveries() -> None:
    WebhookDelivery.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _deliver_next(pk: int) -> bool:
    """Post an address's oldest due delivery, and say whether there may be more."""
    # One worker at a time for an address, so that a slow one can't take them all.
    free = Webhook.objects.select_for_update(no_key=True, skip_locked=True)
    if (webhook := free.filter(pk=pk, is_active=True).first()) is None:
        return False
    due = webhook.deliveries.filter(due_at__lte=timezone.now())
    if (delivery := due.order_by("created_at").first()) is None:
        return False
    tried = due.filter(pk=delivery.pk)
    try:
        error = _post(webhook, delivery)
    except CallFailed as failure:
        # All of them wait, or each would hold the worker until it timed out too.
        error, tried = str(failure)[:255], due
    if error:
        logger.warning("Webhook %d failed: %s", pk, error)
        _postpone(webhook, tried, error)
    else:
        tried.update(due_at=None, error="")
    Webhook.objects.filter(pk=pk).update(error=error)
    return True


def _post(webhook: Webhook, delivery: WebhookDelivery) -> str:
    """Post a delivery, and return why it was refused, if it was. Raises `CallFailed`."""
    try:
        signer = standardwebhooks.Webhook(webhook.secret.reveal())
    except UnreadableSecret:
        raise CallFailed(_("The signing secret can’t be read. Make a new one.")) from None
    message_id, now = str(delivery.pk), timezone.now()
    about = {"id": message_id, "type": delivery.event, "timestamp": delivery.created_at.isoformat()}
    body = json.dumps(about | {"data": delivery.data})
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signer.sign(message_id, now, body),
    }
    with Session(seconds=SECONDS) as session:
        status = session.post(webhook.url, body, headers=headers, allow_redirects=False).status_code
    return "" if 200 <= status < 300 else f"HTTP {status}"


def _postpone(webhook: Webhook, deliveries: QuerySet[WebhookDelivery], error: str) -> None:
    for before in set(deliveries.values_list("failures", flat=True)):
        failures = before + 1
        due_at = next_try(failures)
        deliveries.filter(failures=before).update(failures=failures, error=error, due_at=due_at)
        if needs_notice(failures):
            _tell_owners(webhook, error)


def _tell_owners(webhook: Webhook, error: str) -> None:
    link = f"{reverse('admin:lms_webhookdelivery_changelist')}?webhook__id__exact={webhook.pk}"
    context = {"webhook": webhook, "error": error, "link": link}
    for owner in User.objects.filter(is_superuser=True):
        remind(owner, "webhook_failed", context, None, link, timedelta(days=1))
