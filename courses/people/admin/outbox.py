from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from common.task_queue import queue_on_commit
from courses.mail import deliver_mail
from courses.models import Mail
from courses.views import request_user


@admin.register(Mail)
class MailAdmin(ModelAdmin):
    """Show whether each mail went out, or why not. Never its text, which may set a password."""

    fields = list_display = ["to", "subject", "created_at", "state", "error"]
    list_display_links = None
    search_fields = ["to", "subject"]
    ordering = ["-pk"]
    actions = ["retry"]

    def has_module_permission(self, request: HttpRequest, obj: Mail | None = None) -> bool:
        return request.user.is_authenticated and request_user(request).is_ops

    has_view_permission = has_module_permission

    def has_add_permission(self, request: HttpRequest, obj: Mail | None = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    @admin.display(description=_("state"))
    def state(self, mail: Mail) -> Any:
        if mail.due_at:
            return _("Waiting")
        return _("Given up") if mail.error else _("Sent")

    @admin.action(description=_("Try the waiting ones now"), permissions=["view"])
    def retry(self, request: HttpRequest, rows: QuerySet[Mail]) -> None:
        count = rows.exclude(due_at=None).update(due_at=timezone.now())
        queue_on_commit(deliver_mail)
        messages.success(request, _("E-mails on their way: %(count)d.") % {"count": count})
