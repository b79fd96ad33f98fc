"""Post alerts to PANDU_ALERT_WEBHOOK_URL."""

import json
import logging
from datetime import timedelta
from http.client import HTTPException
from urllib.request import HTTPRedirectHandler, Request, build_opener

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from budgets.models import WebhookCall

logger = logging.getLogger(__name__)

SECONDS = 10
# After the n-th failure the next try comes 2ⁿ minutes later: four hours in all.
MOST_FAILURES = 8
DISCORD_MOST_CHARACTERS = 2000
# Discord turns away urllib's own User-Agent.
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Pandu"}


class _NoRedirects(HTTPRedirectHandler):
    """Refuse redirects: a redirected POST would arrive as an empty GET, and count as delivered."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


@shared_task
def deliver_webhooks() -> None:
    """Post the due webhook calls in order, so that no recovery overtakes its alert."""
    while settings.PANDU_ALERT_WEBHOOK_URL:
        with transaction.atomic():
            call = WebhookCall.objects.order_by("pk").select_for_update().first()
            if call is None or call.due_at > timezone.now():
                return
            _try_to_post(call)


def _try_to_post(call: WebhookCall) -> None:
    body = json.dumps(call.body | _discord_fields(call.body["text"])).encode()
    try:
        request = Request(settings.PANDU_ALERT_WEBHOOK_URL, body, _HEADERS)
        build_opener(_NoRedirects).open(request, timeout=SECONDS).close()
    except (OSError, HTTPException, ValueError) as error:
        # Not its text, which may hold the address and so its secret.
        logger.warning("The alert webhook failed: %s", getattr(error, "code", type(error).__name__))
        call.failures += 1
        if call.failures < MOST_FAILURES:
            call.due_at = timezone.now() + timedelta(minutes=2**call.failures)
            call.save()
            return
    call.delete()


def _discord_fields(text: str) -> dict[str, object]:
    """What Discord reads, where Slack reads `text`. An "@everyone" in a title calls nobody."""
    return {"content": text[:DISCORD_MOST_CHARACTERS], "allowed_mentions": {"parse": []}}
