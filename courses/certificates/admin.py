from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminTextInputWidget, UnfoldBooleanWidget

from courses.adminkit.base import BriefDeletion, CourseFilter, EditorAccess, clean_line
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.certificates.conditions import name_problem
from courses.certificates.revocation import delete_certificate, set_revoked
from courses.models import Certificate
from courses.views import request_user

_WORDING = ["name", "course_title", "school_name", "signer_name", "signer_title"]


class CertificateForm(forms.ModelForm[Certificate]):
    is_revoked = forms.BooleanField(
        label=_("Revoked"),
        required=False,
        widget=UnfoldBooleanWidget,
        help_text=_("Its page then says so, and has no PDF. The student gets no other."),
    )
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=200,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("For revoking it, or for taking that back. It is shown only in the history."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["is_revoked"] = self.instance.revoked_at is not None

    def clean_name(self) -> str:
        name = clean_line(self, "name")
        if problem := name_problem(name):
            raise forms.ValidationError(problem)
        return name

    def clean_reason(self) -> str:
        self.fields["reason"].required = "is_revoked" in self.changed_data
        return clean_line(self, "reason")


@admin.register(Certificate)
class CertificateAdmin(ConflictGuardMixin, BriefDeletion, EditorAccess, ModelAdmin):
    form = CertificateForm
    list_display = ["number", "name", "course_title", "issued_on", "state"]
    list_filter = [("course", CourseFilter), "needs_review"]
    search_fields = ["number", "name", "user__email"]
    ordering = ["-needs_review", "-pk"]
    readonly_fields = ["user", "page", "issued_on", "state"]
    fieldsets = [
        (None, {"fields": readonly_fields}),
        (_("Wording"), {"fields": _WORDING}),
        (_("Revoking"), {"fields": ["is_revoked", "reason"]}),
    ]
    actions = None
    view_on_site = False
    deletion_warning = _("Its public page, for good.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Certificate]:
        """The owner also has those of courses that were deleted."""
        is_owner = request_user(request).is_superuser
        return Certificate.objects.all() if is_owner else super().get_queryset(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only one whose account is gone: any other would be issued again."""
        return self.has_module_permission(request) and obj is not None and obj.user_id is None

    @admin.display(description=_("public page"))
    def page(self, certificate: Certificate) -> str:
        url = certificate.get_absolute_url()
        return format_html('<a class="link" href="{}">{}</a>', url, certificate.number)

    @admin.display(description=_("state"))
    def state(self, certificate: Certificate) -> Any:
        if certificate.revoked_at:
            return _("Revoked")
        if certificate.needs_review:
            return _("Valid, but a mark is now a fail. Revoke it, or save it to let it stand.")
        return _("Valid")

    def save_model(self, request: HttpRequest, obj: Certificate, form: Any, change: bool) -> None:
        obj.needs_review = False
        obj.save(update_fields=[*_WORDING, "needs_review"])
        if "is_revoked" in form.changed_data:
            set_revoked(obj, form.cleaned_data["is_revoked"])

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        if "is_revoked" not in form.changed_data:
            return super().construct_change_message(request, form, *args)
        action = gettext("Revoked") if form.cleaned_data["is_revoked"] else gettext("Valid again")
        return f"{action}: {form.cleaned_data['reason']}"

    def delete_model(self, request: HttpRequest, obj: Certificate) -> None:
        delete_certificate(obj)
