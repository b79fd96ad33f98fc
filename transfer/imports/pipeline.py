"""Import a course, all or nothing. A preview is the same import, rolled back."""

from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from django.core.validators import slug_re
from django.db import transaction
from django.utils.translation import gettext as _

from courses.completion import complete_modules_in
from courses.models import Cohort, Course, Lesson, Module
from courses.search import indexer
from formats.base.errors import ImportRefused
from formats.base.progress import Progress, ProgressBars, Stage
from formats.base.tree import FileTree
from formats.packages.source import ImportSource, open_import_source
from text.encoding.encoders import prepare_search_models
from text.terms import language_of
from transfer.imports import counts
from transfer.imports.archives import mark_archive, match_archive
from transfer.imports.assets import AssetStore
from transfer.imports.contents import LessonImporter
from transfer.imports.edits import EditMerger, mark_defaults, mark_imported
from transfer.imports.folder import CourseFolder, read_folder
from transfer.imports.moves import match_moved
from transfer.imports.origins import claim_unmarked, match_package
from transfer.imports.registry import PARTS, PartContext, makes_module, part_for
from transfer.imports.rekey import KeyMap, quiz_files, rekey
from transfer.imports.report import ImportReport
from transfer.imports.targets import cohort_named, no_such_course, wait_for_other_imports

# Embedding this many takes several seconds.
MANY_SENTENCES = 1000
MOST_NAMES = 20


@dataclass(frozen=True)
class ImportOptions:
    slug: str
    language: str | None = None
    cohort: str | None = None
    overwrite: bool = False
    is_preview: bool = False
    # The folder is not the whole course, so what it lacks stays.
    only_adds: bool = False
    # The slug must still be free.
    is_new: bool = False
    # Of a new course, in place of the folder's.
    title: str = ""
    # As in `EditMerger`.
    advice: str = ""
    origin: str = ""
    replaces: bool = False
    binds_access: bool = False


def import_course(
    path: Path,
    slug: str,
    language: str | None = None,
    overwrite: bool = False,
    quiet: bool = True,
    cohort: str | None = None,
    preview: bool = False,
    replaces: bool = False,
) -> ImportReport:
    """Create or update a course, and return when it is searchable."""
    options = ImportOptions(slug, language, cohort, overwrite, preview, replaces=replaces)
    with closing(ProgressBars()) as bars:
        return run_import(options, path, Progress() if quiet else bars)


