"""Store a course folder, all or nothing, keeping what was edited in the admin."""

from dataclasses import dataclass, field
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.validators import slug_re
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _
from tqdm import tqdm

from courses import publishing
from courses.importing.attaching import store_attachments
from courses.importing.edits import Edits, came_from_a_file, mark_imported
from courses.importing.errors import ImportRefused, skipped
from courses.importing.folder import CourseFolder, read_folder
from courses.importing.lessons import LessonFile
from courses.importing.modules import ModuleFolder
from courses.importing.parts import PARTS, Delivery, part_for
from courses.importing.prerequisites import store_prerequisites
from courses.importing.targets import cohort_named, no_such_course, wait_for_other_imports
from courses.models import Cohort, Course, Lesson, Module
from courses.pictures import CheckedPicture, attach_picture, read_picture
from courses.progress.recording import settle_courses
from courses.search import indexing
from courses.search.encoders import prepare_search_models
from courses.text.terms import language_of


@dataclass
class ImportReport:
    course: Course
    notes: list[str]
    created: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    unpublished: list[str] = field(default_factory=list)


def import_course(
    path: Path,
    slug: str,
    language: str | None = None,
    overwrite: bool = False,
    quiet: bool = True,
    cohort: str | None = None,
) -> ImportReport:
    """Create or update a course, and return when it is searchable."""
    _check_slug(slug)
    existing = Course.objects.filter(slug=slug).first() or Course()
    known_modules = set(Module.objects.filter(course__slug=slug).values_list("key", flat=True))
    folder = read_folder(path, existing.timezone, known_modules)
    if not folder.modules and existing.pk is None:
        raise no_such_course(slug)
    prepare_search_models()
    edits = Edits(overwrite, folder.notes)
    with transaction.atomic():
        wait_for_other_imports(slug)
        course = _store_course(slug, folder, language, edits)
        report = _Import(course, folder, edits, quiet).run(cohort_named(course, cohort))
    indexing.refresh_statistics()
    return report


def _check_slug(slug: str) -> None:
    if not slug_re.match(slug) or len(slug) > 80:
        problem = _(
            "The slug “%(slug)s” should be up to 80 letters, digits, hyphens or underscores."
        )
        raise ImportRefused(problem % {"slug": slug})


def _store_course(slug: str, folder: CourseFolder, language: str | None, edits: Edits) -> Course:
    course = Course.objects.filter(slug=slug).first() or _new_course(slug, folder)
    settings = folder.settings
    if language:
        course.language, settings = language, {**settings, "language": language}
    edits.merge(course, "course.yml", settings)
    course.save()
    return course


def _new_course(slug: str, folder: CourseFolder) -> Course:
    sample = " ".join(each.body[:2000] for each in folder.modules[0].lessons[:20])
    course = Course(
        slug=slug, title=folder.default_title or slug, language=language_of(sample, "id")
    )
    # A course.yml that is added later may replace these defaults.
    mark_imported(course, ["title", "description", "language", "timezone"])
    return course


