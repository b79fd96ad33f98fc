"""What Prometheus, Grafana and an alert's receiver read from ab12403 is all still there."""

import re
from decimal import Decimal

from django.db import connection

from budgets.models import WebhookCall
from budgets.tasks import watch
from courses.models import ApiToken
from tests.compatibility.release import PUBLIC


def test_metrics_has_every_series(ops, client):
    token = ApiToken.objects.issue(ops, "Prometheus")

    scraped = client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).text

    # A series with too little data has no sample, but is declared all the same.
    declared = re.findall(r"^# TYPE (\w+)", scraped, re.MULTILINE)
    assert set(PUBLIC["metrics"]) - set(declared) == set()


def test_inference_metrics_has_every_column(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM inference_metrics")
        columns = {column.name for column in cursor.description}

    assert set(PUBLIC["inference_metrics"]) - columns == set()


def test_webhook_has_every_field(chat, provider, settings):
    provider.says("Dibagi biaya [1].")
    chat.ask("Bagaimana cara menghitung ROAS?")
    settings.PANDU_MONTHLY_CAP_IDR = Decimal("0.01")
    settings.PANDU_ALERT_WEBHOOK_URL = provider.url

    watch()

    body = WebhookCall.objects.get(body__key="cap-80:site").body
    assert set(PUBLIC["webhook_fields"]) - set(body) == set()
    assert (body["state"], {"id", "en"} - set(body["texts"])) == ("firing", set())
