"""Followed courses. The owner sets them up, and a course's editors see its state and sync it."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display

from common.task_queue import queue_on_commit
from courses.adminkit.base import BriefDeletion
from courses.models import Course
from courses.views import request_user
from lms.admin.base import OwnerAccess
from lms.models import FollowedCourse
from lms.sync.forms import FollowedCourseForm
from lms.sync.runner import SyncState, state_of
from lms.sync.tasks import sync_courses

_COLOURS = {SyncState.SYNCED: "success", SyncState.FAILED: "danger"}


@admin.register(FollowedCourse)
class FollowedCourseAdmin(OwnerAccess, BriefDeletion, ModelAdmin):
    form = FollowedCourseForm
    list_display = ["name", "url", "state", "synced_at"]
    change_form_outer_before_template = "lms/admin/sync_state.html"
    change_form_outer_after_template = "lms/admin/sync_report.html"
    deletion_warning = _("The course stays as it is, and no longer follows the LMS.")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_authenticated and request_user(request).is_editor

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[FollowedCourse]:
        rows = FollowedCourse.objects.select_related("course").defer("report")
        if request.user.is_superuser:
            return rows
        return rows.filter(course__in=Course.objects.editable_by(request_user(request)))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        hidden = ["slug"] * bool(obj and obj.course) + ["new_token"] * (
            not request.user.is_superuser
        )
        return [name for name in FollowedCourseForm.Meta.fields if name not in hidden]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if "sync" not in request.POST:
            return super().change_view(request, object_id, *args, **kwargs)
        if (followed := self.get_object(request, object_id)) is None:
            raise Http404
        self._sync_soon(request, followed)
        return redirect(request.path)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if followed := context["original"]:
            context["sync_state"] = state_of(followed)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: FollowedCourse, form: Any, change: bool
    ) -> None:
        obj.save()
        self._sync_soon(request, obj)

    def _sync_soon(self, request: HttpRequest, followed: FollowedCourse) -> None:
        FollowedCourse.objects.filter(pk=followed.pk).update(due_at=timezone.now())
        queue_on_commit(sync_courses)
        messages.info(request, _("The worker will sync it now. Reload the page for the result."))

    @admin.display(description=_("course"), ordering="slug")
    def name(self, followed: FollowedCourse) -> str:
        return str(followed)

    @display(description=_("state"), label=_COLOURS)
    def state(self, followed: FollowedCourse) -> tuple[str, Any]:
        state = state_of(followed)
        return state, state.label
