from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from budgets.admin.base import OpsAccess
from budgets.gateway.dialect import learnt_values
from budgets.gateway.health import describe_learnt, state_of
from budgets.gateway.routes import FIRST_PROVIDER, api_key_of, has_model, route_of
from budgets.models import LearntOptions, Provider, ProviderModel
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
    readonly_fields = ["learnt"]
    warn_unsaved_form = True
    fieldsets = [
        (None, {"fields": ["provider", "name", "duty", "position", "is_active"]}),
        (
            _("Price"),
            {
                "fields": [("price_input", "price_output"), ("price_cached", "price_cache_write")],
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
                    "learnt",
                    "context_window",
                    "thinking_tokens",
                    "limit_field",
                    "temperature",
                    "reasoning_effort",
                    "takes_tools",
                    "sees_pictures",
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

    @admin.display(description=_("learnt options"))
    def learnt(self, row: ProviderModel) -> str:
        return _in_words(learnt_values(route_of(row).id) if row.pk else {})


@admin.register(LearntOptions)
class LearntOptionsAdmin(OpsAccess, ModelAdmin):
    """What was learnt about each model. Deleting a row has it learnt again."""

    list_display = fields = ["model", "served_by", "learnt", "changed_at", "override"]
    list_select_related = ["provider"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    @admin.display(description=_("provider"))
    def served_by(self, row: LearntOptions) -> str:
        return row.provider.name if row.provider else FIRST_PROVIDER

    @admin.display(description=_("learnt options"))
    def learnt(self, row: LearntOptions) -> str:
        return _in_words(row.options)

    @admin.display(description=_("Options"))
    def override(self, row: LearntOptions) -> str:
        if model := ProviderModel.objects.filter(provider=row.provider, name=row.model).first():
            url = reverse("admin:budgets_providermodel_change", args=[model.pk])
        else:
            query = urlencode({"name": row.model, "provider": row.provider_id or ""})
            url = f"{reverse('admin:budgets_providermodel_add')}?{query}"
        return format_html('<a class="underline" href="{}">{}</a>', url, _("Set them yourself"))


def _in_words(options: dict[str, Any]) -> str:
    return describe_learnt(options) or str(_("Nothing unusual"))
