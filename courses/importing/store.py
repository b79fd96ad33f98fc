"""Store a course folder, all or nothing, keeping what was edited in the admin."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import slug_re
from django.db import connection, transaction
from django.utils.translation import gettext as _
from tqdm import tqdm

from courses import publishing
from courses.importing.files import ImportRefused
from courses.importing.folder import CourseFolder, LessonFile, ModuleFolder, read_folder
from courses.models import Course, Lesson, Module
from courses.pictures import MAX_PICTURE_BYTES, attach_picture, check_picture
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
    path: Path, slug: str, language: str | None = None, overwrite: bool = False, quiet: bool = True
) -> ImportReport:
    """Create or update a course, and return when it is searchable."""
    if not slug_re.match(slug) or len(slug) > 80:
        problem = _(
            "The slug “%(slug)s” should be up to 80 letters, digits, hyphens or underscores."
        )
        raise ImportRefused(problem % {"slug": slug})
    existing = Course.objects.filter(slug=slug).first() or Course()
    folder = read_folder(path, existing.timezone)
    prepare_search_models()
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"import {slug}"])
        report = _Import(folder, slug, language, overwrite).run(quiet)
    indexing.refresh_statistics()
    return report


class _Import:
    def __init__(
        self, folder: CourseFolder, slug: str, language: str | None, overwrite: bool
    ) -> None:
        self.folder, self.overwrite = folder, overwrite
        self.course = Course.objects.filter(slug=slug).first() or _new_course(slug, folder)
        self.report = ImportReport(self.course, folder.notes)
        self._merge(self.course, "course.yml", folder.settings)
        self.course.language = language or self.course.language
        self.course.save()
        lessons = self.course.lessons.select_related("published", "module")
        self.lessons = {
            each.key: each for each in lessons.select_for_update(of=["self"], no_key=True)
        }

    def run(self, quiet: bool) -> ImportReport:
        files = [
            (module, position, file)
            for number, source in enumerate(self.folder.modules, 1)
            for module in [self._module(number, source)]
            for position, file in enumerate(source.lessons, 1)
        ]
        stored = [
            (self._lesson(module, position, file), file)
            for module, position, file in tqdm(files, _("Lessons"), disable=quiet)
        ]
        if self.folder.is_whole:
            self._unpublish_all_but({file.key for *_place, file in files})
        lessons = self.course.lessons.all()
        total = indexing.pending(lessons).count()
        with tqdm(desc=_("Sentences"), total=total, disable=quiet or not total) as bar:
            indexing.embed_pending(lessons, bar.update)
        # Last, because a rollback can't take files back.
        for lesson, file in stored:
            self._pictures(lesson, file)
        return self.report

    def _module(self, position: int, source: ModuleFolder) -> Module:
        module = self.course.modules.filter(key=source.key).first()
        if module and not self.folder.is_whole:
            return module
        module = module or Module(course=self.course, key=source.key)
        values = {"title": source.title or self.course.title, "position": position}
        self._merge(module, source.key or self.course.slug, values)
        module.save()
        return module

    def _lesson(self, module: Module, position: int, file: LessonFile) -> Lesson:
        lesson = self.lessons.get(file.key) or Lesson(course=self.course, key=file.key)
        is_new, before = lesson.pk is None, _state(lesson)
        values = {"module_id": module.pk, "release_at": file.release_at, "position": position}
        if not self.folder.is_whole:
            values["position"] = module.lessons.count() + 1 if is_new else lesson.position
        self._merge(lesson, file.key, values)
        wanted = _fingerprint(file.title, file.body, not file.is_draft)
        if self._may_replace(lesson, file.key, "text", _text_fingerprint(lesson), wanted):
            lesson.title, lesson.body = file.title, file.body
            lesson.save()
            if file.is_draft:
                publishing.unpublish(lesson)
            else:
                publishing.publish(lesson)
        else:
            lesson.save()
        changed = self.report.unchanged if _state(lesson) == before else self.report.updated
        (self.report.created if is_new else changed).append(file.key)
        return lesson

    def _unpublish_all_but(self, keys: set[str]) -> None:
        for key, lesson in self.lessons.items():
            gone = lesson.imported and key not in keys and key not in self.folder.unreadable_keys
            if gone and lesson.published:
                wanted = _fingerprint(lesson.title, lesson.body, False)
                if self._may_replace(lesson, key, "text", _text_fingerprint(lesson), wanted):
                    lesson.save(update_fields=["imported"])
                    publishing.unpublish(lesson)
                    self.report.unpublished.append(key)

    def _pictures(self, lesson: Lesson, file: LessonFile) -> None:
        for name, path in file.pictures.items():
            try:
                with path.open("rb") as content:
                    picture = check_picture(content.read(MAX_PICTURE_BYTES + 1))
            except (OSError, ValidationError) as error:
                cause = error.strerror if isinstance(error, OSError) else error.message
                skipped = _("%(file)s was skipped. %(cause)s")
                self.report.notes.append(skipped % {"file": name, "cause": cause})
            else:
                attach_picture(lesson, name, picture)

    def _merge(self, row: Course | Module | Lesson, label: str, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if self._may_replace(
                row, label, name, _fingerprint(getattr(row, name)), _fingerprint(value)
            ):
                setattr(row, name, value)

    def _may_replace(
        self, row: Course | Module | Lesson, label: str, name: str, present: str, wanted: str
    ) -> bool:
        """What differs from the last import's value was changed in the admin, and is kept."""
        if row.pk is None or self.overwrite or present in (wanted, row.imported.get(name)):
            row.imported[name] = wanted
            return True
        self.report.notes.append(
            _("%(name)s: kept “%(part)s” as edited in the admin. Use --overwrite to replace it.")
            % {"name": label, "part": name.removesuffix("_id").removesuffix("_at")}
        )
        return False


def _new_course(slug: str, folder: CourseFolder) -> Course:
    sample = " ".join(each.body[:2000] for each in folder.modules[0].lessons[:20])
    course = Course(
        slug=slug, title=folder.default_title or slug, language=language_of(sample, "id")
    )
    # A course.yml that is added later may replace these defaults.
    defaults = ("title", "description", "language", "timezone")
    course.imported = {name: _fingerprint(getattr(course, name)) for name in defaults}
    return course


def _text_fingerprint(lesson: Lesson) -> str:
    return _fingerprint(lesson.title, lesson.body, lesson.published is not None)


def _state(lesson: Lesson) -> str:
    return _fingerprint(_text_fingerprint(lesson), lesson.published_id, lesson.release_at)


def _fingerprint(*values: Any) -> str:
    plain = [value.timestamp() if hasattr(value, "timestamp") else value for value in values]
    return hashlib.sha256(repr([str(value) for value in plain]).encode()).hexdigest()[:16]
