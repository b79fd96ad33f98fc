"""Which models serve a purpose, in what order, at what price and with what options."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from budgets.gateway.addresses import has_ollama_port, host_of, is_local
from budgets.gateway.dialect import OMIT, Dialect, learnt_values
from budgets.gateway.transport import Server
from budgets.models import Circuit, Duty, Provider, ProviderModel, Purpose
from budgets.models.providers import KEY_VARIABLE, Temperature
from budgets.prices import FREE, OLLAMA_TAG, Listing, Price, look_up_listing, stated_price
from common.precompiled import precompiled

# No provider sells a model of this name, and simulated students are given no other.
SIMULATED_MODEL = "simulated"
FIRST_PROVIDER = "OPENAI_BASE_URL"
OPENAI_URL = "https://api.openai.com/v1"
USUAL_WINDOW = 8192
OLLAMA_WINDOW = 4096


@dataclass(frozen=True)
class ModelRoute:
    """A model at a provider."""

    provider: str
    server: Server
    model: str
    price: Price | None
    # None if nobody has said.
    known_window: int | None
    # The row's, or an unsaved row's defaults.
    options: ProviderModel
    learnt: Dialect

    def __str__(self) -> str:
        return f"{self.model} at {self.provider}"

    @property
    def id(self) -> str:
        return _digest(self.provider, self.server.base_url, self.model)

    @property
    def dialect(self) -> Dialect:
        """The options in force: what ops have set, and otherwise what was learnt."""
        return self.learnt.overridden_by(self.options)

    @property
    def obstacle(self) -> str:
        """Why the model is never called and how to mend that, or ""."""
        provider = self.options.provider
        if provider and provider.key_variable and not self.server.key:
            text = _("%(variable)s is not set. Set it in the server’s environment and restart.")
            return text % {"variable": provider.key_variable}
        if self.price is None and not provider and self.model in _configured_models():
            return _("Its price is unknown. Set PANDU_MODEL_PRICE, or give a price in the admin.")
        if self.price is None:
            return _("Its price is unknown. Give one in the admin: 0 and 0 for a local model.")
        return ""

    @property
    def context_window(self) -> int:
        """The tokens for a prompt and its reply. Thinking takes at most a quarter of the whole."""
        window = self.known_window or USUAL_WINDOW
        return window - min(self.dialect.thinking_room, window // 4)

    @property
    def is_simulated(self) -> bool:
        return self.model == SIMULATED_MODEL and not self.options.provider

    def parameters(self, limit: int) -> dict[str, Any]:
        dialect = self.dialect
        effort = dialect.reasoning_effort
        parameters = {
            "model": self.model,
            "stream": True,
            "stream_options": {"include_usage": True} if dialect.asks_usage else None,
            dialect.limit_field: limit,
            "temperature": 0 if dialect.temperature == Temperature.ZERO else None,
            "reasoning_effort": None if effort == OMIT else effort,
        }
        return {name: value for name, value in parameters.items() if value is not None}


_simulation: list[ModelRoute] = []


@contextmanager
def simulating(url: str, price: Price) -> Iterator[None]:
    """Route all of this process's calls to one simulated model at a local server."""
    name, known = SIMULATED_MODEL, Dialect(thinks=False, omits_think_tag=False)
    route = ModelRoute(name, Server(url, ""), name, price, None, ProviderModel(name=name), known)
    _simulation.append(route)
    try:
        yield
    finally:
        _simulation.remove(route)
        Circuit.objects.filter(route=route.id).delete()


def has_model() -> bool:
    """Whether a model is set. Without PANDU_MODEL nothing is sent, whatever the admin holds."""
    return bool(settings.PANDU_MODEL or _simulation)


def can_call(purpose: Purpose, is_simulated: bool = False) -> bool:
    """Whether any model for this purpose has a price and a key."""
    routes = (
        route for route in configured_routes(purpose) if route.is_simulated or not is_simulated
    )
    return any(not route.obstacle for route in routes)


