from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.widgets import UnfoldBooleanWidget

from assistant.models.voice import MOST_STARTERS, CourseVoice
from courses.adminkit.base import EditorAccess, clean_line
from courses.adminkit.conflicts import ConflictGuardMixin
from text.clean import clean


class VoiceForm(forms.ModelForm[CourseVoice]):
    publish = forms.BooleanField(
        label=_("Publish it to students"),
        required=False,
        widget=UnfoldBooleanWidget,
        help_text=_("Until then only editors get it. Save, and try it with “View on site”."),
    )

    def clean_name(self) -> str:
        return clean_line(self, "name")

    def clean_instructions(self) -> str:
        return clean(self.cleaned_data["instructions"]).strip()

    def clean_starters(self) -> str:
        lines = [line.strip() for line in clean(self.cleaned_data["starters"]).splitlines()]
        if len(starters := list(filter(None, lines))) > MOST_STARTERS:
            raise ValidationError(_("Give four starter questions at most."))
        return "\n".join(starters)


@admin.register(CourseVoice)
class VoiceAdmin(ConflictGuardMixin, EditorAccess, ModelAdmin):
    form: Any = VoiceForm
    fields = ["course", "name", "address", "instructions", "starters", "publish"]
    list_display = ["course", "name", "address", "is_published"]
    warn_unsaved_form = True

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["course"] if obj else []

    def view_on_site(self, voice: CourseVoice) -> str:
        return reverse("chat", args=[voice.course.slug])

    @admin.display(description=_("published"), boolean=True)
    def is_published(self, voice: CourseVoice) -> bool:
        return voice.draft == voice.published

    def save_model(self, request: HttpRequest, obj: CourseVoice, form: Any, change: bool) -> None:
        if form.cleaned_data["publish"]:
            obj.published = obj.draft
        obj.save()
