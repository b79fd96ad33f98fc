"""Store the files that a lesson offers for download."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from courses.models import Attachment, Lesson
from courses.storing import Put, store_once


def set_attachments(
    lesson: Lesson, files: Mapping[str, Path], original: str = "", put: Put = store_once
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


def _store(path: Path, put: Put) -> str:
    """Files are named by their content, so storing one again changes nothing."""
    with path.open("rb") as content:
        # With no extension, no server can take it for a page.
        name = f"attachments/{hashlib.file_digest(content, 'sha256').hexdigest()[:32]}"
        content.seek(0)
        return put(name, content)
