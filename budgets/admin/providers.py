from django.contrib import admin
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from budgets.admin.base import OpsAccess
from budgets.gateway.health import state_of
from budgets.gateway.routes import FIRST_PROVIDER, api_key_of, has_model, route_of
from budgets.models import Provider, ProviderModel
from courses.adminkit.conflicts import ConflictGuardMixin


@admin.register(Provider)
class ProviderAdmin(OpsAccess, ConflictGuardMixin, ModelAdmin):
    list_display = ["name", "base_url", "key", "is_active"]
    warn_unsaved_form = True

    @admin.display(description=_("key"))
    def key(self, provider: Provider) -> str:
        if not provider.key_variable:
            return str(_("None needed"))
        text = _("%(variable)s is set") if api_key_of(provider) else _("%(variable)s is not set")
        return text % {"variable": provider.key_variable}


@admin.register(ProviderModel)
class ProviderModelAdmin(OpsAccess, ConflictGuardMixin, ModelAdmin):
    list_display = ["name", "served_by", "duty", "position", "price", "state"]
    list_select_related = ["provider"]
    warn_unsaved_form = True
    fieldsets = [
        (None, {"fields": ["provider", "name", "duty", "position", "is_active"]}),
        (
            _("Price"),
            {
                "fields": [("price_input", "price_cached", "price_output")],
                "description": _(
                    "Dollars per million tokens. Leave them empty to use the listed price. "
                    "For a local model, give 0 and 0."
                ),
            },
        ),
        (
            _("Options"),
            {
                "fields": [
                    "context_window",
                    "thinking_tokens",
                    "limit_field",
                    "temperature",
                    "reasoning_effort",
                    "takes_tools",
                    "asks_usage",
                ]
            },
        ),
    ]

    @admin.display(description=_("provider"))
    def served_by(self, row: ProviderModel) -> str:
        return row.provider.name if row.provider else FIRST_PROVIDER

    @admin.display(description=_("USD per million tokens, in / out"))
    def price(self, row: ProviderModel) -> str | None:
        if not (price := route_of(row).price):
            return None
        return " / ".join(number_format(usd.normalize()) for usd in (price.input, price.output))

    @admin.display(description=_("state"))
    def state(self, row: ProviderModel) -> str:
        if not has_model():
            return str(_("Not called while PANDU_MODEL is unset."))
        if not row.is_active or (row.provider and not row.provider.is_active):
            return str(_("Switched off"))
        return state_of(route_of(row)).trouble or str(_("Ready"))
