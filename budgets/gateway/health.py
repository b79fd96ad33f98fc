"""Whether each model can be called, and if not, why: for the admin, `doctor` and the dashboard."""

from dataclasses import dataclass
from http import HTTPStatus

from django.utils.translation import gettext as _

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
    status = ping_server(route.server)
    if status is None:
        return _("no connection")
    # Not every provider lists its models, so no other status proves anything.
    return _("wrong key") if status == HTTPStatus.UNAUTHORIZED else ""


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