def routes_for(purpose: Purpose) -> list[ModelRoute]:
    return _simulation[-1:] or list(map(_with_learnt, configured_routes(purpose)))


def configured_routes(purpose: Purpose) -> list[ModelRoute]:
    """The routes without what was learnt of their models, which costs a query for each."""
    if not settings.PANDU_MODEL or _simulation:
        return _simulation[-1:]
    main, cheap = _configured_models()
    name, duty = (main, Duty.ANSWERS) if purpose == Purpose.ANSWER else (cheap, Duty.BACKGROUND)
    rows = _running_models()
    matching = (row for row in rows if not row.provider and row.name == name)
    first = next(matching, ProviderModel(name=name))
    others = [row for row in rows if row is not first and row.duty in (duty, Duty.ALL)]
    return [_configured_route(row) for row in (first, *others) if row.is_active]


def all_routes() -> dict[str, ModelRoute]:
    return {route.id: route for route in routes_for(Purpose.ANSWER) + routes_for(Purpose.SUMMARY)}


def route_of(row: ProviderModel) -> ModelRoute:
    return _with_learnt(_configured_route(row))


def _configured_route(row: ProviderModel) -> ModelRoute:
    server = _server(row)
    listed = _listing(row.name, server.base_url)
    return ModelRoute(
        provider=row.provider.name if row.provider else FIRST_PROVIDER,
        server=server,
        model=row.name,
        price=_price(row, listed.price),
        known_window=row.context_window or listed.context_window,
        options=row,
        learnt=Dialect.usual_at(server.base_url),
    )


def _with_learnt(route: ModelRoute) -> ModelRoute:
    return replace(route, learnt=replace(route.learnt, **learnt_values(route.id)))


def context_window(purpose: Purpose = Purpose.ANSWER) -> int:
    """Tokens of prompt and reply that every model for this purpose can hold."""
    windows = (route.context_window for route in routes_for(purpose) if not route.obstacle)
    return min(windows, default=USUAL_WINDOW)


def model_signature() -> str:
    """A digest of what ops have set that may change an answer, and so not of prices or keys."""
    routes = configured_routes(Purpose.ANSWER)
    return _digest(*((one.id, Dialect().overridden_by(one.options)) for one in routes))


def api_key_of(provider: Provider) -> str:
    variable = provider.key_variable
    return os.environ.get(variable, "").strip() if re.match(KEY_VARIABLE, variable) else ""


def _configured_models() -> tuple[str, str]:
    return settings.PANDU_MODEL, settings.PANDU_CHEAP_MODEL or settings.PANDU_MODEL


def _server(row: ProviderModel) -> Server:
    if not row.provider:
        return Server(settings.OPENAI_BASE_URL or OPENAI_URL, settings.OPENAI_API_KEY, True)
    return Server(row.provider.base_url, api_key_of(row.provider))


def _listing(model: str, base_url: str) -> Listing:
    is_local_tag = is_local(host_of(base_url)) and OLLAMA_TAG.search(model)
    # Ollama passes a model whose tag ends in "cloud" on to its paid service.
    if (has_ollama_port(base_url) or is_local_tag) and not model.endswith("cloud"):
        return Listing(FREE, OLLAMA_WINDOW)
    return look_up_listing(model, base_url)


def _price(row: ProviderModel, listed: Price | None) -> Price | None:
    if row.price_input is not None and row.price_output is not None:
        return stated_price(
            row.price_input, row.price_output, row.price_cached, row.price_cache_write
        )
    if row.provider or row.name not in _configured_models() or not settings.PANDU_MODEL_PRICE:
        return listed
    configured = stated_price(*settings.PANDU_MODEL_PRICE)
    return configured if row.name == settings.PANDU_MODEL else listed or configured


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@precompiled
def _running_models() -> QuerySet[ProviderModel]:
    is_running = Q(provider=None) | Q(provider__is_active=True)
    return ProviderModel.objects.filter(is_running).select_related("provider")
