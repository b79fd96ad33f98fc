"""Gather a course's files, and write them all or not at all."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.db import connection, transaction
from django.utils.translation import gettext as _

from common.storage import open_whole, storage_errors
from courses.models import Course
from transfer.exports.bundle import WRITERS, ExportBundle, StoredFile
from transfer.exports.lessons import write_contents
from transfer.exports.quizzes import write_quizzes
from transfer.exports.tables import (
    write_cards,
    write_faq,
    write_glossary,
    write_likely_questions,
    write_schedule,
)
from transfer.imports.targets import cohort_named


class ExportRefused(Exception):
    """The export failed, and nothing was written."""


def build_bundle(course: Course, cohort: str | None = None) -> ExportBundle:
    """Gather a course's files from one snapshot, whatever is imported or edited meanwhile."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        course = Course.objects.get(pk=course.pk)
        bundle = ExportBundle(course, cohort_named(course, cohort))
        for write in (
            write_contents,
            write_quizzes,
            write_glossary,
            write_faq,
            write_likely_questions,
            write_cards,
            write_schedule,
            *WRITERS,
        ):
            write(bundle)
    return bundle


def export_omissions() -> str:
    return _(
        "A course folder has no people, cohorts, progress, conversations, announcements or "
        "earlier versions, and none of the assistant’s settings, rules and budgets."
    )


def write_folder(bundle: ExportBundle, target: Path) -> None:
    with _report_errors(target):
        target = target.resolve()
        exists = target.exists()
        if exists and (not target.is_dir() or any(target.iterdir())):
            raise ExportRefused(_("%(path)s is not an empty folder.") % {"path": target})
        # One that is there may be a mount point, or someone's working folder, so it stays.
        near = target if exists else next(parent for parent in target.parents if parent.exists())
        with TemporaryDirectory(prefix=".export-", dir=near) as scratch:
            _write_files(draft := Path(scratch, "course"), bundle)
            if exists:
                for entry in list(draft.iterdir()):
                    entry.rename(target / entry.name)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(target)


def write_zip(bundle: ExportBundle, file: IO[bytes]) -> None:
    with _report_errors(f"{bundle.course.slug}.zip"), zipfile.ZipFile(file, "w") as archive:
        for name, content in sorted(bundle.files.items()):
            # It has no date, so that the same course gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            if isinstance(content, bytes):
                entry.compress_type = zipfile.ZIP_DEFLATED
            with _report_errors(name), _open(content) as source, archive.open(entry, "w") as copy:
                shutil.copyfileobj(source, copy)


def _write_files(root: Path, bundle: ExportBundle) -> None:
    for name, content in bundle.files.items():
        with _report_errors(name):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            # Where letter case doesn't count, two names may be one file.
            with _open(content) as source, (root / name).open("xb") as copy:
                shutil.copyfileobj(source, copy)


def _open(content: bytes | StoredFile) -> IO[bytes]:
    return io.BytesIO(content) if isinstance(content, bytes) else open_whole(content.path)


@contextmanager
def _report_errors(name: object) -> Iterator[None]:
    try:
        yield
    except storage_errors() as error:
        problem = _("%(file)s could not be written: %(cause)s.")
        cause = getattr(error, "strerror", None) or error
        raise ExportRefused(problem % {"file": name, "cause": cause}) from None
