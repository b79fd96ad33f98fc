"""Checks of the search models and the providers."""

from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _

from budgets.amounts import format_rupiah
from budgets.gateway.dialect import learnt_values
from budgets.gateway.health import describe_learnt, probe_provider, state_of
from budgets.gateway.routes import OPENAI_URL, ModelRoute, all_routes
from budgets.gateway.trial import try_model
from budgets.models import SiteBudget
from pandu.doctor.findings import Finding, fault, note, ok
from text.encoding.encoders import SearchModelError, embedder, reranker


def search_models() -> Iterator[Finding]:
    try:
        embedder().question("pandu")
        reranker().score("pandu", "pandu")
    except SearchModelError as error:
        mend = _(
            "Check PANDU_EMBEDDING_MODEL and PANDU_RERANKER_MODEL, "
            "and that this machine reaches huggingface.co."
        )
        yield fault(str(error), mend)
    except Exception as error:  # noqa: BLE001  (ONNX Runtime and tokenizers raise bare ones)
        yield fault(
            _("A model can't be loaded: %(reason)s") % {"reason": error},
            _("Delete %(folder)s, and it is made again.")
            % {"folder": settings.PANDU_CACHE / "models"},
        )
    else:
        yield ok(_("Both load and run"))


def providers() -> Iterator[Finding]:
    if not settings.PANDU_MODEL:
        yield note(
            _("No model is set, so students get quotes from the course."),
            _("To have answers written, set PANDU_MODEL and OPENAI_API_KEY."),
        )
        return
    routes = all_routes()
    yield from map(_check_route, routes.values())
    if not routes:
        yield fault(_("Every model is switched off."), _("Switch one on in the admin."))
    if SiteBudget.current().is_stopped:
        yield note(_("Ops have stopped paid calls."), _("Allow them again in the admin."))
    if not settings.PANDU_MONTHLY_CAP_IDR:
        yield note(_("PANDU_MONTHLY_CAP_IDR is 0, which forbids paid calls."))


def real_calls() -> Iterator[Finding]:
    """Make one paid call, with a tool, to each model that can be called."""
    for route in all_routes().values():
        if route.obstacle or (route.server.base_url == OPENAI_URL and not route.server.key):
            continue  # `providers` says why
        trial = try_model(route)
        values = {"model": route.model, "cost": format_rupiah(trial.cost_idr)}
        if trial.trouble:
            yield fault(_("%(model)s failed, at a cost of %(cost)s.") % values, trial.trouble)
        elif trial.has_searched:
            yield ok(_("%(model)s asked for a search, at a cost of %(cost)s.") % values)
        else:
            yield note(_("%(model)s answered without the tool, at a cost of %(cost)s.") % values)
        if learnt := describe_learnt(learnt_values(route.id)):
            yield ok(f"{route.model}: {learnt}")


def _check_route(route: ModelRoute) -> Finding:
    not_called = _("%(model)s is not called.") % {"model": route.model}
    if route.obstacle or route.price is None:
        return fault(not_called, route.obstacle)
    if route.server.base_url == OPENAI_URL and not route.server.key:
        return fault(not_called, _("Set OPENAI_API_KEY, or OPENAI_BASE_URL for another provider."))
    if cause := probe_provider(route):
        return fault(
            _("The provider of %(model)s can't be used (%(cause)s).")
            % {"model": route.model, "cause": cause},
            _(
                "Check its address and key: OPENAI_BASE_URL and OPENAI_API_KEY, "
                "or those of its row in the admin."
            ),
        )
    if (state := state_of(route)).trouble:
        text, mend = f"{route.model}: {state.trouble}", _("Check its name and its credit.")
        return note(text, mend) if state.is_called else fault(text, mend)
    price = f"${route.price.input.normalize():f} / ${route.price.output.normalize():f}"
    return ok(
        _("%(model)s, at %(price)s a million tokens") % {"model": route.model, "price": price}
    )
