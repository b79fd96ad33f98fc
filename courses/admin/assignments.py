"""Writing an assignment: a lesson's editor, with a rubric, dates and files."""

import posixpath
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from common.times import validate_year
from content.limits import MAX_ATTACHMENT_BYTES
from courses.admin.lessons import LessonForm, OnSave, PageAdmin, date_and_day
from courses.admin.rubric_field import RubricField
from courses.adminkit.files import FilesField, FilesInput
from courses.attachments import add_own_attachment
from courses.models import Assignment, Lesson
from formats.folder.assignments import ENDING, closes_before_due
from formats.packages.assets import safe_name
from text.clean import clean


class AssignmentForm(LessonForm):
    rubric = RubricField(label=_("Criteria and levels"), required=False)
    new_files = FilesField(
        label=_("Add files"),
        widget=FilesInput({"class": "file"}),
        required=False,
        help_text=_("Up to 500 MB each. A file replaces one of the same name."),
    )
    removed_files = forms.TypedMultipleChoiceField(
        label=_("Tick a file to remove it"),
        coerce=int,
        required=False,
        widget=UnfoldAdminCheckboxSelectMultipleWidget,
    )

    class Meta(LessonForm.Meta):
        labels = {"body": _("Instructions")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assignment: Any = self.instance
        fields: Any = self.fields
        self.initial["rubric"] = assignment.rubric
        hide = _("Unpublish: students no longer see the assignment")
        fields["on_save"].choices = (dict(OnSave.choices) | {OnSave.HIDE: hide}).items()
        fields["on_save"].help_text = _(
            "Only the title and the instructions have a draft. All else holds once it is saved."
        )
        fields["mentor_notes"].widget.attrs["rows"] = 4
        for name in ("due_at", "cutoff_at"):
            fields[name].validators = [validate_year]
            fields[name].help_text = fields["release_at"].help_text
        files = assignment.attachments.all() if assignment.pk else []
        fields["removed_files"].choices = [(file.pk, str(file)) for file in files]
        if not files:
            fields["removed_files"].widget = forms.MultipleHiddenInput()

    def clean_mentor_notes(self) -> str:
        return clean(self.cleaned_data["mentor_notes"]).strip()

    def clean_new_files(self) -> dict[str, UploadedFile]:
        files: dict[str, UploadedFile] = self.cleaned_data["new_files"]
        for file in files.values():
            if (file.size or 0) > MAX_ATTACHMENT_BYTES:
                raise ValidationError(_("%(file)s is larger than 500 MB.") % {"file": file.name})
        return files

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        dates = {name: data.get(name) for name in ("due_at", "due_day", "cutoff_at", "cutoff_day")}
        if closes_before_due(Assignment(**dates)):
            name = "cutoff_at" if dates["due_at"] and dates["cutoff_at"] else "cutoff_day"
            self.add_error(name, _("The cut-off can’t be before the due date."))
        if self.errors and self.files:
            self.add_error("new_files", _("Choose the files again."))
        return data


@admin.register(Assignment)
class AssignmentAdmin(PageAdmin):
    form = AssignmentForm
    fieldsets = [
        PageAdmin.fieldsets[0],
        (_("Files for students"), {"fields": ["removed_files", "new_files"]}),
        (_("Rubric"), {"fields": ["rubric", "mentor_notes"]}),
        (_("How it counts"), {"fields": [("pass_mark", "weight"), "is_required"]}),
        PageAdmin.fieldsets[1],
        (
            _("When it is due"),
            {
                "fields": [("due_at", "due_day"), ("cutoff_at", "cutoff_day")],
                "description": _(
                    "Work is late after the due date, and is refused after the cut-off. "
                    "With both a date and a day, the earlier holds."
                ),
            },
        ),
    ]
    list_display = ["title", "module", "course", "state_label", "due", "is_required", "weight"]
    key_ending = ENDING

    @admin.display(description=_("due date"))
    def due(self, row: Assignment) -> str:
        return date_and_day(row.due_at, row.due_day)

    def has_work(self, row: Lesson) -> bool:
        return super().has_work(row) or row.assignment.submissions.exists()

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.rubric = form.cleaned_data["rubric"]
        super().save_model(request, obj, form, change)
        obj.attachments.filter(pk__in=form.cleaned_data["removed_files"]).delete()
        for name, file in form.cleaned_data["new_files"].items():
            add_own_attachment(obj, _path_for(obj, safe_name(name)), file)
        is_marked = obj.submissions.filter(mark__isnull=False).exists()
        if is_marked and {"rubric", "pass_mark"} & set(form.changed_data):
            note = _("Marks that are already given keep their rubric and pass mark.")
            messages.info(request, note)


def _path_for(assignment: Assignment, name: str) -> str:
    """A file's path in the course folder: that of its namesake, or one in a folder of its own."""
    paths = assignment.attachments.values_list("name", flat=True)
    own = posixpath.join(
        posixpath.dirname(assignment.key)[:70].rstrip("/"), f"files-{assignment.pk}", name
    )
    return next((path for path in paths if posixpath.basename(path) == name), own)
