"""Store a folder's modules and lessons, keeping what was edited in the admin."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from courses import publication
from courses.models import Course, Lesson, Module
from formats.base.progress import Progress, Stage
from formats.folder.lessons import LessonFile
from formats.folder.modules import ModuleFolder
from transfer.imports import restrictions
from transfer.imports.assignments import store_assignment
from transfer.imports.edits import EditMerger, was_imported
from transfer.imports.folder import CourseFolder
from transfer.imports.prerequisites import store_prerequisites
from transfer.imports.report import LessonChange, LessonOutcome, LessonSnapshot

# A row's position, or nothing if it stays.
Place = dict[str, int]

_FIELDS = ("title", "body", "module_id", "position", "release_at", "release_day")


class LessonImporter:
    def __init__(self, course: Course, folder: CourseFolder, edits: EditMerger) -> None:
        self.course, self.folder, self.edits = course, folder, edits
        self.changes: list[LessonChange] = []
        rows = course.lessons.select_related("published", "assignment")
        self.lessons = {row.key: row for row in rows.select_for_update(of=["self"], no_key=True)}
        self.modules = {module.key: module for module in course.modules.all()}
        self._gated = {module.key for module in folder.modules if module.requires}
        self._titles = {module.pk: module.title for module in self.modules.values()}

    def store(self, progress: Progress) -> None:
        sources, order = self.folder.modules, self._order()
        progress.begin(Stage.LESSONS, sum(len(source.lessons) for source in sources))
        present = [self.modules.get(source.key) for source in sources]
        modules = self.course.modules.all()
        stated = [e for e in sources if self._is_stated(e) or e.key not in self.modules]
        for source, place in zip(sources, self._positions(present, modules), strict=True):
            module = self._store_module(source, place)
            stored = [self._lesson_in(module, file.key) for file in source.lessons]
            places = self._positions(stored, module.lessons.all())
            for file, lesson_place in zip(source.lessons, places, strict=True):
                self._store_lesson(file, module, lesson_place, self._is_stated(source))
                progress.advance()
        self._retire_others()
        store_prerequisites(self.course, stated, self.edits)
        known = set(order)
        if [key for key in self._order() if key in known] != order:
            self.edits.notes.append(_("The order of the lessons is different."))

    def _is_stated(self, source: ModuleFolder) -> bool:
        """Whether the folder decides a stored module's title, prerequisites and members."""
        return self.folder.is_whole or (self.folder.states_modules and source.has_settings)

    def _order(self) -> list[str]:
        return list(self.course.lessons.values_list("key", flat=True))

    def _lesson_in(self, module: Module, key: str) -> Lesson | None:
        lesson = self.lessons.get(key)
        return lesson if lesson and lesson.module_id == module.pk else None

    def _positions(
        self, rows: Sequence[Module | Lesson | None], siblings: QuerySet[Any]
    ) -> list[Place]:
        """Positions that put the rows in the folder's order. A row that is new here is None."""
        folder, held = self.folder, [row.position for row in rows if row]
        end = siblings.aggregate(last=Max("position", default=0))["last"] + 1
        has_all = folder.states_modules and (folder.origin or len(held) == siblings.count())
        if not (folder.is_whole or has_all):
            return [{} if row else {"position": n} for n, row in enumerate(rows, end)]
        if _are_in_order(rows):
            return [{}] * len(rows)
        # A package shares the course with others.
        first = min(held, default=end) if folder.origin else 1
        return [{"position": n} for n, _row in enumerate(rows, first)]

    def _store_module(self, source: ModuleFolder, place: Place) -> Module:
        module = self.modules.get(source.key) or Module(course=self.course, key=source.key)
        values: dict[str, object] = dict(place)
        if self._is_stated(source) or module.pk is None:
            values["title"] = source.title or self.course.title
        if values:
            self.edits.merge(module, source.key or self.course.slug, values)
            module.save()
        self._titles[module.pk] = module.title
        return module

    def _store_lesson(self, file: LessonFile, module: Module, place: Place, moves: bool) -> None:
        lesson = self.lessons.setdefault(file.key, Lesson(course=self.course, key=file.key))
        is_new, stored, version = lesson.pk is None, _columns(lesson), lesson.published_id
        before = LessonSnapshot() if is_new else self._snapshot(lesson)
        lesson.is_archived |= is_new and file.is_archived
        values: dict[str, object] = {"release_at": file.release_at, "release_day": file.release_day}
        if not (is_new or self.folder.states_modules) and _says_nothing_of_access(file):
            values, file = {}, replace(file, is_draft=version is None)
        if moves or is_new or lesson.module_id == module.pk:
            values |= place | ({"module_id": module.pk} if moves or is_new else {})
        self.edits.merge(lesson, file.key, values)
        if self.edits.binds_access:
            restrictions.restrict(lesson, file, module, module.key in self._gated)
        if is_replaced := self.edits.allow_text(lesson, file.title, file.body, not file.is_draft):
            lesson.title, lesson.body = file.title, file.body
            lesson.imported.pop(restrictions.WITHHELD, None)
        if _columns(lesson) != stored:
            lesson.save()
        store_assignment(lesson, file.assignment, self.edits)
        if is_replaced:
            _set_published(lesson, not file.is_draft)
        elif self.edits.binds_access and file.is_draft:
            restrictions.withhold(lesson)
        if lesson.is_archived:
            note = _("%(name)s: it stays in the archive. Publish it in the admin to bring it back.")
            self.edits.notes.append(note % {"name": file.key})
        after = self._snapshot(lesson)
        if is_new:
            outcome = LessonOutcome.NEW
        elif after != before or lesson.published_id != version:
            outcome = LessonOutcome.CHANGED
        elif is_replaced:
            outcome = LessonOutcome.UNCHANGED
        else:
            outcome, after = LessonOutcome.KEPT, replace(after, title=file.title, body=file.body)
        self.changes.append(LessonChange(outcome, file.key, before, after))

    def _retire_others(self) -> None:
        """Unpublish the lessons whose files are gone."""
        present = {change.key for change in self.changes}
        for key in sorted(filter(self.folder.has_lost, self.lessons.keys() - present)):
            lesson = self.lessons[key]
            if not was_imported(lesson):
                note = _("%(name)s: kept, because it was written in the admin.")
                self.edits.notes.append(note % {"name": key})
            elif self.folder.is_whole and not self.edits.may_remove(lesson):
                continue
            elif lesson.published:
                self._retire(lesson)

    def _retire(self, lesson: Lesson) -> None:
        before = self._snapshot(lesson)
        if self.edits.binds_access:
            restrictions.withhold(lesson)
        elif self.edits.allow_text(lesson, lesson.title, lesson.body, False):
            lesson.save(update_fields=["imported"])
            publication.unpublish(lesson)
        else:
            return
        after = self._snapshot(lesson)
        self.changes.append(LessonChange(LessonOutcome.UNPUBLISHED, lesson.key, before, after))

    def _snapshot(self, lesson: Lesson) -> LessonSnapshot:
        return LessonSnapshot.of(lesson, self.course, self._titles[lesson.module_id or 0])


def _are_in_order(rows: Sequence[Module | Lesson | None]) -> bool:
    """Whether the rows are all stored in this order. If so, they and those between stay put."""
    ranks = [(row.position, row.pk) for row in rows if row]
    return len(ranks) == len(rows) and all(one < other for one, other in pairwise(ranks))


def _says_nothing_of_access(file: LessonFile) -> bool:
    """Whether it is a document that came without the settings which may have kept it shut."""
    return bool(file.scratch) and not (file.release_at or file.release_day or file.is_draft)


def _columns(lesson: Lesson) -> tuple[object, ...]:
    return *(getattr(lesson, name) for name in _FIELDS), dict(lesson.imported)


def _set_published(lesson: Lesson, is_published: bool) -> None:
    version = lesson.published
    if not is_published:
        if version:
            publication.unpublish(lesson)
    elif version is None or (version.title, version.body) != (lesson.title, lesson.body):
        publication.publish(lesson)
