"""Why a turn's reply was not the model's ordinary answer."""

from django.utils.translation import gettext as _

from budgets.models import CapRefusal, Cause, Scope, TurnMetric
from memory.api import Source
from memory.models import Turn


def fallback_reasons(turn: Turn, metric: TurnMetric) -> list[str]:
    """The reasons in the order in which they arose. Empty on the ordinary path."""
    cap = _refusing_cap(turn)
    if metric.cause == Cause.CAP and cap:
        return [cap]
    return [reason for reason in (_cause(turn, metric), cap) if reason]


def _cause(turn: Turn, metric: TurnMetric) -> str:
    if metric.cause:
        label = metric.get_cause_display()
        is_about_a_tool = metric.cause in (Cause.REFUSED, Cause.TOOL) and metric.troubled_tool
        return f"{label} ({metric.troubled_tool})" if is_about_a_tool else label
    if not metric.model_replied or any(tool["name"] == "practice_question" for tool in turn.tools):
        return ""
    reasons: dict[str, str] = {
        Source.NOT_FOUND: _("The model gave no answer from the course"),
        Source.EXTRACT: _("The model’s reply had no source, so it wasn’t used"),
    }
    return reasons.get(turn.source, "")


def _refusing_cap(turn: Turn) -> str:
    names: dict[int, str] = {
        Scope.SITE: _("The site’s monthly cap had no room for the call"),
        Scope.COURSE: _("The course’s monthly cap had no room for the call"),
        Scope.COHORT: _("The cohort’s monthly cap had no room for the call"),
        Scope.STUDENT: _("The student’s daily cap had no room for the call"),
    }
    refusals = CapRefusal.objects.filter(turn_id=turn.pk, timestamp__gte=turn.started_at)
    scopes = set(refusals.values_list("scope", flat=True))
    return next((name for scope, name in names.items() if scope in scopes), "")
