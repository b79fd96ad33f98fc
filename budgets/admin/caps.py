from decimal import Decimal
from typing import Any

from django.contrib import admin
from django.db import models
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextInputWidget

from budgets.admin.base import OpsAccess
from budgets.admin.logged import ChangeLogMixin
from budgets.amounts import format_rupiah
from budgets.caps import cohort_cap, course_cap, site_cap
from budgets.controls.forms import RupiahField
from budgets.gateway.health import model_states
from budgets.models import CohortBudget, CourseBudget, Scope, SiteBudget, Tally
from budgets.periods import Period
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.models import Cohort
from courses.people.admin.forms import CohortField

_RUPIAH = {
    "form_class": RupiahField,
    "widget": UnfoldAdminTextInputWidget({"inputmode": "numeric"}),
}


class CapsAdmin(OpsAccess, ChangeLogMixin, ConflictGuardMixin, ModelAdmin):
    formfield_overrides = {models.PositiveBigIntegerField: _RUPIAH}
    warn_unsaved_form = True


@admin.register(SiteBudget)
class SiteBudgetAdmin(CapsAdmin):
    """The site's budget as one page of settings, with no list."""

    readonly_fields = ["this_month", "model_states"]
    fieldsets = [
        (None, {"fields": ["this_month", "model_states", "is_stopped"]}),
        (
            _("The site"),
            {"fields": ["monthly_cap_idr", "is_paced", "tax_percent", "latency_seconds"]},
        ),
        (_("Preparing"), {"fields": ["preparing_percent"]}),
        (
            _("Defaults"),
            {
                "fields": [
                    "course_monthly_cap_idr",
                    "cohort_monthly_cap_idr",
                    "student_daily_cap_idr",
                ]
            },
        ),
        (None, {"fields": ["reason"]}),
    ]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            return super().changelist_view(request, extra_context)
        site, _is_new = SiteBudget.objects.get_or_create(pk=1)
        return redirect("admin:budgets_sitebudget_change", site.pk)

    @admin.display(description=_("This month"))
    def this_month(self, site: SiteBudget) -> str:
        spent = _monthly_tallies(Scope.SITE).values_list("spent_idr", flat=True).first()
        # The stored cap, since `site` may hold what a refused form sent.
        return _format_spend(spent, site_cap(SiteBudget.current()))

    @admin.display(description=_("Models"))
    def model_states(self, site: SiteBudget) -> str:
        lines = [(s.model, s.provider, s.trouble or _("Ready")) for s in model_states()]
        if not lines:
            return str(_("No model is called. Set PANDU_MODEL, and leave a model active."))
        return format_html_join(mark_safe("<br>"), "<strong>{}</strong> ({}): {}", lines)


@admin.register(CourseBudget)
class CourseBudgetAdmin(CapsAdmin):
    list_display = ["course", "phase", "compaction_ratio", "this_month", "is_paced"]
    fields = ["course", "phase", "monthly_cap_idr", "is_paced", "student_daily_cap_idr"]
    fields += ["compaction_ratio", "handoff_tokens", "applies_proposals", "reason"]
    ordering = ["course__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CourseBudget]:
        tally = _monthly_tallies(Scope.COURSE).filter(owner_id=OuterRef("course"))
        rows = super().get_queryset(request).select_related("course")
        return rows.annotate(spent=Subquery(tally.values("spent_idr")))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["course"] if obj else []

    @admin.display(description=_("This month"))
    def this_month(self, budget: Any) -> str:
        return _format_spend(budget.spent, course_cap(SiteBudget.current(), budget))


@admin.register(CohortBudget)
class CohortBudgetAdmin(CapsAdmin):
    list_display = ["__str__", "this_month", "is_paced"]
    fields = ["cohort", "monthly_cap_idr", "is_paced", "reason"]
    ordering = ["cohort__course__title", "cohort__name"]
    search_fields = ["cohort__name", "cohort__course__title"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CohortBudget]:
        tally = _monthly_tallies(Scope.COHORT).filter(owner_id=OuterRef("cohort"))
        rows = super().get_queryset(request).select_related("cohort__course")
        return rows.annotate(spent=Subquery(tally.values("spent_idr")))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["cohort"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "cohort":
            return CohortField(Cohort.objects.select_related("course"))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("This month"))
    def this_month(self, budget: Any) -> str:
        if (cap := cohort_cap(SiteBudget.current(), budget)) is None:
            return format_rupiah(budget.spent or Decimal(0))
        return _format_spend(budget.spent, cap)


def _monthly_tallies(scope: Scope) -> QuerySet[Tally]:
    return Tally.objects.filter(scope=scope, period=Period.this_month().first)


def _format_spend(spent: Decimal | None, cap: Decimal) -> str:
    amounts = {"spent": format_rupiah(spent or Decimal(0)), "cap": format_rupiah(cap)}
    return _("%(spent)s spent of %(cap)s") % amounts
