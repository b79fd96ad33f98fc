"""Whether each model can be called, and if not, why: for the admin, `doctor` and the dashboard."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from budgets.gateway.dialect import OMIT, ReasoningReturn
from budgets.gateway.faults import Fault
from budgets.gateway.routes import ModelRoute, all_routes
from budgets.gateway.transport import ping_server
from budgets.models import Circuit
from budgets.prices import Price


@dataclass(frozen=True)
class ModelState:
    provider: str
    model: str
    price: Price | None
    is_called: bool
    # Empty if all is well.
    trouble: str


def model_states() -> list[ModelState]:
    """Each model's state in the order in which they are tried, those for answers first."""
    return [state_of(route) for route in all_routes().values()]


def probe_provider(route: ModelRoute) -> str:
    """Test a provider with a free request. Returns why it can't be used, or ""."""
    if not (failure := ping_server(route.server)):
        return ""
    if failure.error is None:
        return _("no connection")
    # Not every provider lists its models, so no other refusal proves anything.
    return failure.reason if failure.fault is Fault.LOCKED else ""


def state_of(route: ModelRoute) -> ModelState:
    trouble, is_called = route.obstacle, not route.obstacle
    if is_called and (circuit := Circuit.objects.filter(route=route.id).first()):
        is_called = not circuit.open_until
        if is_called:
            trouble = _("Its last call failed (%(cause)s).")
        else:
            trouble = _("Paused after failing (%(cause)s). It is tried again by itself.")
        trouble %= {"cause": circuit.cause}
    return ModelState(route.provider, route.model, route.price, is_called, trouble)


def describe_learnt(options: Mapping[str, Any]) -> str:
    """What was learnt about a model, in words. Empty if it takes the usual request."""
    return "; ".join(_learnt_phrases(options))


def _learnt_phrases(options: Mapping[str, Any]) -> Iterator[str]:
    refused = {
        "temperature": options.get("temperature") == OMIT,
        "reasoning_effort": options.get("reasoning_effort") == OMIT,
        "tools": options.get("takes_tools") is False,
        "stream_options": options.get("asks_usage") is False,
        "reasoning_content": options.get("reasoning_return") == ReasoningReturn.NONE,
    }
    wanted = [options["limit_field"]] if "limit_field" in options else []
    if (effort := options.get("reasoning_effort", OMIT)) != OMIT:
        wanted.append(f"reasoning_effort={effort}")
    if options.get("reasoning_return") == ReasoningReturn.ALL:
        wanted.append("reasoning_content")
    if wanted:
        yield _("wants %(options)s") % {"options": ", ".join(wanted)}
    if names := [name for name, is_refused in refused.items() if is_refused]:
        yield _("refuses %(options)s") % {"options": ", ".join(names)}
    if limit := options.get("highest_limit"):
        yield _("writes at most %(count)d tokens") % {"count": limit}
    if room := options.get("thinking_tokens"):
        yield _("needs %(count)d tokens for thinking") % {"count": room}
    elif options.get("thinks"):
        yield _("thinks before it writes")
    if (sees := options.get("sees_pictures")) is not None:
        yield _("can see pictures") if sees else _("can’t see pictures")
    if options.get("omits_think_tag"):
        yield _("doesn’t mark where its thinking starts")
