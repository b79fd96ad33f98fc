from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from assistant.models import ConversationReading
from assistant.staff.inspection.access import pseudonym
from courses.views import request_user


@admin.register(ConversationReading)
class ReadingAdmin(ModelAdmin):
    """The read-only log of readings. Ops see pseudonyms, or they would learn whom they had read."""

    list_filter = ["read_at", "course"]
    list_select_related = ["course", "student"]
    search_fields = ["reader_email", "=conversation_id"]
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request_user(request).is_ops

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def get_list_display(self, request: HttpRequest) -> list[str]:
        whose = "named" if request_user(request).is_superuser else "unnamed"
        return ["read_at", "reader_email", whose, "course_title", "conversation_id", "extent"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [*self.get_list_display(request), "turn_id"]

    @admin.display(description=_("Student"))
    def unnamed(self, reading: ConversationReading) -> str:
        return pseudonym(reading.student_id or 0)

    @admin.display(description=_("Student"))
    def named(self, reading: ConversationReading) -> str:
        student = getattr(reading, "student", None) or _("Deleted account")
        return f"{student} · {self.unnamed(reading)}"

    @admin.display(description=_("course"), ordering="course__title")
    def course_title(self, reading: ConversationReading) -> str | None:
        """The title as text: the field itself would link to a page that ops may not open."""
        return reading.course.title if reading.course else None

    @admin.display(description=_("what was read"))
    def extent(self, reading: ConversationReading) -> str:
        return str(_("One reply") if reading.turn_id else _("The conversation"))