class _Import:
    def __init__(self, course: Course, folder: CourseFolder, edits: Edits, quiet: bool) -> None:
        self.course, self.folder, self.edits, self.quiet = course, folder, edits, quiet
        self.report = ImportReport(course, folder.notes)
        rows = course.lessons.select_related("published")
        self.lessons = {each.key: each for each in rows.select_for_update(of=["self"], no_key=True)}

    def run(self, cohort: Cohort) -> ImportReport:
        files = [each for module in self.folder.modules for each in module.lessons]
        with tqdm(desc=_("Lessons"), total=len(files), disable=self.quiet) as bar:
            for number, source in enumerate(self.folder.modules, 1):
                module = self._store_module(source, number)
                for position, file in enumerate(source.lessons, 1):
                    self._store_lesson(file, module, position)
                    bar.update()
        if self.folder.is_whole:
            present = {file.key for file in files} | self.folder.unreadable_keys
            for key in sorted(self.lessons.keys() - present):
                self._retire(self.lessons[key])
            store_prerequisites(self.course, self.folder.modules, self.edits)
        self._store_parts(cohort)
        settle_courses([self.course.pk])
        self._embed()
        # Last, because a rollback can't take files back.
        for file in files:
            self._store_pictures(file)
            store_attachments(self.lessons[file.key], file)
        return self.report

    def _store_module(self, source: ModuleFolder, position: int) -> Module:
        module = self.course.modules.filter(key=source.key).first()
        if not self.folder.is_whole:
            if module:
                return module
            position = _after(self.course.modules.all())
        module = module or Module(course=self.course, key=source.key)
        values = {"title": source.title or self.course.title, "position": position}
        self.edits.merge(module, source.key or self.course.slug, values)
        module.save()
        return module

    def _store_lesson(self, file: LessonFile, module: Module, position: int) -> None:
        lesson = self.lessons.setdefault(file.key, Lesson(course=self.course, key=file.key))
        is_new, before = lesson.pk is None, _state(lesson)
        values = {
            "module_id": module.pk,
            "release_at": file.release_at,
            "release_day": file.release_day,
        }
        if self.folder.is_whole:
            values["position"] = position
        elif is_new:
            values["position"] = _after(module.lessons.all())
        self.edits.merge(lesson, file.key, values)
        self._store_text(lesson, file)
        if is_new:
            self.report.created.append(file.key)
        elif _state(lesson) == before:
            self.report.unchanged.append(file.key)
        else:
            self.report.updated.append(file.key)

    def _store_text(self, lesson: Lesson, file: LessonFile) -> None:
        if not self.edits.allow_text(lesson, file.title, file.body, not file.is_draft):
            lesson.save()
            return
        lesson.title, lesson.body = file.title, file.body
        lesson.save()
        if file.is_draft:
            publishing.unpublish(lesson)
        else:
            publishing.publish(lesson)

    def _retire(self, lesson: Lesson) -> None:
        """Unpublish a lesson whose file is gone."""
        if not came_from_a_file(lesson):
            note = _("%(name)s: kept, because it was written in the admin.")
            self.report.notes.append(note % {"name": lesson.key})
        elif lesson.published and self.edits.allow_text(lesson, lesson.title, lesson.body, False):
            lesson.save(update_fields=["imported"])
            publishing.unpublish(lesson)
            self.report.unpublished.append(lesson.key)

    def _store_parts(self, cohort: Cohort) -> None:
        tree = self.folder.tree
        for part in PARTS:
            own = [each for each in self.folder.other_files if part_for(tree.name_of(each)) is part]
            part.store(Delivery(self.course, tree, own, self.folder.is_whole, self.edits, cohort))

    def _embed(self) -> None:
        lessons = Lesson.pages.filter(course=self.course)
        total = indexing.pending(lessons).count()
        with tqdm(desc=_("Sentences"), total=total, disable=self.quiet or not total) as bar:
            indexing.embed_pending(lessons, bar.update)

    def _store_pictures(self, file: LessonFile) -> None:
        for name, path in file.pictures.items():
            if path is None:
                continue
            try:
                with path.open("rb") as content:
                    picture = read_picture(content)
            except OSError as error:
                self.report.notes.append(skipped(name, error.strerror))
            except ValidationError as error:
                self.report.notes.append(skipped(name, error.message))
            else:
                _attach(self.lessons[file.key], name, picture)


def _attach(lesson: Lesson, name: str, picture: CheckedPicture) -> None:
    try:
        attach_picture(lesson, name, picture)
    except OSError as error:
        problem = _("%(file)s could not be stored: %(cause)s.")
        raise ImportRefused(problem % {"file": name, "cause": error}) from None


def _after(siblings: QuerySet[Module] | QuerySet[Lesson]) -> int:
    return siblings.aggregate(last=Max("position", default=0))["last"] + 1


def _state(lesson: Lesson) -> tuple[object, ...]:
    return lesson.title, lesson.body, lesson.published_id, lesson.release_at, lesson.release_day
