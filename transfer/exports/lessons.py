"""A course's settings, modules and lessons, with their pictures and attachments."""

import posixpath
import re
from contextlib import suppress
from datetime import time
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
from formats.folder.lessons import with_its_heading_kept
from transfer.exports.bundle import ExportBundle, StoredFile, settings_text, with_front_matter
from transfer.imports.folder import LONGEST_DESCRIPTION


def write_contents(shipment: ExportBundle) -> None:
    course = shipment.course
    settings = {
        "title": course.title,
        "description": course.description.strip(),
        "language": course.language,
        "timezone": course.timezone,
    }
    shipment.add("course.yml", settings_text(settings).encode())
    if len(course.description) > LONGEST_DESCRIPTION:
        cause = _("This is longer than %(count)d characters.") % {"count": LONGEST_DESCRIPTION}
        shipment.warn("course.yml (description)", cause)
    for order, module in enumerate(course.modules.prefetch_related("prerequisites"), 1):
        _write_module(shipment, module, order)


def _write_module(shipment: ExportBundle, module: Module, order: int) -> None:
    settings = {
        "title": module.title,
        "order": order,
        "requires": sorted(each.key or "/" for each in module.prerequisites.all()),
        "lessons": _from_elsewhere(module, module.lessons.all()),
        "quizzes": _from_elsewhere(module, module.quizzes.exclude(questions=None)),
    }
    shipment.add(posixpath.join(module.key, "module.yml"), settings_text(settings).encode())
    lessons = module.lessons.select_related("published").prefetch_related("images", "attachments")
    for number, lesson in enumerate(lessons, 1):
        _write_lesson(shipment, lesson, number)


def _from_elsewhere(module: Module, rows: QuerySet[Any]) -> list[str]:
    """What was moved in the admin keeps its key, which links and students' bookmarks name."""
    keys = rows.values_list("key", flat=True)
    return [key for key in keys if key.partition("/")[0] * ("/" in key) != module.key]


def _write_lesson(shipment: ExportBundle, lesson: Lesson, order: int) -> None:
    name, text = f"{lesson.key}.md", lesson.published or lesson
    if (text.title, text.body) != (lesson.title, lesson.body):
        shipment.note_newer_draft(name)
    files = _Files(shipment, lesson, text.body.strip("\n").rstrip() + "\n")
    files.add_pictures()
    originals, others = files.add_attachments(True), files.add_attachments(False)
    settings = {
        "title": text.title,
        "order": order,
        "release": _release(lesson, shipment.course),
        "draft": lesson.published is None,
        "original": "".join(originals),
        "attachments": others,
    }
    shipment.add(name, with_front_matter(settings, with_its_heading_kept(text.title, files.body)))


def _release(lesson: Lesson, course: Course) -> str:
    parts = [f"day {lesson.release_day}"] if lesson.release_day else []
    if lesson.release_at:
        local = lesson.release_at.astimezone(course.zone)
        if local.fold:  # the hour that comes twice when summer time ends
            parts.append(local.isoformat(" ", "seconds"))
        elif local.time() == time.min:
            parts.append(f"{local:%Y-%m-%d}")
        else:
            parts.append(f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00"))
    return " and ".join(parts)


class _Files:
    """Two lessons may give one name to different files. The later one's is then renamed."""

    def __init__(self, shipment: ExportBundle, lesson: Lesson, body: str) -> None:
        self.shipment, self.lesson, self.body = shipment, lesson, body
        has_files = lesson.images.all() or lesson.attachments.all()
        self.document = Document(body if has_files else "")

    def add_pictures(self) -> None:
        images = {each.name: each for each in self.lesson.images.all()}
        for source in dict.fromkeys(self.document.image_sources):
            image, path = images.get(unquote(source)), path_in_folder(self.lesson.key, source)
            if image and path:
                self._add(path, self._source_of(str(image.file.name), path), [source])

    def _source_of(self, picture: str, path: str) -> StoredFile:
        """A file that is both shown and offered is written once, as it is downloaded."""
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
        """Returns their names for the front matter."""
        key, names = self.lesson.key, []
        for each in self.lesson.attachments.all():
            if each.is_original == is_original:
                links = [e for e in self.document.links if path_in_folder(key, e) == each.name]
                folder, name = posixpath.split(
                    self._add(each.name, StoredFile(str(each.file)), links)
                )
                is_beside = folder == posixpath.dirname(key)
                names.append(name if is_beside else posixpath.join("/", folder, name))
        return sorted(names)

    def _add(self, path: str, file: StoredFile, addresses: list[str]) -> str:
        if self.shipment.files.get(path, file) != file:
            stem, suffix = posixpath.splitext(path)
            path = f"{stem}-{posixpath.basename(file.path)[:8]}{suffix}"
            for written in {*addresses, *map(unquote, addresses)}:
                address = rf"(\]\(\s*<?|\]:\s*<?|src=[\"']?){re.escape(written)}(?![^\s)>\"'])"
                self.body = re.sub(address, rf"\1/{quote(path)}", self.body)
        self.shipment.add(path, file)
        return path
