from pathlib import PurePath
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet, TextChoices
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminRadioSelectWidget

from courses import publishing
from courses.admin.base import BriefDeletion, EditorAccess, free_key
from courses.models import Lesson, LessonImage, LessonVersion
from courses.pictures import CheckedPicture, attach_picture, read_picture
from courses.queueing import queue_on_commit
from courses.tasks import embed_lesson
from courses.text.clean import clean
from courses.views import signed_in


class OnSave(TextChoices):
    PUBLISH = "publish", _("Publish: students read this text")
    DRAFT = "draft", _("Keep as a draft: students see no change")
    HIDE = "hide", _("Unpublish: students no longer see the lesson")


class LessonForm(forms.ModelForm[Lesson]):
    on_save = forms.ChoiceField(
        label=_("On saving"), choices=OnSave.choices, widget=UnfoldAdminRadioSelectWidget
    )
    picture = forms.FileField(
        label=_("Add a picture"),
        required=False,
        widget=UnfoldAdminFileFieldWidget,
        help_text=_("It is added at the end of the text, and you can move it from there."),
    )

    class Meta:
        model = Lesson
        fields = ["module", "title", "body", "release_at", "position"]
        help_texts = {"body": _("Markdown, with tables, code blocks and $formulas$.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        lesson = self.instance
        self.initial["on_save"] = OnSave.PUBLISH if _is_current(lesson) else OnSave.DRAFT
        body: Any = self.fields["body"]
        body.strip, body.widget.attrs["rows"] = False, 24
        module: Any = self.fields["module"]
        module.label_from_instance = lambda each: f"{each.course}: {each}"
        if lesson.pk:
            module.queryset = module.queryset.filter(course=lesson.course_id)

    def clean_title(self) -> str:
        return self.fields["title"].clean(" ".join(clean(self.cleaned_data["title"]).split()))

    def clean_body(self) -> str:
        return clean(self.cleaned_data["body"]).strip("\n").rstrip() + "\n"

    def clean_picture(self) -> tuple[str, CheckedPicture] | None:
        if upload := self.cleaned_data["picture"]:
            picture = read_picture(upload)
            # Phones call every picture image.jpg, and the published text may show an earlier one.
            stem = slugify(PurePath(upload.name).stem)[:100] or "img"
            return f"{stem}-{picture.digest[:8]}.{picture.extension}", picture
        return None


class LessonPart(EditorAccess, TabularInline):
    course_field = "lesson__course"
    extra = 0
    tab = True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class PictureInline(LessonPart):
    model = LessonImage
    fields = readonly_fields = ["name"]


class VersionInline(LessonPart):
    model = LessonVersion
    fields = readonly_fields = ["number", "title", "author", "created_at"]
    can_delete = False
    has_change_permission = LessonPart.has_add_permission


@admin.register(Lesson)
class LessonAdmin(BriefDeletion, EditorAccess, ModelAdmin):
    form = LessonForm
    fields = ["module", "title", "body", "picture", "release_at", "position", "on_save"]
    inlines = [PictureInline, VersionInline]
    list_display = ["title", "module", "course", "state", "release_at"]
    list_filter = [("course", admin.RelatedOnlyFieldListFilter)]
    ordering = ["course", *Lesson._meta.ordering]  # type: ignore[misc]
    search_fields = ["title", "key"]
    warn_unsaved_form = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lesson]:
        return super().get_queryset(request).select_related("course", "module", "published")

    def view_on_site(self, lesson: Lesson) -> str:
        return reverse("lesson-draft", args=[lesson.pk])

    @admin.display(description=_("state"))
    def state(self, lesson: Lesson) -> str:
        if lesson.published is None:
            return str(_("Draft"))
        return str(_("Published") if _is_current(lesson) else _("Published, with a newer draft"))

    def save_model(self, request: HttpRequest, obj: Lesson, form: Any, change: bool) -> None:
        if not change:
            obj.course = obj.module.course
            obj.key = free_key(obj.course.lessons.all(), obj.title, obj.module.key)
            obj.position = obj.position or obj.module.lessons.count() + 1
        upload = form.cleaned_data["picture"]
        if upload and upload[0] not in obj.body:
            obj.body += f"\n![]({upload[0]})\n"
        obj.save(update_fields=LessonForm.Meta.fields if change else None)
        if upload:
            attach_picture(obj, *upload)
        on_save = form.cleaned_data["on_save"]
        if on_save == OnSave.HIDE:
            publishing.unpublish(obj)
        elif on_save == OnSave.PUBLISH and publishing.publish(obj, signed_in(request)):
            queue_on_commit(embed_lesson, obj.pk)


def _is_current(lesson: Lesson) -> bool:
    version = lesson.published
    return version is not None and (version.title, version.body) == (lesson.title, lesson.body)
