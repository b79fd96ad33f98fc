from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldBooleanWidget

from common.task_queue import queue_on_commit
from lms.admin.base import OwnerAccess
from lms.models import Webhook, WebhookDelivery
from lms.models.webhooks import new_signing_secret
from lms.webhooks.tasks import deliver_events


class WebhookForm(forms.ModelForm[Webhook]):
    renews_secret = forms.BooleanField(
        label=_("Make a new signing secret"),
        required=False,
        widget=UnfoldBooleanWidget,
        help_text=_("The old one stops working at once."),
    )


@admin.register(Webhook)
class WebhookAdmin(OwnerAccess, ModelAdmin):
    form = WebhookForm
    list_display = ["__str__", "is_active", "waiting", "given_up", "error"]
    readonly_fields = ["signing_secret", "error"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Webhook]:
        is_over = Q(deliveries__due_at=None)
        return Webhook.objects.order_by("pk").annotate(
            waiting_count=Count("deliveries", filter=Q(deliveries__due_at__isnull=False)),
            given_up_count=Count("deliveries", filter=is_over & Q(deliveries__error__gt="")),
        )

    def get_fieldsets(self, request: HttpRequest, obj: Webhook | None = None) -> list[Any]:
        about = _(
            "This address is sent each enrolment, finished module, finished course and "
            "certificate, with the student’s name and e-mail address."
        )
        stored = ["signing_secret", "renews_secret", "error"] if obj else []
        return [(None, {"fields": ["url", "is_active", *stored], "description": about})]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        scheme = {"assume_scheme": "https"} if db_field.name == "url" else {}
        return super().formfield_for_dbfield(db_field, request, **kwargs, **scheme)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(webhook) for webhook in objs], {}, set(), []

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        if form.cleaned_data["renews_secret"]:
            obj.secret = new_signing_secret()
        obj.save()

    def response_add(self, request: HttpRequest, obj: Webhook, *args: Any) -> HttpResponse:
        """Stay on the page, which now shows the secret."""
        request.POST = request.POST.copy()  # type: ignore[assignment]
        request.POST["_continue"] = "1"  # type: ignore[misc]
        return super().response_add(request, obj, *args)

    @admin.display(description=_("signing secret"))
    def signing_secret(self, webhook: Webhook) -> Any:
        if not webhook.secret.is_readable:
            return _("The signing secret can’t be read. Make a new one.")
        return format_html('<code class="break-all">{}</code>', webhook.secret.reveal())

    @admin.display(description=_("Waiting"))
    def waiting(self, webhook: Any) -> int:
        return int(webhook.waiting_count)

    @admin.display(description=_("Given up"))
    def given_up(self, webhook: Any) -> int:
        return int(webhook.given_up_count)


@admin.register(WebhookDelivery)
class DeliveryAdmin(OwnerAccess, ModelAdmin):
    """Show whether each event went out, or why not."""

    fields = list_display = ["event", "webhook", "created_at", "state", "failures", "error", "id"]
    list_display_links = None
    list_filter = ["webhook", ("error", admin.EmptyFieldListFilter)]
    list_select_related = ["webhook"]
    ordering = ["-created_at"]
    actions = ["send_again"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    @admin.display(description=_("state"))
    def state(self, delivery: WebhookDelivery) -> Any:
        if delivery.due_at:
            return _("Waiting")
        return _("Given up") if delivery.error else _("Sent")

    @admin.action(description=_("Send again now"), permissions=["view"])
    def send_again(self, request: HttpRequest, rows: QuerySet[WebhookDelivery]) -> None:
        count = rows.update(due_at=timezone.now(), failures=0)
        queue_on_commit(deliver_events)
        messages.success(request, _("Events on their way: %(count)d.") % {"count": count})
