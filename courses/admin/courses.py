from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget, UnfoldAdminSelectWidget

from common.task_queue import queue_on_commit
from courses.admin import order
from courses.adminkit.base import (
    BriefDeletion,
    CourseFilter,
    EditorAccess,
    clean_line,
    lock_course,
    next_position,
    unique_key,
)
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.certificates.conditions import draft_titles
from courses.certificates.issuance import issue_certificates
from courses.faq.pages import publish_faq
from courses.models import Course, Module
from courses.site.account import zone_choices
from courses.views import request_user
from text.clean import clean


def order_link(course_id: int) -> str:
    url = reverse("admin:courses_course_order", args=[course_id])
    return format_html('<a class="link" href="{}">{}</a>', url, _("Change the order"))


class CourseForm(forms.ModelForm[Course]):
    timezone = forms.ChoiceField(
        label=capfirst(_("time zone")),
        choices=zone_choices,
        initial="Asia/Jakarta",
        widget=UnfoldAdminSelectWidget,
    )

    def clean_title(self) -> str:
        return clean_line(self, "title")

    def clean_description(self) -> str:
        return clean(self.cleaned_data["description"])


@admin.register(Course)
class CourseAdmin(ConflictGuardMixin, BriefDeletion, EditorAccess, ModelAdmin):
    course_field = "pk"
    form = CourseForm
    list_display = ["title", "slug", "language", "is_published", "order"]
    search_fields = ["title", "slug"]
    prepopulated_fields = {"slug": ["title"]}
    fieldsets = [
        (
            None,
            {"fields": ["title", "slug", "description", "language", "timezone", "is_published"]},
        ),
        (_("Certificate"), {"fields": ["has_certificate", "waits_for_drafts"]}),
        (
            _("Assistant"),
            {
                "fields": [
                    "has_assistant",
                    "hints_first",
                    "allows_own_words",
                    "extraction_mode",
                    "cosine_cutoff",
                ]
            },
        ),
    ]
    deletion_warning = _(
        "Its lessons, quizzes and cohorts, and every student’s progress, marks and conversations. "
        "To keep those, unpublish it."
    )
    change_form_outer_before_template = "admin/parts/course_tools.html"
    warn_unsaved_form = True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request_user(request).is_superuser

    has_delete_permission = has_add_permission

    def save_model(self, request: HttpRequest, obj: Course, form: Any, change: bool) -> None:
        obj.save()
        publish_faq(obj)  # the site's answers are in every course
        if obj.has_certificate:
            queue_on_commit(issue_certificates)
            if obj.waits_for_drafts and (titles := draft_titles(obj)):
                note = _("Certificates wait until these are published or archived: %(titles)s")
                messages.warning(request, note % {"titles": titles})

    @admin.display(description=_("modules and lessons"))
    def order(self, course: Course) -> str:
        return order_link(course.pk)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.order_view)
        return [path("<int:pk>/order/", view, name="courses_course_order"), *super().get_urls()]

    def order_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        course = get_object_or_404(self.get_queryset(request), pk=pk)
        if request.method == "POST":
            self._rearrange(request, course)
            return redirect(request.path)
        modules = order.modules_of(course)
        context = self.admin_site.each_context(request) | {
            "title": _("Order of modules and lessons"),
            "opts": self.opts,
            "original": course,
            "modules": modules,
            "order": order.serialise_order(modules),
        }
        return TemplateResponse(request, "admin/authoring/order.html", context)

    def _rearrange(self, request: HttpRequest, course: Course) -> None:
        try:
            order.rearrange(course, request.POST.get("seen", ""), request.POST.get("order", ""))
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            self.log_change(request, course, [{"changed": {"fields": ["position"]}}])
            messages.success(request, _("The new order is saved, and students see it now."))


class ModuleForm(forms.ModelForm[Module]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields.get("prerequisites")
        if field and self.instance.pk:
            field.queryset = self.instance.course.modules.exclude(pk=self.instance.pk)
            field.error_messages["invalid_choice"] = _("Choose other modules of the same course.")

    def clean_title(self) -> str:
        return clean_line(self, "title")

    def clean_prerequisites(self) -> QuerySet[Module]:
        order.check_prerequisites(self.instance, self.cleaned_data["prerequisites"])
        return self.cleaned_data["prerequisites"]


@admin.register(Module)
class ModuleAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    form = ModuleForm
    list_display = ["title", "course", "opens_after", "order"]
    list_filter = [("course", CourseFilter)]
    ordering = ["course", "position"]
    search_fields = ["title"]
    warn_unsaved_form = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Module]:
        rows = super().get_queryset(request)
        return rows.select_related("course").prefetch_related("prerequisites")

    def get_fields(self, request: HttpRequest, obj: Module | None = None) -> list[str]:
        """Offer prerequisites only after the first save, since they depend on the course."""
        return ["course", "title", "prerequisites"] if obj else ["course", "title"]

    def get_readonly_fields(self, request: HttpRequest, obj: Module | None = None) -> list[str]:
        return ["course"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "prerequisites":
            return db_field.formfield(widget=UnfoldAdminCheckboxSelectMultipleWidget)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("prerequisites"))
    def opens_after(self, module: Module) -> str:
        return ", ".join(other.title for other in module.prerequisites.all())

    @admin.display(description=_("position"))
    def order(self, module: Module) -> str:
        return order_link(module.course_id)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the lessons and quizzes that block deletion, not students' progress."""
        *_others, protected = super().get_deleted_objects(objs, request)
        return [str(module) for module in objs], {}, set(), protected

    def save_model(self, request: HttpRequest, obj: Module, form: Any, change: bool) -> None:
        if not change:
            lock_course(obj.course)
            obj.key = unique_key(obj.course.modules.all(), obj.title)
            obj.position = next_position(obj.course.modules.all())
        obj.save()
