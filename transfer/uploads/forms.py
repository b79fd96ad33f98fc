from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.template.defaultfilters import filesizeformat
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from courses.adminkit.base import unique_key
from courses.adminkit.files import FilesField
from courses.models import Cohort, Course, Module, Upload, UploadKind, User
from formats.base.decode import MAX_FILE_BYTES
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.tree import title_from
from formats.tables.reader import BadRows
from formats.tables.roster import read_roster
from text.clean import clean
from transfer.imports.registry import part_for
from transfer.quizzes.titles import without_suffix

# Django refuses a request with more.
MOST_FILES = 100
MAX_ARCHIVE_BYTES = 1024**3


class _FilesField(FilesField):
    def clean(self, value: list[UploadedFile] | None) -> dict[str, UploadedFile]:
        if sum(file.size or 0 for file in value or []) > MAX_ARCHIVE_BYTES:
            raise ValidationError(upload_limit_text())
        return super().clean(value)


def upload_limit_text() -> str:
    problem = _("An upload can hold %(count)d files and %(size)s at most.")
    return problem % {"count": MOST_FILES, "size": filesizeformat(MAX_ARCHIVE_BYTES)}


class _CourseSelect(UnfoldAdminSelectWidget):
    """A select whose options name their course, so that the page can filter them by it."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option: dict[str, Any] = super().create_option(name, value, *args, **kwargs)
        if value:
            option["attrs"]["data-course"] = str(value.instance.course_id)
        return option


class UploadForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind of file"),
        choices=UploadKind.choices,
        required=False,
        widget=UnfoldAdminSelectWidget,
    )
    files: Any = _FilesField(label=_("Files"))
    course: Any = forms.ModelChoiceField(None, label=_("Course"), widget=UnfoldAdminSelectWidget)
    module: Any = forms.ModelChoiceField(
        None, label=_("Module"), required=False, empty_label=_("A new module"), widget=_CourseSelect
    )
    cohort: Any = forms.ModelChoiceField(
        None, label=_("Cohort"), required=False, empty_label=_("The newest"), widget=_CourseSelect
    )
    title = forms.CharField(
        label=_("Title"),
        required=False,
        max_length=200,
        help_text=_("Of the new course or module. Left empty, it is taken from the file."),
        widget=UnfoldAdminTextInputWidget,
    )
    replaces = forms.BooleanField(
        label=_("Replace the whole course"),
        required=False,
        help_text=_(
            "Whatever was imported earlier and is not in this archive is unpublished. "
            "Otherwise the archive only adds and updates."
        ),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.user, courses = user, Course.objects.editable_by(user)
        course: Any = self.fields["course"]
        course.queryset = courses
        if user.is_superuser:
            course.required, course.empty_label = False, _("A new course")
        elif courses.count() == 1:
            course.empty_label = None
        module: Any = self.fields["module"]
        module.queryset = Module.objects.filter(course__in=courses)
        cohort: Any = self.fields["cohort"]
        cohort.queryset = Cohort.objects.filter(course__in=courses)
        self.fields["files"].widget.attrs |= {
            "class": "file",
            "data-most-bytes": str(MAX_ARCHIVE_BYTES),
            "data-most-files": str(MOST_FILES),
            "data-too-much": upload_limit_text(),
        }

    def clean_module(self) -> Module | None:
        module: Module | None = self.cleaned_data["module"]
        if module and module.course != self.cleaned_data.get("course"):
            raise ValidationError(_("Choose a module of this course."))
        return module

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or UploadKind.CONTENT

    def clean_cohort(self) -> Cohort | None:
        cohort: Cohort | None = self.cleaned_data["cohort"]
        course = self.cleaned_data.get("course")
        if cohort and cohort.course != course:
            raise ValidationError(_("Choose a cohort of this course."))
        kind = self.cleaned_data.get("kind")
        if course and kind == UploadKind.SCHEDULE:
            return cohort or course.cohorts.first()
        # Left empty, a roster moves nobody from another cohort.
        return cohort if kind == UploadKind.ROSTER else None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if data["kind"] == UploadKind.CONTENT:
            if not (data["module"] or data["title"]) and any(
                map(_is_roster, data["files"].values())
            ):
                problem = _(
                    "This looks like a roster. Choose “Roster” as its kind, "
                    "or choose a module to make a lesson of it."
                )
                self.add_error("kind", problem)
        elif len(data["files"]) > 1:
            self.add_error("files", _("Choose one file of this kind."))
        elif not data["course"]:
            self.add_error("course", _("Choose a course."))
        return data

    def upload(self) -> Upload:
        """Build the `Upload`, unsaved and without its files."""
        data = self.cleaned_data
        title = " ".join(clean(data["title"]).split())
        name = title or title_from(PurePath(next(iter(data["files"]))).stem)
        upload = Upload(course=data["course"], author=self.user, language=get_language() or "")
        upload.kind, upload.cohort = data["kind"], data["cohort"]
        if data["module"]:
            upload.folder = data["module"].key
        elif not title and (earlier := _earlier_folder(upload.course, data["files"])) is not None:
            upload.folder = earlier
        elif upload.course:
            # With no regard to the modules there, so that uploading again finds the same one.
            upload.folder, upload.title = unique_key(Module.objects.none(), name), title
        else:
            upload.slug, upload.title = _free_slug(name), title
        upload.only_adds = not data["replaces"] and upload.course is not None
        return upload


def _is_roster(file: UploadedFile) -> bool:
    """Whether a table lists people, whose addresses must not become a lesson by mistake."""
    is_table = PurePath(str(file.name).lower()).suffix in (".csv", ".tsv", ".xlsx")
    if not is_table or part_for(str(file.name)) or (file.size or 0) > MAX_FILE_BYTES:
        return False
    try:
        read_roster(file.read())
    except BadRows:
        return True
    except (ImportRefused, UnreadableFile):
        return False
    finally:
        file.seek(0)
    return True


def _earlier_folder(course: Course | None, names: Iterable[str]) -> str | None:
    """The one folder from which all these files were imported before, so that they update it."""
    if course is None:
        return None
    stems = defaultdict(set)
    for rows in (course.lessons, course.quizzes):
        for key in rows.values_list("key", flat=True):
            folder, _slash, stem = key.rpartition("/")
            stems[folder].add(stem)
    wanted = [{PurePath(name).stem, without_suffix(name), name} for name in names]
    found = [folder for folder, stored in stems.items() if all(stored & keys for keys in wanted)]
    return found[0] if len(found) == 1 and "/" not in found[0] else None


def _free_slug(name: str) -> str:
    stem = slugify(name)[:60] or "course"
    taken = set(Course.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    slugs = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(slug for slug in slugs if slug not in taken)
