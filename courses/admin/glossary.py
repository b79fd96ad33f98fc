from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from courses.adminkit.base import CourseFilter, EditorAccess, clean_line, lock_course
from courses.adminkit.conflicts import ConflictGuardMixin
from courses.models import Course, GlossaryEntry
from courses.notices import publish_glossary
from text.clean import clean


class GlossaryEntryForm(forms.ModelForm[GlossaryEntry]):
    def clean_term(self) -> str:
        return clean_line(self, "term")

    def clean_definition(self) -> str:
        return self.fields["definition"].clean(clean(self.cleaned_data["definition"]))

    def clean(self) -> dict[str, Any]:
        """Refuse a duplicate term: Django skips the constraint where the course is read-only."""
        data = self.cleaned_data
        course = self.instance.course if self.instance.pk else data.get("course")
        if course and "term" in data:
            lock_course(course)
            if course.glossary.filter(term__iexact=data["term"]).exclude(pk=self.instance.pk):
                self.add_error("term", _("The glossary already has this term."))
        return data


@admin.register(GlossaryEntry)
class GlossaryEntryAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    form = GlossaryEntryForm
    fields = ["course", "term", "definition"]
    list_display = ["term", "meaning", "course"]
    list_filter = [("course", CourseFilter)]
    list_select_related = ["course"]
    search_fields = ["term", "definition"]
    list_before_template = "admin/tables/glossary_tools.html"
    warn_unsaved_form = True

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["course"] if obj else []

    @admin.display(description=_("definition"))
    def meaning(self, entry: GlossaryEntry) -> str:
        return Truncator(entry.definition).chars(120)

    def save_model(self, request: HttpRequest, obj: GlossaryEntry, form: Any, change: bool) -> None:
        obj.save()
        publish_glossary(obj.course)

    def delete_model(self, request: HttpRequest, obj: GlossaryEntry) -> None:
        obj.delete()
        publish_glossary(obj.course)

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[GlossaryEntry]) -> None:
        courses = list(Course.objects.filter(pk__in=queryset.values("course")).order_by("pk"))
        queryset.delete()
        for course in courses:
            publish_glossary(course)
