"""Store pictures and attachments, and delete them again if the import is rolled back."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from common.storage import storage_errors, store_once
from content.pictures import CheckedPicture, read_picture
from courses.attachments import attach_picture, attach_quiz_picture, mend_attachments
from courses.models import Attachment, Lesson, LessonImage, Quiz, QuizImage
from formats.base.errors import ImportRefused, skipped_note
from formats.folder.lessons import LessonFile
from transfer.imports.attachments import store_attachments

logger = logging.getLogger(__name__)


class AssetStore:
    def __init__(self, notes: list[str], is_preview: bool) -> None:
        self.notes, self.is_preview = notes, is_preview
        self._added: list[str] = []

    def store(self, lesson: Lesson, file: LessonFile) -> None:
        for name, path in file.pictures.items():
            if path is None:
                continue
            try:
                self._store_picture(lesson, name, path)
            except storage_errors() as error:
                raise _not_stored(name, error) from None
        store_attachments(lesson, file, self._put)
        # A text that is kept as edited keeps its files, but a damaged one is still mended.
        if lesson.body != file.body:
            try:
                mend_attachments(lesson, file.attachments, self._put)
            except storage_errors() as error:
                raise _not_stored(file.key, error) from None

    def store_quiz_pictures(self, quiz: Quiz, pictures: Mapping[str, CheckedPicture]) -> None:
        for name, picture in pictures.items():
            try:
                attach_quiz_picture(quiz, name, picture, self._put)
            except storage_errors() as error:
                raise _not_stored(name, error) from None

    def roll_back(self) -> None:
        """Delete the added files after a rollback, unless they have come into use meanwhile."""
        unused = set(self._added)
        for rows in (LessonImage.objects, QuizImage.objects, Attachment.objects):
            unused -= set(rows.filter(file__in=unused).values_list("file", flat=True))
        for path in unused:
            try:
                default_storage.delete(path)
            except storage_errors() as error:
                # What stopped the import matters more, and may be this same fault.
                logger.warning("%s could not be deleted: %s", path, error)

    def _store_picture(self, lesson: Lesson, name: str, path: Path) -> None:
        try:
            with path.open("rb") as content:
                picture = read_picture(content)
        except OSError as error:
            self.notes.append(skipped_note(name, error.strerror))
        except ValidationError as error:
            self.notes.append(skipped_note(name, error.message))
        else:
            attach_picture(lesson, name, picture, self._put)

    def _put(self, path: str, content: IO[bytes]) -> str:
        if self.is_preview:
            return path
        if not default_storage.exists(path):
            self._added.append(path)
        return store_once(path, content)


def _not_stored(name: str, error: Exception) -> ImportRefused:
    problem = _("%(file)s could not be stored: %(cause)s.")
    return ImportRefused(problem % {"file": name, "cause": error})
