from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from budgets.admin.base import OpsAccess
from budgets.amounts import format_rupiah
from budgets.models import LedgerEntry


@admin.register(LedgerEntry)
class LedgerAdmin(OpsAccess, ModelAdmin):
    """A read-only view of the ledger, which doesn't show who asked."""

    list_display = [
        "created_at",
        "course_slug",
        "purpose",
        "model",
        "state",
        "tokens_input",
        "tokens_output",
        "cost",
    ]
    list_filter = ["created_at", "purpose", "outcome", "is_estimate"]
    search_fields = ["=course_slug", "=cohort_name", "=model"]
    ordering = ["-created_at"]
    show_full_result_count = False
    fields = [
        "created_at",
        "course_slug",
        "cohort_name",
        "purpose",
        "provider",
        "model",
        "state",
        "session_id",
        "turn_id",
        "tokens_input",
        "tokens_cached",
        "tokens_cache_write",
        "tokens_output",
        "price_input",
        "price_cached",
        "price_cache_write",
        "price_output",
        "cost_usd",
        "usd_idr",
        "tax_percent",
        "cost_idr",
        "reserved_idr",
        "is_estimate",
    ]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    @admin.display(description=_("outcome"))
    def state(self, entry: LedgerEntry) -> str:
        return entry.get_outcome_display() or str(_("running"))

    @admin.display(description=_("Cost"), ordering="cost_idr")
    def cost(self, entry: LedgerEntry) -> str:
        if not entry.outcome:
            return f"≤ {format_rupiah(entry.reserved_idr)}"
        return "≈ " * entry.is_estimate + format_rupiah(entry.cost_idr)
