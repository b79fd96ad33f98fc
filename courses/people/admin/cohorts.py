"""Cohorts and their join links."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.forms import Script
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from common.times import when
from courses.adminkit.base import EditorAccess
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.mail import site_url
from courses.models import Cohort, JoinLink, Role
from courses.models.invitation import in_two_weeks
from courses.people.admin.forms import CohortField, CohortForm, JoinLinkForm, editable_cohorts
from courses.views import request_user


@admin.register(Cohort)
class CohortAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    form = CohortForm
    fields = ["course", "name", "starts_on"]
    list_display = ["name", "course", "starts_on", "students"]
    list_filter = [("course", admin.RelatedOnlyFieldListFilter)]
    ordering = ["course", "-starts_on", "-pk"]
    search_fields = ["name", "course__title"]
    # Deleting several at once could leave a course with none.
    actions = None
    view_on_site = False
    change_form_outer_before_template = "people/admin/cohort_tools.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Cohort]:
        students = Count("enrolments", filter=Q(enrolments__role=Role.STUDENT))
        return super().get_queryset(request).select_related("course").annotate(size=students)

    def get_readonly_fields(self, request: HttpRequest, obj: Cohort | None = None) -> list[str]:
        return ["course"] if obj else []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Summarise what is lost and, as the last item, what blocks the deletion."""
        [cohort] = objs
        reasons = []
        if cohort.enrolments.exists():
            reasons.append(_("It still has people. Move them to another cohort first."))
        if not cohort.course.cohorts.exclude(pk=cohort.pk).exists():
            reasons.append(_("A course needs at least one cohort."))
        return [str(cohort), [_("Its schedule, announcements and join links")]], {}, set(), reasons

    @admin.display(description=_("students"), ordering="size")
    def students(self, cohort: Any) -> str:
        url = reverse("admin:courses_enrolment_changelist", query={"cohort": cohort.pk})
        return format_html('<a class="link" href="{}">{}</a>', url, cohort.size)


@admin.register(JoinLink)
class JoinLinkAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    course_field = "cohort__course"
    form = JoinLinkForm
    list_display = ["name", "state", "seats_taken", "expiry", "address"]
    list_select_related = ["cohort__course"]
    search_fields = ["cohort__name", "cohort__course__title"]

    class Media:
        js = [Script("js/admin/copy.js", type="module")]

    def get_fields(self, request: HttpRequest, obj: JoinLink | None = None) -> list[str]:
        return [*(self.get_readonly_fields(request, obj) or ["cohort"]), "expires_at", "seats"]

    def get_readonly_fields(self, request: HttpRequest, obj: JoinLink | None = None) -> list[str]:
        return ["name", "address", "state", "seats_taken"] if obj else []

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"cohort": request.GET.get("cohort"), "expires_at": in_two_weeks()}

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "cohort":
            return CohortField(editable_cohorts(request_user(request)))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def response_add(self, request: HttpRequest, obj: JoinLink, *args: Any, **kwargs: Any) -> Any:
        """Go to the new link's page, since its address is what the editor came for."""
        response = super().response_add(request, obj, *args, **kwargs)
        if "_addanother" in request.POST:
            return response
        return redirect("admin:courses_joinlink_change", obj.pk)

    @admin.display(description=_("cohort"), ordering="cohort")
    def name(self, link: JoinLink) -> str:
        return str(link)

    @admin.display(description=_("state"))
    def state(self, link: JoinLink) -> Any:
        if link.has_expired:
            return _("Expired")
        return _("Full") if link.is_full else _("Active")

    @admin.display(description=_("seats taken"), ordering="taken")
    def seats_taken(self, link: JoinLink) -> str:
        return f"{link.taken} / {link.seats}"

    @admin.display(description=_("expires"), ordering="expires_at")
    def expiry(self, link: JoinLink) -> str:
        return when(link.expires_at)

    @admin.display(description=_("link"))
    def address(self, link: JoinLink) -> str:
        return render_to_string("people/admin/copy.html", {"link": site_url(link.path)})
