from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from common.times import when
from courses.adminkit.base import EditorAccess
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.mail import can_send_mail
from courses.mentoring.bookings import lock_person
from courses.models import Enrolment, Role, User
from courses.people import enrolments
from courses.people.admin import forms
from courses.people.admin.links import LinkActions, action_page, warn_of_voided_passwords
from courses.views import request_user

STATES = {
    "active": _("Active"),
    "invited": _("Invited, no password yet"),
    "suspended": _("Suspended"),
    "ended": _("Ended"),
}


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return list(STATES.items())

    def queryset(self, request: HttpRequest, rows: Any) -> QuerySet[Enrolment]:
        invited = rows.active().filter(user__password__startswith=UNUSABLE_PASSWORD_PREFIX)
        return {
            "active": rows.active().exclude(pk__in=invited),
            "invited": invited,
            "suspended": rows.filter(is_suspended=True),
            "ended": rows.filter(is_suspended=False).exclude(pk__in=rows.active()),
        }.get(self.value() or "", rows)


class CohortFilter(admin.SimpleListFilter):
    title = _("cohort")
    parameter_name = "cohort"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        cohorts = forms.editable_cohorts(request_user(request))
        return [(str(cohort.pk), f"{cohort.course} · {cohort}") for cohort in cohorts]

    def queryset(self, request: HttpRequest, rows: Any) -> QuerySet[Enrolment]:
        if self.value() is None:
            return rows
        is_known = self.value() in dict(self.lookup_choices)
        return rows.filter(cohort=self.value()) if is_known else rows.none()


