"""One form for each kind of file that an editor can upload."""

import base64
import binascii
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from courses.models import Cohort, Course, Module, User
from formats.base.decode import MAX_FILE_BYTES
from formats.tables.faq import read_faq
from formats.tables.glossary import read_glossary
from text.clean import clean
from transfer.imports.edits import EditMerger
from transfer.quizzes.upload import import_quiz
from transfer.tables.faq import store_faq
from transfer.tables.glossary import store_glossary
from transfer.tables.outcome import TableReport
from transfer.tables.roster import import_roster
from transfer.tables.schedule import import_schedule


@dataclass(frozen=True)
class TableFile:
    name: str
    content: bytes

    @property
    def encoded(self) -> str:
        return base64.b64encode(self.content).decode()


class _TargetField(forms.ModelChoiceField[Any]):
    def label_from_instance(self, obj: Course | Cohort | Module) -> str:
        return str(obj) if isinstance(obj, Course) else f"{obj.course} · {obj}"


class TableUploadForm(forms.Form):
    """The base form. The preview sends the file back in `content`, so the server keeps nothing."""

    title: ClassVar[Any]
    target_label: ClassVar[Any]
    advice: ClassVar[Any]
    example: ClassVar[Any]
    # What saving does beyond the lines of the preview.
    warning: ClassVar[Any] = ""
    accept: ClassVar[str] = ".csv,.tsv,.txt,.xlsx"

    target = _TargetField(None, widget=UnfoldAdminSelectWidget)
    file = forms.FileField(label=_("File"), required=False, allow_empty_file=True)
    name = forms.CharField(required=False, max_length=255, widget=forms.HiddenInput)
    content = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        target: Any = self.fields["target"]
        target.label = self.target_label
        target.queryset = self.targets(Course.objects.editable_by(user))
        if not self.is_bound and target.queryset.count() == 1:
            target.initial = target.queryset.get()
        self.fields["file"].widget.attrs |= {"class": "file", "accept": self.accept}
        self.fields["file"].widget.attrs["required"] = True

    def targets(self, courses: QuerySet[Course]) -> QuerySet[Any]:
        cohorts = Cohort.objects.filter(course__in=courses).select_related("course")
        return cohorts.order_by("course__title", "course_id", "-starts_on", "-pk")

    def store(self, target: Any, upload: TableFile) -> TableReport:
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if file := data.get("file"):
            name, content = file.name, file.read(MAX_FILE_BYTES + 1)
        else:
            name, content = data.get("name", ""), _decode(data.get("content", ""))
        if not name:
            raise ValidationError({"file": _("Choose a file.")})
        if len(content) > MAX_FILE_BYTES:
            raise ValidationError({"file": _("The file is larger than 2 MB.")})
        return data | {"upload": TableFile(clean(name), content)}


class RosterForm(TableUploadForm):
    title = _("Roster")
    target_label = _("Cohort")
    advice = _(
        "A CSV or Excel table with the columns name, email and, if you like, role: student, "
        "mentor or editor. People who are not in the file stay enrolled."
    )
    example = _(
        "name,email,role\n"
        "Example Student,student@example.com,student\n"
        "Example Mentor,mentor@example.com,mentor"
    )
    warning = _("Saving invites each new person.")

    def store(self, target: Cohort, upload: TableFile) -> TableReport:
        return import_roster(upload.content, target)


class ScheduleForm(TableUploadForm):
    title = _("Schedule")
    target_label = _("Cohort")
    advice = _(
        "A CSV or Excel table, or a calendar (.ics) from Google Calendar or Outlook. "
        "A row with no capacity is a live class for the whole cohort."
    )
    example = _(
        "title,mentor,date,start,end,capacity\n"
        "Mentoring,mentor@example.com,15 May 2027,14:30,15:30,5\n"
        "Live class,Example Mentor,17 May 2027,19:00 WITA,20:30,"
    )
    warning = _("Saving tells students and mentors of the slots that change.")
    accept = f"{TableUploadForm.accept},.ics"

    overwrite = forms.BooleanField(label=_("Replace what was edited on the site"), required=False)

    def store(self, target: Cohort, upload: TableFile) -> TableReport:
        advice = _("Tick “Replace what was edited on the site” to replace it.")
        edits = EditMerger(self.cleaned_data["overwrite"], [], str(advice))
        return import_schedule(upload.content, upload.name, target, edits)


class GlossaryForm(TableUploadForm):
    title = _("Glossary")
    target_label = _("Course")
    advice = _(
        "A CSV or Excel table with the columns term and definition. "
        "Terms that are not in the file stay in the glossary."
    )
    example = _("term,definition\nCPC,The average cost of one click on an ad.")

    def targets(self, courses: QuerySet[Course]) -> QuerySet[Any]:
        return courses

    def store(self, target: Course, upload: TableFile) -> TableReport:
        terms, notes = read_glossary(upload.content)
        return TableReport(store_glossary(target, terms), notes)


class FaqForm(GlossaryForm):
    title = _("Verified answers")
    advice = _(
        "A CSV or Excel table with the columns question, answer and, if you like, wordings. "
        "Questions that are not in the file keep their answers."
    )
    example = _("question,answer\nWhen do I get my certificate?,A week after the last quiz.")

    def store(self, target: Course, upload: TableFile) -> TableReport:
        pairs, notes = read_faq(upload.content)
        return TableReport(store_faq(target, pairs), notes)


class QuizForm(TableUploadForm):
    title = _("Quiz")
    target_label = _("Module")
    advice = _(
        "Questions in GIFT, Aiken, Moodle XML or QTI 1.2, which may be zipped. "
        "A file with the name of an earlier one updates that quiz."
    )
    example = _("What does CPC charge for? {=A click ~A view ~A purchase}")
    accept = ".gift,.txt,.xml,.qti,.zip"

    def targets(self, courses: QuerySet[Course]) -> QuerySet[Any]:
        modules = Module.objects.filter(course__in=courses).select_related("course")
        return modules.order_by("course__title", "course_id", "position", "pk")

    def store(self, target: Module, upload: TableFile) -> TableReport:
        summary, *notes = import_quiz(target, upload.name, upload.content)
        return TableReport([], notes, summary)


FORMS: dict[str, type[TableUploadForm]] = {
    "roster": RosterForm,
    "schedule": ScheduleForm,
    "glossary": GlossaryForm,
    "faq": FaqForm,
    "quiz": QuizForm,
}


def _decode(text: str) -> bytes:
    try:
        return base64.b64decode(text.encode("ascii", "ignore"), validate=True)
    except binascii.Error:
        raise ValidationError({"file": _("Choose a file.")}) from None
