from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from courses.adminkit.base import CourseFilter
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.adminkit.markdown import MarkdownWidget
from courses.faq.forms import VerifiedAnswerForm, save_verified
from courses.faq.pages import publish_faq
from courses.models import Course, Lesson, VerifiedAnswer
from courses.views import request_user


class ReviewFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("review", _("Needs review"))]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.needing_review() if self.value() else queryset


@admin.register(VerifiedAnswer)
class VerifiedAnswerAdmin(ConflictGuardMixin, ModelAdmin):
    """Editors manage their courses' answers, and ops manage the site's."""

    form = VerifiedAnswerForm
    fields = ["course", "question", "wordings", "answer", "lesson"]
    list_display = ["question", "scope", "lesson", "state"]
    list_filter = [("course", CourseFilter), ReviewFilter]
    list_select_related = ["course", "lesson"]
    search_fields = ["question", "wordings", "answer"]
    actions = ["mark_reviewed"]
    list_before_template = "admin/faq/tools.html"
    warn_unsaved_form = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[VerifiedAnswer]:
        return VerifiedAnswer.objects.editable_by(request_user(request))

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request_user(request).is_staff

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["course"] if obj else []

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        user, fields = request_user(request), form.base_fields
        if course := fields.get("course"):
            course.queryset, course.required = Course.objects.editable_by(user), not user.is_ops
            course.empty_label = _("Every course") if user.is_ops else course.empty_label
        lessons = Lesson.objects.editable_by(user).select_related("course").defer("body")
        fields["lesson"].queryset = lessons.filter(course=obj.course) if obj else lessons
        fields["lesson"].label_from_instance = lambda lesson: f"{lesson.course} · {lesson}"
        fields["wordings"].widget.attrs["rows"] = 4
        fields["answer"].widget = MarkdownWidget()
        return form

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        flagged = VerifiedAnswer.objects.editable_by(request_user(request)).needing_review().count()
        return super().changelist_view(request, {"flagged": flagged, **(extra_context or {})})

    @admin.display(description=_("course"), ordering="course")
    def scope(self, entry: VerifiedAnswer) -> str:
        return str(entry.course or _("Every course"))

    @admin.display(description=_("state"))
    def state(self, entry: VerifiedAnswer) -> str:
        return str(_("Needs review") if entry.needs_review else _("Published"))

    @admin.action(description=_("Mark as reviewed"), permissions=["change"])
    def mark_reviewed(self, request: HttpRequest, queryset: Any) -> None:
        for entry in queryset.needing_review():
            save_verified(entry)

    def save_model(
        self, request: HttpRequest, obj: VerifiedAnswer, form: Any, change: bool
    ) -> None:
        save_verified(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(entry) for entry in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: VerifiedAnswer) -> None:
        obj.delete()
        publish_faq(obj.course)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[VerifiedAnswer]) -> None:
        scopes = {entry.course for entry in queryset.select_related("course")}
        queryset.delete()
        for course in [None] if None in scopes else sorted(scopes, key=lambda c: c.pk if c else 0):
            publish_faq(course)