@admin.register(Enrolment)
class EnrolmentAdmin(LinkActions, ConflictGuardMixin, EditorAccess, ModelAdmin):
    form = forms.EnrolmentForm
    list_display = ["person", "course", "cohort", "role", "state", "end"]
    list_filter = [("course", admin.RelatedOnlyFieldListFilter), CohortFilter, "role", StateFilter]
    list_select_related = ["user", "course", "cohort"]
    search_fields = ["user__email", "user__contact_email", "user__name"]
    ordering = ["-pk"]
    actions = ["mail_links", "copy_links", "move", "set_end", "suspend", "resume"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_change = obj is None or enrolments.may_change(request_user(request), obj)
        return may_change and self.has_module_permission(request)

    has_delete_permission = has_change_permission

    def get_fields(self, request: HttpRequest, obj: Enrolment | None = None) -> list[str]:
        if obj is None:
            return ["email", "name", "place", "role", "ends_at"]
        cohort = [] if obj.role == Role.EDITOR else ["cohort"]
        return ["person", "course", "role", "state", *cohort, "is_suspended", "ends_at"]

    def get_readonly_fields(self, request: HttpRequest, obj: Enrolment | None = None) -> list[str]:
        return ["person", "course", "role", "state"] if obj else []

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        if obj:
            return super().get_form(request, obj, *args, **kwargs)
        place = forms.CohortField(
            forms.editable_cohorts(request_user(request)),
            help_text=_("An editor gets the whole course."),
        )
        kwargs["form"] = type("NewEnrolmentForm", (forms.NewEnrolmentForm,), {"place": place})
        return super().get_form(request, obj, *args, **kwargs)

    @transaction.atomic
    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> Any:
        """Lock the person before the enrolment, in the same order as everywhere else."""
        is_post = request.method == "POST"
        if object_id and is_post and (row := self.get_object(request, unquote(object_id))):
            lock_person(row.user)
        return super().changeform_view(request, object_id, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Enrolment:
        data = form.cleaned_data
        with _noting_voided(request, [form.instance.user.email if change else data["email"]]):
            return self._save(form, change)

    def _save(self, form: Any, change: bool) -> Enrolment:
        data = form.cleaned_data
        if change:
            changes = {name: data[name] for name in form.changed_data}
            return enrolments.change_enrolment(form.instance, **changes)
        cohort = data["place"]
        result = enrolments.enrol(data["email"], data["name"], cohort.course, data["role"], cohort)
        return enrolments.change_enrolment(result.enrolment, ends_at=data["ends_at"])

    def save_model(self, request: HttpRequest, obj: Enrolment, form: Any, change: bool) -> None:
        """Do nothing: `save_form` has saved it."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Do nothing: there is nothing related."""

    def response_add(self, request: HttpRequest, obj: Enrolment, *args: Any, **kwargs: Any) -> Any:
        response = super().response_add(request, obj, *args, **kwargs)
        if can_send_mail() or obj.user.has_usable_password():
            return response
        messages.warning(request, _("This site sends no e-mail: copy the link and pass it on."))
        if "_addanother" in request.POST:
            return response
        return redirect("admin:courses_enrolment_change", obj.pk)

    def delete_model(self, request: HttpRequest, obj: Enrolment) -> None:
        enrolments.remove_enrolment(obj)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, rows: QuerySet[Enrolment]) -> None:
        for enrolment in rows.order_by("user"):
            enrolments.remove_enrolment(enrolment)

    @admin.display(description=_("person"), ordering="user__name")
    def person(self, enrolment: Enrolment) -> str:
        return str(enrolment.user)

    @admin.display(description=_("access ends"), ordering="ends_at")
    def end(self, enrolment: Enrolment) -> str | None:
        return when(enrolment.ends_at) if enrolment.ends_at else None

    @admin.display(description=_("state"))
    def state(self, enrolment: Enrolment) -> Any:
        if not enrolment.is_active:
            return STATES["suspended" if enrolment.is_suspended else "ended"]
        return STATES["active" if enrolment.user.has_usable_password() else "invited"]

    @admin.action(description=_("Suspend"), permissions=["change"])
    def suspend(self, request: HttpRequest, rows: QuerySet[Enrolment]) -> None:
        self._change_all(request, rows, is_suspended=True)

    @admin.action(description=_("Lift the suspension"), permissions=["change"])
    def resume(self, request: HttpRequest, rows: QuerySet[Enrolment]) -> None:
        self._change_all(request, rows, is_suspended=False)

    @admin.action(description=_("Set the end date"), permissions=["change"])
    def set_end(self, request: HttpRequest, rows: QuerySet[Enrolment]) -> HttpResponse | None:
        form = forms.EndDateForm(request.POST if "apply" in request.POST else None)
        return self._ask_then_change(request, rows, form, _("Set the end date"))

    @admin.action(description=_("Move to another cohort"), permissions=["change"])
    def move(self, request: HttpRequest, rows: QuerySet[Enrolment]) -> HttpResponse | None:
        form: Any = forms.MoveForm(request.POST if "apply" in request.POST else None)
        cohorts = forms.editable_cohorts(request_user(request)).filter(
            course__in=rows.values("course")
        )
        form.fields["cohort"].queryset = cohorts
        return self._ask_then_change(request, rows, form, _("Move to another cohort"))

    def _ask_then_change(
        self, request: HttpRequest, rows: QuerySet[Enrolment], form: Any, title: Any
    ) -> HttpResponse | None:
        if form.is_valid():
            self._change_all(request, rows, **form.cleaned_data)
            return None
        context = {"form": form, "media": self.media + form.media, "rows": rows}
        return action_page(self, request, "change_all", title, context)

    def _change_all(self, request: HttpRequest, rows: QuerySet[Enrolment], **changes: Any) -> None:
        enrolments = list(rows.order_by("user"))
        emails = list(rows.values_list("user__email", flat=True))
        try:
            with _noting_voided(request, emails), transaction.atomic():
                for enrolment in enrolments:
                    self._change(request, enrolment, changes)
        except ValidationError as error:
            names = {"who": enrolment.user, "why": " ".join(error.messages)}
            messages.error(request, _("Nothing was changed. %(who)s: %(why)s") % names)
        else:
            count = {"count": len(enrolments)}
            messages.success(request, _("Enrolments changed: %(count)d.") % count)

    def _change(self, request: HttpRequest, enrolment: Enrolment, changes: dict[str, Any]) -> None:
        if not self.has_change_permission(request, enrolment):
            raise ValidationError(_("An editor can't change their own enrolment."))
        enrolments.change_enrolment(enrolment, **changes)
        labels = [str(self.opts.get_field(name).verbose_name) for name in changes]
        self.log_change(request, enrolment, [{"changed": {"fields": labels}}])


@contextmanager
def _noting_voided(request: HttpRequest, emails: list[str]) -> Iterator[None]:
    """Tell the editor which of these people lose their password within the block."""
    has_none = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    had_one = list(User.objects.filter(~has_none, email__in=emails).values_list("pk", flat=True))
    yield
    warn_of_voided_passwords(request, list(User.objects.filter(has_none, pk__in=had_one)))
