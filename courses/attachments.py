"""Store the pictures of lessons and quizzes, and the files that a lesson offers for download."""

import hashlib
import io
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from common.storage import FileWriter, store_once
from content.pictures import CheckedPicture
from courses.models import Attachment, Lesson, LessonImage, Quiz

# In `Lesson.imported`: the attachments that were added in the admin, which an import leaves.
_OWN_FILES = "own_files"


def set_attachments(
    lesson: Lesson, files: Mapping[str, Path], original: str = "", put: FileWriter = store_once
) -> None:
    """Make these the lesson's attachments, by name, beside its own. Raises `OSError`."""
    own = lesson.attachments.filter(name__in=lesson.imported.get(_OWN_FILES, []))
    kept = set(own.values_list("name", flat=True))
    lesson.attachments.exclude(name__in=[*files, *kept]).delete()
    lesson.attachments.exclude(name=original).update(is_original=False)
    for name in files.keys() - kept:
        path = files[name]
        fields = {
            "file": _store(path, put),
            "size": path.stat().st_size,
            "is_original": name == original,
        }
        Attachment.objects.update_or_create(lesson=lesson, name=name, defaults=fields)


def add_own_attachment(lesson: Lesson, name: str, content: IO[bytes]) -> None:
    """Attach an editor's upload, in the place of any file of that name. Raises `OSError`."""
    path, size = _name_of(content), content.seek(0, io.SEEK_END)
    content.seek(0)
    fields = {"file": store_once(path, content), "size": size}
    lesson.attachments.update_or_create(name=name, defaults=fields)
    if lesson.imported:
        lesson.imported[_OWN_FILES] = sorted({*lesson.imported.get(_OWN_FILES, []), name})
        lesson.save(update_fields=["imported"])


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
        return _name_of(content)


def _name_of(content: Any) -> str:
    content.seek(0)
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