def run_import(
    options: ImportOptions,
    path: Path,
    progress: Progress,
    before_commit: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Run an import. Raises `ImportRefused` or `SearchModelError`.

    `before_commit` is the last thing in its transaction, which a preview then rolls back.
    """
    _check_slug(options.slug)
    progress.begin(Stage.READING)
    with open_import_source(path, _module_keys(options.slug), progress, makes_module) as package:
        return import_source(options, package, progress, before_commit)


def import_source(
    options: ImportOptions,
    package: ImportSource,
    progress: Progress,
    before_commit: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Do the part of `run_import` that follows unpacking."""
    existing = Course.objects.filter(slug=options.slug).first() or Course()
    only_adds = options.only_adds or package.only_adds
    if package.is_emptied:
        folder = CourseFolder(FileTree(package.path), {}, [])
    else:
        known = _module_keys(options.slug)
        folder = read_folder(package.path, existing.timezone, known, only_adds, progress)
    folder.names = [package.title] if package.title else folder.names
    folder.origin, folder.archive = package.origin, package.archive
    folder.states_modules |= package.states_modules
    folder.notes[:0] = package.notes
    folder.unreadable_keys |= package.unreadable
    if not folder.modules and existing.pk is None:
        raise no_such_course(options.slug)
    if not options.is_preview:
        prepare_search_models()
    return _Import(options, folder, progress).run(before_commit)


def _module_keys(slug: str) -> Collection[str]:
    return set(Module.objects.filter(course__slug=slug).values_list("key", flat=True))


def _check_slug(slug: str) -> None:
    if not slug_re.match(slug) or len(slug) > 80:
        problem = _(
            "The slug “%(slug)s” should be up to 80 letters, digits, hyphens or underscores."
        )
        raise ImportRefused(problem % {"slug": slug})


class _Import:
    def __init__(self, options: ImportOptions, folder: CourseFolder, progress: Progress) -> None:
        self.options, self.folder, self.progress = options, folder, progress
        self.edits = EditMerger(
            options.overwrite,
            folder.notes,
            options.advice,
            origin=folder.origin or options.origin,
            takes_over=folder.is_whole or bool(folder.origin),
            replaces=options.replaces,
            binds_access=options.binds_access,
        )
        self.assets = AssetStore(folder.notes, options.is_preview)
        self.keys = KeyMap({}, {})

    def run(self, before_commit: Callable[[ImportReport], None]) -> ImportReport:
        try:
            with transaction.atomic():
                report = self._store()
                before_commit(report)
                transaction.set_rollback(self.options.is_preview)
        except BaseException:
            self.assets.roll_back()
            raise
        if not self.options.is_preview:
            # The glossary's and the FAQ's. If this is cut short, the sweep does the rest.
            indexer.embed_pending(Lesson.pages.filter(course=report.course))
            indexer.refresh_statistics()
        return report

    def _store(self) -> ImportReport:
        """Store everything. The slow steps come first, and take no lock that students wait for."""
        wait_for_other_imports(self.options.slug)
        course = self._store_course()
        cohort, before = cohort_named(course, self.options.cohort), counts.snapshot_rows(course)
        live = counts.live_rows(course)
        contents = LessonImporter(course, self.folder, self.edits)
        contents.store(self.progress)
        if not self.options.is_preview:
            self._embed(course, cohort)
        self._store_assets(contents.lessons)
        self.progress.begin(Stage.REST)
        self._store_parts(course, cohort, self.edits, self.options.is_preview)
        done = counts.compare_snapshots(before, counts.snapshot_rows(course))
        if self.folder.archive:
            mark_archive(course, self.folder, self.keys)
        if not self.options.is_preview:
            complete_modules_in([course.pk])
        self._note_leftovers(course)
        still_live = counts.live_rows(course)
        withdrawn = [name for row, name in live.items() if row not in still_live]
        return ImportReport(course, self.folder.notes, contents.changes, done, withdrawn)

    def _match_keys(self, course: Course) -> None:
        """Point each file at the stored row that it is a version of, and at no other."""
        if not self.folder.origin:
            self.keys = match_moved(course, self.folder)
            if self.folder.archive and not self.folder.is_whole:
                self.keys = match_archive(course, self.folder, self.keys)
            rekey(self.folder, self.keys)
            return
        match = match_package(course, self.folder)
        rekey(self.folder, match.keys)
        self.edits = replace(self.edits, origin=match.origin)
        if match.claims_unmarked:
            claim_unmarked(course, self.folder, match.origin)

    def _note_leftovers(self, course: Course) -> None:
        """Name what earlier imports left published, if this one could pass for the whole course."""
        folder = self.folder
        if not (folder.states_modules and folder.lessons):
            return
        lessons = course.lessons.exclude(key__in=[file.key for file in folder.lessons])
        quizzes = course.quizzes.exclude(key__in=list(quiz_files(folder)))
        names = [
            f"“{row.title}”"
            for rows in (lessons.exclude(published=None), quizzes.filter(is_published=True))
            for row in rows.exclude(imported={}).exclude(key__in=folder.unreadable_keys)
            if not (folder.is_whole and self.edits.may_remove(row))
        ]
        if names:
            listed = ", ".join(names[:MOST_NAMES]) + f" … ({len(names)})" * (
                len(names) > MOST_NAMES
            )
            note = _("These came from earlier imports, and stay published: %(names)s")
            folder.notes.append(note % {"names": listed})

    def _store_course(self) -> Course:
        options, settings = self.options, self.folder.settings
        course = Course.objects.filter(slug=options.slug).select_for_update(no_key=True).first()
        if course and options.is_new:
            problem = _("There is already a course with the slug “%(slug)s”.")
            raise ImportRefused(problem % {"slug": options.slug})
        if course:
            self._match_keys(course)
        course = course or _new_course(options.slug, self.folder)
        if options.language:
            course.language, settings = options.language, {**settings, "language": options.language}
        mark_defaults(course, ["has_certificate", "waits_for_drafts"])
        self.edits.merge(course, "course.yml", settings)
        if course.pk is None and options.title:
            course.title = options.title
        elif course.pk is None and "title" not in settings and not self.folder.is_named_by_subject:
            note = _("The title “%(title)s” is a guess. Set “title” in course.yml to change it.")
            self.folder.notes.append(note % {"title": course.title})
        course.save()
        return course

    def _embed(self, course: Course, cohort: Cohort) -> None:
        lessons = Lesson.pages.filter(course=course)
        total = (
            indexer.pending_sentences(lessons).count() + indexer.pending_questions(lessons).count()
        )
        if total > MANY_SENTENCES:
            indexer.refresh_statistics()
            # Nobody should wait for minutes to hear of a wrong row in the glossary.
            with transaction.atomic():
                self._store_parts(course, cohort, replace(self.edits, notes=[]), is_trial=True)
                transaction.set_rollback(True)
        self.progress.begin(Stage.SENTENCES, total)
        indexer.embed_pending(lessons, self.progress.advance)

    def _store_assets(self, lessons: dict[str, Lesson]) -> None:
        files = self.folder.lessons
        self.progress.begin(Stage.FILES, len(files))
        for file in files:
            self.assets.store(lessons[file.key], file)
            self.progress.advance()

    def _store_parts(
        self, course: Course, cohort: Cohort, edits: EditMerger, is_trial: bool
    ) -> None:
        folder, tree, others = self.folder, self.folder.tree, self.folder.other_files
        moved = {key: module.key for module in folder.modules for key in module.quizzes}
        is_alone = len(others) == 1 and not folder.lessons
        imported = course.quizzes.exclude(imported={})
        staying = {row.key for row in imported if not edits.may_remove(row)}
        staying |= folder.unreadable_keys | folder.unreadable_quizzes
        shared = edits, self.assets, cohort, moved, staying, is_alone, is_trial
        for part in PARTS:
            files = [file for file in others if part_for(tree.name_of(file), file) is part]
            # A package has no schedule, FAQ or templates, so it can't have lost any.
            could_hold = not folder.origin or edits.replaces or part.makes_module or bool(files)
            part.store(PartContext(course, tree, files, folder.is_whole and could_hold, *shared))


def _new_course(slug: str, folder: CourseFolder) -> Course:
    sample = " ".join(lesson.body[:2000] for lesson in folder.lessons[:20])
    language = language_of(sample, "id")
    course = Course(slug=slug, title=folder.guess_title(slug), language=language)
    # A course.yml that is added later may replace these defaults.
    mark_imported(course, ["title", "description", "language", "timezone"])
    return course
