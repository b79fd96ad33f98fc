"""A course's settings, modules and lessons, with their pictures and attachments."""

import posixpath
import re
from contextlib import suppress
from datetime import datetime, time
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.storage import storage_errors
from content.markup.document import Document
from content.markup.links import path_in_folder
from content.pictures import read_picture
from courses.models import Attachment, Course, Lesson, Module
from formats.base.yaml_reader import MAX_SETTINGS_CHARACTERS
from formats.folder import assignments
from formats.folder.lessons import protect_first_heading
from transfer.exports.bundle import ExportBundle, StoredFile, settings_yaml, with_front_matter
from transfer.imports.assignments import settings_of
from transfer.imports.folder import LONGEST_DESCRIPTION


def write_contents(bundle: ExportBundle) -> None:
    course = bundle.course
    settings = {
        "title": course.title,
        "description": course.description.strip(),
        "language": course.language,
        "timezone": course.timezone,
        "certificate": course.has_certificate,
        "certificate_waits_for_drafts": "" if course.waits_for_drafts else "no",
    }
    bundle.add("course.yml", settings_yaml(settings).encode())
    if len(course.description) > LONGEST_DESCRIPTION:
        cause = _("This is longer than %(count)d characters.") % {"count": LONGEST_DESCRIPTION}
        bundle.warn("course.yml (description)", cause)
    for order, module in enumerate(course.modules.prefetch_related("prerequisites"), 1):
        _write_module(bundle, module, order)


def _write_module(bundle: ExportBundle, module: Module, order: int) -> None:
    settings = {
        "title": module.title,
        "order": order,
        "requires": sorted(other.key or "/" for other in module.prerequisites.all()),
        "lessons": _moved_keys(module, module.lessons.all()),
        "quizzes": _moved_keys(module, module.quizzes.exclude(questions=None)),
    }
    bundle.add(posixpath.join(module.key, "module.yml"), settings_yaml(settings).encode())
    lessons = module.lessons.select_related("published", "assignment").prefetch_related(
        "images", "attachments"
    )
    for number, lesson in enumerate(lessons, 1):
        _write_lesson(bundle, lesson, number)


def _moved_keys(module: Module, rows: QuerySet[Any]) -> list[str]:
    """The keys of rows moved here in the admin. They keep them, for links and bookmarks."""
    keys = rows.values_list("key", flat=True)
    return [key for key in keys if key.partition("/")[0] * ("/" in key) != module.key]


def _write_lesson(bundle: ExportBundle, lesson: Lesson, order: int) -> None:
    (name, own_settings), text = _file_of(lesson, bundle.course), lesson.published or lesson
    if (text.title, text.body) != (lesson.title, lesson.body):
        bundle.note_newer_draft(name)
    files = _LessonFiles(bundle, lesson, text.body.strip("\n").rstrip() + "\n")
    files.add_pictures()
    originals, others = files.add_attachments(True), files.add_attachments(False)
    settings = {
        "title": text.title,
        "order": order,
        "release": _date(bundle.course, time.min, lesson.release_at, lesson.release_day),
        "draft": lesson.published is None,
        "archived": lesson.is_archived,
        "original": "".join(originals),
        "attachments": others,
        **own_settings,
    }
    if len(settings_yaml(settings)) > MAX_SETTINGS_CHARACTERS:
        bundle.warn(name, _("%(file)s: the settings are too long or too deep.") % {"file": name})
    bundle.add(name, with_front_matter(settings, protect_first_heading(text.title, files.body)))


def _file_of(page: Lesson, course: Course) -> tuple[str, dict[str, Any]]:
    """A page's file name, and the settings that only its kind has."""
    if not page.is_assignment:
        return f"{page.key}.md", {}
    settings = settings_of(page.assignment).front_matter(
        page.key, partial(_date, course, time(23, 59, 59))
    )
    return assignments.file_name(page.key), settings


def _date(course: Course, implied: time, moment: datetime | None, day: int | None) -> str:
    """Write a date setting. `implied` is the time that a bare date stands for in it."""
    parts = [f"day {day}"] if day else []
    if moment:
        local = moment.astimezone(course.zone)
        if local.fold:  # the hour that comes twice when summer time ends
            parts.append(local.isoformat(" ", "seconds"))
        elif local.time() == implied:
            parts.append(f"{local:%Y-%m-%d}")
        else:
            parts.append(f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00"))
    return " and ".join(parts)


class _LessonFiles:
    """Adds a lesson's pictures and attachments, renaming any whose name another file has taken."""

    def __init__(self, bundle: ExportBundle, lesson: Lesson, body: str) -> None:
        self.bundle, self.lesson, self.body = bundle, lesson, body
        has_files = lesson.images.all() or lesson.attachments.all()
        self.document = Document(body if has_files else "")

    def add_pictures(self) -> None:
        images = {image.name: image for image in self.lesson.images.all()}
        for source in dict.fromkeys(self.document.image_sources):
            image, path = images.get(unquote(source)), path_in_folder(self.lesson.key, source)
            if image and path:
                self._add(path, self._source_of(str(image.file.name), path), [source])

    def _source_of(self, picture: str, path: str) -> StoredFile:
        """Pick a picture's file. One that is also an attachment is written once, as downloaded."""
        offered = Attachment.objects.filter(lesson__course=self.lesson.course_id, name=path)
        for file in sorted(set(offered.values_list("file", flat=True))):
            with (
                suppress(ValidationError, *storage_errors()),
                default_storage.open(file) as content,
            ):
                if read_picture(content).digest in picture:
                    return StoredFile(file)
        return StoredFile(picture)

    def add_attachments(self, is_original: bool) -> list[str]:
        """Add the original or the other attachments, and return their names for front matter."""
        key, names = self.lesson.key, []
        for row in self.lesson.attachments.all():
            if row.is_original == is_original:
                links = [url for url in self.document.links if path_in_folder(key, url) == row.name]
                path = self._add(row.name, StoredFile(str(row.file)), links)
                folder, name = posixpath.split(path)
                is_beside = folder == posixpath.dirname(key)
                names.append(name if is_beside else posixpath.join("/", folder, name))
        return sorted(names)

    def _add(self, path: str, file: StoredFile, addresses: list[str]) -> str:
        if self.bundle.files.get(path, file) != file:
            stem, suffix = posixpath.splitext(path)
            path = f"{stem}-{posixpath.basename(file.path)[:8]}{suffix}"
            for written in {*addresses, *map(unquote, addresses)}:
                address = rf"(\]\(\s*<?|\]:\s*<?|src=[\"']?){re.escape(written)}(?![^\s)>\"'])"
                self.body = re.sub(address, rf"\1/{quote(path)}", self.body)
        self.bundle.add(path, file)
        return path
