"""The tool's keys. Adding one rotates them, and deleting one ends it at once."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from lms.admin.base import OwnerAccess
from lms.models import ToolKey


@admin.register(ToolKey)
class ToolKeyAdmin(OwnerAccess, ModelAdmin):
    list_display = ["signs_from", "state"]
    fields = ["signs_from", "state", "public_key"]
    list_before_template = "lms/admin/key_tools.html"

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if "rotate" in request.POST:
            self.log_addition(request, ToolKey.objects.rotate(), [{"added": {}}])
            messages.success(request, _("The new key is published, and signs from tomorrow."))
            return redirect(request.path)
        ToolKey.objects.published()  # makes the first, and drops what has run out
        return super().changelist_view(request, extra_context)

    @admin.display(description=_("state"))
    def state(self, key: ToolKey) -> Any:
        if not key.private_key.is_readable:
            return _("Encrypted under another secret key")
        if key.signs_from > timezone.now():
            return _("Published, and waiting")
        return _("In use") if key == ToolKey.objects.signing() else _("Replaced")
