from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Case, F, Q, QuerySet, TextChoices, Value, When
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display
from unfold.widgets import UnfoldAdminRadioSelectWidget

from common.task_queue import queue_on_commit
from common.times import validate_year, zone_name
from content.markup.parser import check_nesting
from courses import publication
from courses.adminkit.archive import ArchiveFilter, ArchiveMixin
from courses.adminkit.base import (
    CourseFilter,
    EditorAccess,
    clean_line,
    lock_course,
    lock_rows,
    next_position,
    unique_key,
)
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.adminkit.history import VersionHistoryMixin, record_draft
from courses.adminkit.markdown import MarkdownWidget
from courses.adminkit.unsaved_pictures import keep_pictures
from courses.completion import complete_modules_in
from courses.models import Assignment, Course, Lesson, Module
from courses.tasks import embed_lesson
from courses.views import request_user
from text.clean import clean


class OnSave(TextChoices):
    PUBLISH = "publish", _("Publish: students read this text")
    DRAFT = "draft", _("Keep as a draft: students see no change")
    HIDE = "hide", _("Unpublish: students no longer see the lesson")


class LessonState(TextChoices):
    DRAFT = "draft", _("Draft")
    PUBLISHED = "published", _("Published")
    EDITED = "edited", _("Published, with a newer draft")


_STATE = Case(
    When(published=None, then=Value(LessonState.DRAFT)),
    When(
        Q(title=F("published__title"), body=F("published__body")), then=Value(LessonState.PUBLISHED)
    ),
    default=Value(LessonState.EDITED),
)


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return LessonState.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return (
            queryset.filter(state=self.value()) if self.value() in LessonState.values else queryset
        )


class ModuleFilter(admin.RelatedFieldListFilter):
    include_empty_choice = False

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        rows = Module.objects.filter(course__in=Course.objects.editable_by(request_user(request)))
        chosen = request.GET.get("course__id__exact")
        modules = rows.order_by("course", "position").values_list("pk", "title", "course")
        return [(pk, title) for pk, title, course in modules if chosen in (None, str(course))]


