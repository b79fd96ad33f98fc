from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Max, Model, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.text import slugify

from courses.models import Course, Module
from courses.views import request_user
from text.clean import clean


class EditorAccess:
    """Open an admin to all editors, and limit its rows and choices to their own courses."""

    course_field = "course"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)  # type: ignore[misc]
        return rows.filter(**{f"{self.course_field}__in": _editable_courses(request)})

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is Course:
            kwargs["queryset"] = _editable_courses(request)
        elif db_field.related_model is Module:
            modules = Module.objects.filter(course__in=_editable_courses(request))
            kwargs["queryset"] = modules.select_related("course").order_by("course", "position")
        return super().formfield_for_foreignkey(db_field, request, **kwargs)  # type: ignore[misc]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request_user(request).is_editor

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


class CourseFilter(admin.RelatedFieldListFilter):
    """The editor's courses, empty ones too: Django ignores a filter that has only one choice."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return list(_editable_courses(request).values_list("pk", "title"))


class BriefDeletion:
    # What goes with a row, and how to keep it.
    deletion_warning: Any = None

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the rows and the warning, not the search index or students' conversations."""
        warning = [[self.deletion_warning]] if self.deletion_warning else []
        return [line for row in objs for line in (str(row), *warning)], {}, set(), []


def lock_course(course: Course) -> None:
    """Lock a course until the commit, so that two new rows can't take one key or position."""
    Course.objects.select_for_update(no_key=True).values("pk").get(pk=course.pk)


def lock_rows(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Select the same rows for update, in id order and without their joins or annotations."""
    chosen = rows.model.objects.filter(pk__in=rows.values("pk"))
    return chosen.select_for_update(no_key=True).order_by("pk")


def unique_key(siblings: QuerySet[Any], title: str, folder: str = "", ending: str = "") -> str:
    """Make an unused key for a row created in the admin. Like a file's path, it never changes."""
    stem = f"{folder[:150]}/" * bool(folder) + (slugify(clean(title))[:80] or "x")
    taken = set(siblings.filter(key__startswith=stem).values_list("key", flat=True))
    taken.add("fallbacks")  # in a course folder, that holds the templates
    keys = ((stem if n == 1 else f"{stem}-{n}") + ending for n in range(1, len(taken) + 2))
    return next(key for key in keys if key not in taken)


def _editable_courses(request: HttpRequest) -> QuerySet[Course]:
    return Course.objects.editable_by(request_user(request))


def clean_line(form: BaseForm, name: str) -> str:
    """Clean a form field into one line, and validate it again in case nothing is left."""
    return form.fields[name].clean(" ".join(clean(form.cleaned_data[name]).split()))


def next_position(siblings: QuerySet[Any]) -> int:
    return siblings.aggregate(last=Max("position", default=0))["last"] + 1


def extends_admin_urls(extend: Callable[[list[Any]], list[Any]]) -> None:
    """Decorate a function that takes the admin site's routes, and returns them with its own."""
    # django-unfold makes the site object itself, so there is no class to extend.
    get_urls = admin.site.get_urls
    admin.site.get_urls = lambda: extend(get_urls())  # type: ignore[method-assign]
