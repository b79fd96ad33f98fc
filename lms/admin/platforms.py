"""The owner's pages for platforms, their invitations and their linked courses."""

from typing import Any

from django.contrib import admin
from django.db import models
from django.forms import Script
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from common.times import when
from courses.adminkit.base import BriefDeletion
from courses.mail import site_url
from lms.admin.base import OwnerAccess
from lms.models import Deployment, LinkedContext, Platform, PlatformInvitation


class _CourseTicks(OwnerAccess, ModelAdmin):
    class Media:
        js = [Script("js/admin/copy.js", type="module")]

    def formfield_for_manytomany(
        self, db_field: models.ManyToManyField[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> Any:
        return db_field.formfield(widget=UnfoldAdminCheckboxSelectMultipleWidget)


class DeploymentInline(TabularInline):
    """One that a launch names is listed by itself, and waits here to be allowed."""

    model = Deployment
    extra = 0
    can_delete = False


@admin.register(Platform)
class PlatformAdmin(_CourseTicks):
    list_display = ["name", "issuer", "is_active"]
    search_fields = ["name", "issuer"]
    inlines = [DeploymentInline]
    readonly_fields = ["launch_address", "login_address", "key_set_address"]
    fieldsets = [
        (None, {"fields": ["name", "is_active", "courses"]}),
        (_("Give these to the LMS"), {"fields": readonly_fields}),
        (
            _("The LMS gives these"),
            {
                "fields": [
                    *("issuer", "client_id", "key_set_url", "token_url", "login_url"),
                    *("site_url", "token_audience"),
                ]
            },
        ),
    ]

    def save_model(self, request: HttpRequest, obj: Platform, form: Any, change: bool) -> None:
        obj.key_set = {}  # they may have come from another address
        super().save_model(request, obj, form, change)

    @admin.display(description=_("tool and redirection URL"))
    def launch_address(self, platform: Platform) -> str:
        return _copyable(reverse("lti-launch"))

    @admin.display(description=_("initiate login URL"))
    def login_address(self, platform: Platform) -> str:
        return _copyable(reverse("lti-login"))

    @admin.display(description=_("public keyset URL"))
    def key_set_address(self, platform: Platform) -> str:
        return _copyable(reverse("lti-jwks"))


@admin.register(PlatformInvitation)
class PlatformInvitationAdmin(_CourseTicks):
    list_display = ["name", "state"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.get_readonly_fields(request, obj), "name", "courses"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["address", "state"] if obj and obj.is_open else ["state"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser and (obj is None or obj.is_open)

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kwargs: Any) -> Any:
        """Go to the invitation's page, since its address is what the owner came for."""
        super().response_add(request, obj, *args, **kwargs)
        return redirect("admin:lms_platforminvitation_change", obj.pk)

    @admin.display(description=_("address to paste into the LMS"))
    def address(self, invitation: PlatformInvitation) -> str:
        return _copyable(invitation.path)

    @admin.display(description=_("state"))
    def state(self, invitation: PlatformInvitation) -> Any:
        if invitation.used_at:
            return _("Used on %(date)s") % {"date": when(invitation.used_at)}
        if invitation.is_open:
            return _("Works once, until %(date)s") % {"date": when(invitation.expires_at)}
        return _("Expired")


@admin.register(LinkedContext)
class LinkedContextAdmin(OwnerAccess, BriefDeletion, ModelAdmin):
    list_display = ["__str__", "lms", "course", "cohort"]
    list_select_related = ["deployment__platform", "cohort__course"]
    search_fields = ["title", "cohort__name"]
    fields = ["title", "lms", "course", "cohort", "created_at"]
    deletion_warning = _("Only the link. The cohort stays, and a teacher’s next launch links anew.")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    @admin.display(description=_("LMS platform"), ordering="deployment__platform")
    def lms(self, context: LinkedContext) -> str:
        return str(context.platform)

    @admin.display(description=_("course"), ordering="cohort__course")
    def course(self, context: LinkedContext) -> str:
        return str(context.cohort.course)


def _copyable(path: str) -> str:
    return render_to_string("people/admin/copy.html", {"link": site_url(path)})
