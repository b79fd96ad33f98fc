"""Store the pictures of lessons and quizzes, and the files that a lesson offers for download."""

import hashlib
import io
from collections.abc import Mapping
from pathlib import Path

from common.storage import FileWriter, store_once
from content.pictures import CheckedPicture
from courses.models import Attachment, Lesson, LessonImage, Quiz


def set_attachments(
    lesson: Lesson, files: Mapping[str, Path], original: str = "", put: FileWriter = store_once
) -> None:
    """Make these the lesson's attachments, by name. Raises `OSError`."""
    lesson.attachments.exclude(name__in=list(files)).delete()
    lesson.attachments.exclude(name=original).update(is_original=False)
    for name, path in files.items():
        fields = {
            "file": _store(path, put),
            "size": path.stat().st_size,
            "is_original": name == original,
        }
        Attachment.objects.update_or_create(lesson=lesson, name=name, defaults=fields)


def mend_attachments(lesson: Lesson, files: Mapping[str, Path], put: FileWriter) -> None:
    """Store again those of these files that the lesson already offers. Raises `OSError`."""
    offered = set(lesson.attachments.values_list("file", flat=True))
    for path in files.values():
        if _stored_name(path) in offered:
            _store(path, put)


def _store(path: Path, put: FileWriter) -> str:
    """Store a file under its content's hash, so that storing it again changes nothing."""
    with path.open("rb") as content:
        return put(_stored_name(path), content)


def _stored_name(path: Path) -> str:
    with path.open("rb") as content:
        # With no extension, no server can take it for a page.
        return f"attachments/{hashlib.file_digest(content, 'sha256').hexdigest()[:32]}"


def attach_picture(
    lesson: Lesson, name: str, picture: CheckedPicture, put: FileWriter = store_once
) -> LessonImage:
    """Store a picture under its content's hash, and attach it to the lesson by name."""
    fields = {
        "file": _store_picture(picture, put),
        "width": picture.width,
        "height": picture.height,
    }
    return lesson.images.update_or_create(name=name, defaults=fields)[0]


def attach_quiz_picture(
    quiz: Quiz, name: str, picture: CheckedPicture, put: FileWriter = store_once
) -> None:
    quiz.images.update_or_create(name=name, defaults={"file": _store_picture(picture, put)})


def _store_picture(picture: CheckedPicture, put: FileWriter) -> str:
    return put(f"pictures/{picture.digest}.{picture.extension}", io.BytesIO(picture.content))
