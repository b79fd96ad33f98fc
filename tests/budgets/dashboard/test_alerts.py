"""Ops hear once of each incident, and once of its end."""

import json
import re
import shutil
import subprocess
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from budgets.alerts import notify_ops
from budgets.figures import health
from budgets.gateway.routes import routes_for
from budgets.models import Alert, Circuit, InferenceMetric, Purpose, WebhookCall
from budgets.tasks import watch
from courses.models import ApiToken, User
from tests.budgets.dashboard.rows import NOW, at, attempts, paid, turns
from tests.paths import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
RULES = DEPLOY / "prometheus" / "alerts.yml"


@pytest.fixture
def webhook(settings):
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.bodies += [body] * (server.status == 204)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.bodies, server.status = [], 204
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.PANDU_ALERT_WEBHOOK_URL = f"http://127.0.0.1:{server.server_port}/hook"
        yield server
        server.shutdown()


def open_alerts():
    watch()
    return {each.key.partition(":")[0] for each in Alert.objects.filter(closed_at=None)}


def measured(course, count, **fields):
    same = {"course": course, "timestamp": at("04-10 09:00"), "latency_ms": 900, "model": "large"}
    InferenceMetric.objects.bulk_create(
        InferenceMetric(session_id=uuid4(), turn_id=uuid4(), **same | fields) for _ in range(count)
    )


def test_an_incident_is_told_once_by_mail_and_webhook_and_so_is_its_end(
    iklan, desk, clock, webhook, inbox, settings
):
    settings.PANDU_MONTHLY_CAP_IDR = 1000
    paid(iklan, "04-10 09:00", 799)
    assert open_alerts() == set()

    paid(iklan, "04-10 10:00", 1)
    assert open_alerts() == open_alerts() == {"cap-80"}
    assert "Rp 800 of this month" in desk.get("/ops/").text
    settings.PANDU_MONTHLY_CAP_IDR = 2000
    assert open_alerts() == {"cap-80"}
    assert desk.get("/ops/").context["alerts"] == []
    clock.shift(timedelta(minutes=16))
    assert open_alerts() == open_alerts() == set()

    assert [each["state"] for each in webhook.bodies] == ["firing", "recovered"]
    assert [each["To"] for each in inbox.take()] == ["desk@example.com"] * 2


def test_a_forecast_over_the_cap(iklan, settings):
    settings.PANDU_MONTHLY_CAP_IDR = 2000
    for day in range(1, 10):
        paid(iklan, f"04-0{day} 09:00", 100)

    assert open_alerts() == {"forecast"}


@pytest.mark.parametrize(
    ("count", "before", "quality", "latency_ms", "expected"),
    [
        (20, 271, 0.81, 2800, set()),
        (20, 269, 0.79, 2900, {"compaction", "citations", "latency"}),
        (19, 100, 0.10, 9000, set()),
    ],
)
def test_quality_alerts_need_enough_turns_past_the_line(
    iklan, count, before, quality, latency_ms, expected
):
    sizes = {"context_tokens_before": before, "context_tokens_after": 100}
    turns(iklan, "04-10 09:00", count, latency_ms=latency_ms, **sizes)
    measured(iklan, count, citation_quality=quality)

    assert open_alerts() == expected


def test_simulated_turns_raise_nothing(iklan):
    turns(iklan, "04-10 09:00", 30, latency_ms=9000, is_simulated=True)

    assert open_alerts() == set()


def test_a_provider_that_is_down_and_summaries_that_wait(iklan, provider, monkeypatch):
    assert open_alerts() == set()
    [route] = routes_for(Purpose.ANSWER)
    Circuit.objects.create(route=route.id, cause="HTTP 503", open_until=NOW + timedelta(minutes=1))
    monkeypatch.setattr(health, "_summary_waits", [lambda: timedelta(minutes=16)])

    assert open_alerts() == {"provider", "summaries"}


def test_a_webhook_that_fails_gets_everything_later_and_in_order(iklan, clock, webhook):
    webhook.status = 500
    for name in ("first", "second", "first"):
        notify_ops(name, iklan, lambda name=name: name)
    watch()
    webhook.status = 204
    watch()
    assert webhook.bodies == []

    clock.shift(timedelta(minutes=3))
    watch()

    assert [each["text"] for each in webhook.bodies] == ["first", "second"]
    assert not WebhookCall.objects.exists()


def test_prometheus_gets_the_ledgers_figures_and_all_that_its_rules_name(iklan, desk):
    paid(iklan, "04-10 09:00", "12.5")
    attempts(iklan, "04-10 09:00", "ran cached")
    secret = ApiToken.objects.issue(User.objects.get(), "prometheus")
    asks = {"Accept": "application/openmetrics-text;version=1.0.0,text/plain;version=0.0.4;q=0.5"}

    text = Client().get("/metrics", headers={**asks, "Authorization": f"Bearer {secret}"}).text

    families = {each.name: each.samples for each in text_string_to_metric_families(text)}
    [cost] = families["pandu_cost_idr"]
    assert (cost.labels, cost.value) == ({"course": "iklan"}, 12.5)
    assert sum(each.value for each in families["pandu_tool_attempts"]) == 2
    assert families["pandu_citation_quality"] == []
    assert set(re.findall(r"pandu_\w+", RULES.read_text())) <= set(families)
    assert Client().get("/metrics", headers=asks).status_code == 401


@pytest.mark.skipif(not shutil.which("promtool"), reason="Prometheus's promtool is not installed")
def test_the_alert_rules_pass_promtool():
    checked = subprocess.run(["promtool", "check", "rules", RULES], capture_output=True, text=True)

    assert checked.returncode == 0, checked.stderr


def test_each_grafana_panel_runs_and_leaves_simulated_rows_out(iklan):
    fields = {"cost_idr": 2, "citation_quality": 0.9, "context_tokens_after": 100}
    measured(iklan, 2, **fields, context_tokens_before=300)
    measured(iklan, 5, **fields, is_simulated=True)
    last_values = {}

    for panel in json.loads((DEPLOY / "grafana" / "dashboard.json").read_text())["panels"]:
        sql = panel["targets"][0]["rawSql"].replace(
            "$__timeFilter(timestamp)", "timestamp < 'infinity'"
        )
        with connection.cursor() as cursor:
            cursor.execute(sql)
            [row] = cursor.fetchall()
        assert row[0] == at("04-10 00:00")
        last_values[panel["title"]] = row[-1]

    assert (last_values["Cost a day (Rp), by purpose"], last_values["Compaction ratio"]) == (4, 3)