class LessonForm(forms.ModelForm[Lesson]):
    on_save = forms.ChoiceField(
        label=_("On saving"), choices=OnSave.choices, widget=UnfoldAdminRadioSelectWidget
    )

    class Meta:
        model = Lesson
        fields = ["module", "title", "body", "release_at", "release_day"]
        widgets = {"body": MarkdownWidget({"rows": 22}, pictures=True, backup=True)}
        help_texts = {
            "body": _(
                "Type, or paste from Word or Google Docs. You can paste or drop pictures too."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lesson = self.instance
        is_current = getattr(lesson, "state", None) == LessonState.PUBLISHED
        self.initial["on_save"] = OnSave.PUBLISH if is_current else OnSave.DRAFT
        body: Any = self.fields["body"]
        body.strip = False
        self.fields["release_at"].validators = [validate_year]
        zone = zone_name(timezone.localtime())
        self.fields["release_at"].help_text = _("In your time zone, %(zone)s.") % {"zone": zone}
        module: Any = self.fields["module"]
        module.label_from_instance = lambda row: f"{row.course}: {row}"
        module.widget.can_delete_related = module.widget.can_view_related = False
        if lesson.pk:
            body.widget.attrs["data-lesson"] = lesson.pk
            module.queryset = module.queryset.filter(course=lesson.course_id)

    def clean_title(self) -> str:
        return clean_line(self, "title")

    def clean_body(self) -> str:
        body = clean(self.cleaned_data["body"]).strip("\n").rstrip() + "\n"
        check_nesting(body)
        return body


class PageAdmin(ArchiveMixin, VersionHistoryMixin, ConflictGuardMixin, EditorAccess, ModelAdmin):
    """What the admins of lessons and of assignments share."""

    key_ending = ""
    form = LessonForm
    fieldsets = [
        (None, {"fields": [("title", "module"), "on_save", "body"]}),
        (
            _("When it opens"),
            {
                "fields": [("release_at", "release_day")],
                "description": _(
                    "Leave both empty to open it once published. With both, the later one holds."
                ),
            },
        ),
    ]
    actions = ["publish", "unpublish", "restore"]
    work = "progress"
    deletion_warning = _("Its history and its pictures")
    list_display = ["title", "module", "course", "state_label", "opens"]
    list_filter = [("course", CourseFilter), ("module", ModuleFilter), StateFilter, ArchiveFilter]
    ordering = ["course", *Lesson._meta.ordering]  # type: ignore[misc]
    search_fields = ["title", "key"]
    change_form_outer_before_template = "admin/parts/lesson_tools.html"
    compressed_fields = False
    warn_unsaved_form = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lesson]:
        rows = super().get_queryset(request)
        return rows.select_related("course", "module").annotate(state=_STATE)

    def view_on_site(self, lesson: Lesson) -> str:
        return reverse("lesson-draft", args=[lesson.pk])

    @display(
        description=_("state"),
        label={LessonState.PUBLISHED: "success", LessonState.EDITED: "warning"},
    )
    def state_label(self, lesson: Any) -> tuple[str, str]:
        return lesson.state, str(LessonState(lesson.state).label)

    @admin.display(description=_("opens"))
    def opens(self, lesson: Lesson) -> str:
        return date_and_day(lesson.release_at, lesson.release_day)

    def save_model(self, request: HttpRequest, obj: Lesson, form: Any, change: bool) -> None:
        assert obj.module is not None
        if change:
            # An import may have left a draft that the history doesn't have.
            record_draft(Lesson.objects.get(pk=obj.pk), None)
        else:
            obj.course = obj.module.course
            lock_course(obj.course)
            obj.key = unique_key(
                obj.course.lessons.all(), obj.title, obj.module.key, self.key_ending
            )
        if not change or "module" in form.changed_data:
            obj.position = next_position(obj.module.lessons.all())
        obj.save()
        keep_pictures(obj, request_user(request))
        if form.cleaned_data["on_save"] == OnSave.HIDE:
            publication.unpublish(obj)
        elif form.cleaned_data["on_save"] == OnSave.PUBLISH:
            _publish(request, obj)
        record_draft(obj, request_user(request))
        complete_modules_in([obj.course_id])
        if obj.published is None:
            messages.info(request, _("This is a draft. Students do not see it."))
        elif (obj.title, obj.body) != (obj.published.title, obj.published.body):
            messages.info(request, _("This draft has changes that students do not see yet."))

    @admin.action(
        description=_("Publish the selected %(verbose_name_plural)s"), permissions=["change"]
    )
    @transaction.atomic
    def publish(self, request: HttpRequest, lessons: QuerySet[Lesson]) -> None:
        done = [row for row in lock_rows(lessons) if _publish(request, row)]
        for lesson in done:
            self.log_change(request, lesson, str(_("Published")))
        complete_modules_in(row.course_id for row in done)
        messages.success(request, _("Published: %(count)d.") % {"count": len(done)})

    @admin.action(
        description=_("Unpublish the selected %(verbose_name_plural)s"), permissions=["change"]
    )
    @transaction.atomic
    def unpublish(self, request: HttpRequest, lessons: QuerySet[Lesson]) -> None:
        done = [row for row in lock_rows(lessons) if row.published_id]
        for lesson in done:
            publication.unpublish(lesson)
            self.log_change(request, lesson, str(_("Unpublished")))
        complete_modules_in(row.course_id for row in done)
        messages.success(request, _("Unpublished: %(count)d.") % {"count": len(done)})

    def withdraw(self, row: Lesson) -> None:
        publication.unpublish(row)


@admin.register(Lesson)
class LessonAdmin(PageAdmin):
    def get_queryset(self, request: HttpRequest) -> QuerySet[Lesson]:
        rows: Any = super().get_queryset(request)
        return rows.without_assignments()

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """Send a link to a page that is an assignment on to its own editor."""
        other = self.admin_site.get_model_admin(Assignment)
        if request.method == "GET" and (row := other.get_object(request, object_id)):
            return redirect("admin:courses_assignment_change", row.pk)
        return super().change_view(request, object_id, *args, **kwargs)


def date_and_day(at: datetime | None, day: int | None) -> str:
    date = formats.date_format(timezone.localtime(at), "j M Y, H:i T") if at else ""
    return " · ".join(filter(None, [date, _("Day %(day)d") % {"day": day} if day else ""]))


def _publish(request: HttpRequest, lesson: Lesson) -> bool:
    if is_new := publication.publish(lesson, request_user(request)):
        queue_on_commit(embed_lesson, lesson.pk)
    return is_new
