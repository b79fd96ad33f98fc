"""`/metrics`. Every figure is read from PostgreSQL, so any process gives the same for the site."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from budgets.alerts.checks import standing_alerts
from budgets.dashboard.rest import IsOps
from budgets.figures import Figures, Period, Target, figures
from budgets.figures.health import current_health
from budgets.models.attempts import COUNTED_OUTCOMES
from budgets.periods import today

# By the values of the labels.
Samples = Mapping[Any, Any]


class _AnyAccept(BaseContentNegotiation):
    """Ignore the Accept header: Prometheus asks for its own types, and a refusal is still JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class MetricsView(APIView):
    permission_classes = [IsOps]
    content_negotiation_class = _AnyAccept

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(generate_latest(_Metrics()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


class _Metrics(Collector):
    def collect(self) -> Iterable[Metric]:
        month = figures(Period.this_month())
        yield from _month_metrics(month)
        yield from _model_turn_metrics(month)
        yield from _week_metrics(figures(Period.ending(today(), 7)))
        yield from _health_metrics()


def _month_metrics(month: Figures) -> Iterator[Metric]:
    """This month's metrics. The counters start again each month, as they would with a restart."""
    spends = {slug: totals.spend for slug, totals in month.courses.items()}
    costs = {(slug,): spend.cost_idr for slug, spend in spends.items()}
    calls = {(slug,): spend.model_calls for slug, spend in spends.items()}
    tokens = {
        (slug, direction): getattr(spend, f"tokens_{direction}")
        for slug, spend in spends.items()
        for direction in ("input", "output")
    }
    turns = {(source,): count for source, count in month.turns_by_source.items()}
    causes = {(cause,): count for cause, count in month.turns_by_cause.items()}
    attempts = {
        (tool.name, outcome): tool.outcomes.get(outcome, 0)
        for tool in month.tools
        for outcome in COUNTED_OUTCOMES
    }
    yield _counter("cost_idr", "Settled cost, in rupiah.", costs, "course")
    yield _counter("model_calls", "Model calls, retries included.", calls, "course")
    yield _counter("tokens", "Tokens.", tokens, "course", "direction")
    yield _counter("turns", "Turns, by what answered.", turns, "source")
    yield _counter("fallbacks", "Turns that left the ordinary path.", causes, "cause")
    yield _counter("tool_attempts", "Tool calls.", attempts, "tool", "outcome")
    yield _gauge("cap_idr", "The site's monthly cap.", {(): month.month.cap_idr})
    yield _gauge("spent_idr", "Spent this month.", {(): month.month.spent_idr})
    yield _gauge("forecast_idr", "The month's forecast.", {(): month.month.forecast_idr})
    caps, labels = month.month.reached_caps, ("scope", "course", "cohort")
    reached = {(cap.scope, cap.course or "", cap.cohort_name or ""): 1 for cap in caps}
    yield _gauge("cap_reached", "A cap that refuses answers now.", reached, *labels)


def _model_turn_metrics(month: Figures) -> Iterator[Metric]:
    for name, field, help_text in (
        ("model_turns", "turns", "Turns in which a model replied."),
        ("searched_again", "searched_again", "Those in which it searched again."),
        ("then_declined", "then_declined", "Those in which it searched again and declined."),
        ("cited_answers", "cited_answers", "Those in which it wrote a cited answer."),
    ):
        counts = {(slug,): getattr(t.model_turns, field) for slug, t in month.courses.items()}
        yield _counter(name, help_text, counts, "course")
    costs = {(slug,): t.model_turns.cost_per_cited_answer_idr for slug, t in month.courses.items()}
    yield _gauge("cost_per_cited_answer_idr", "This month's mean.", costs, "course")


def _week_metrics(week: Figures) -> Iterator[Metric]:
    """The last seven days' gauges. With too little data a sample is absent, and never 0."""
    for name in ("compaction_ratio", "citation_quality", "determinism"):
        targets = {(slug,): getattr(totals.targets, name) for slug, totals in week.courses.items()}
        values = {course: _known_value(target) for course, target in targets.items()}
        goals = {course: target.goal for course, target in targets.items()}
        yield _gauge(name, "Over the last seven days.", values, "course")
        yield _gauge(f"{name}_target", "Its target.", goals, "course")
    p95 = week.days[-1].targets.latency_p95_ms
    value, goal = _known_value(p95), p95.goal
    yield _gauge("latency_p95_seconds", "Of today's turns.", {(): value and value / 1000})
    yield _gauge("latency_target_seconds", "Its target.", {(): goal and goal / 1000})


def _health_metrics() -> Iterator[Metric]:
    now = current_health()
    models = {(state.provider, state.model): state.is_called for state in now.models}
    waited = now.summary_wait.total_seconds() if now.summary_wait else 0
    alerts = len(standing_alerts())
    yield _gauge("model_up", "Whether a model is called.", models, "provider", "model")
    yield _gauge("paid_calls_stopped", "The switch.", {(): now.is_stopped})
    yield _gauge("queued_tasks", "Absent if Redis doesn't answer.", {(): now.queue_length})
    yield _gauge("summary_wait_seconds", "The age of the oldest waiting summary.", {(): waited})
    yield _gauge("open_alerts", "Pandu's own.", {(): alerts})


def _known_value(target: Target) -> float | None:
    return target.value if target.is_known else None


def _counter(name: str, help_text: str, samples: Samples, *labels: str) -> Metric:
    return _add_samples(CounterMetricFamily(f"pandu_{name}", help_text, labels=labels), samples)


def _gauge(name: str, help_text: str, samples: Samples, *labels: str) -> Metric:
    return _add_samples(GaugeMetricFamily(f"pandu_{name}", help_text, labels=labels), samples)


def _add_samples(family: CounterMetricFamily | GaugeMetricFamily, samples: Samples) -> Metric:
    for labels, value in samples.items():
        if value is not None:
            family.add_metric(labels, float(value))
    return family
