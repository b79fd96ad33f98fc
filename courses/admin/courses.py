from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from courses.admin.base import BriefDeletion, EditorAccess, free_key
from courses.models import Course, Module
from courses.views import signed_in


@admin.register(Course)
class CourseAdmin(BriefDeletion, EditorAccess, ModelAdmin):
    course_field = "pk"
    list_display = ["title", "slug", "language", "is_published"]
    search_fields = ["title", "slug"]
    fieldsets = [
        (
            None,
            {"fields": ["title", "slug", "description", "language", "timezone", "is_published"]},
        ),
        (_("Search"), {"fields": ["extraction_mode", "cosine_cutoff"]}),
    ]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return signed_in(request).is_superuser

    has_delete_permission = has_add_permission


@admin.register(Module)
class ModuleAdmin(EditorAccess, ModelAdmin):
    list_display = ["title", "course", "position"]
    list_filter = [("course", admin.RelatedOnlyFieldListFilter)]
    ordering = ["course", "position"]
    fields = ["course", "title", "position"]

    def get_readonly_fields(self, request: HttpRequest, obj: Module | None = None) -> list[str]:
        return ["course"] if obj else []

    def save_model(self, request: HttpRequest, obj: Module, form: Any, change: bool) -> None:
        if not change:
            obj.key = free_key(obj.course.modules.all(), obj.title)
            obj.position = obj.position or obj.course.modules.count() + 1
        obj.save()
