"""Gather a course's files, and write them all or not at all."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.utils.translation import gettext as _

from common.storage import storage_errors
from courses.models import Course
from transfer.exports.bundle import WRITERS, ExportBundle, StoredFile
from transfer.exports.lessons import write_contents
from transfer.exports.quizzes import write_quizzes
from transfer.exports.tables import (
    write_faq,
    write_glossary,
    write_likely_questions,
    write_schedule,
)
from transfer.imports.targets import cohort_named


class ExportRefused(Exception):
    """Nothing is written."""


def build_bundle(course: Course, cohort: str | None = None) -> ExportBundle:
    """The course at one moment, whatever is imported or edited meanwhile."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if is_outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        course = Course.objects.get(pk=course.pk)
        shipment = ExportBundle(course, cohort_named(course, cohort))
        for write in (
            write_contents,
            write_quizzes,
            write_glossary,
            write_faq,
            write_likely_questions,
            write_schedule,
            *WRITERS,
        ):
            write(shipment)
    return shipment


def export_omissions() -> str:
    return _(
        "A course folder has no people, cohorts, progress, conversations, announcements or "
        "earlier versions, and none of the assistant’s settings, rules and budgets."
    )


def write_folder(shipment: ExportBundle, target: Path) -> None:
    with _naming(target):
        target = target.resolve()
        is_there = target.exists()
        if is_there and (not target.is_dir() or any(target.iterdir())):
            raise ExportRefused(_("%(path)s is not an empty folder.") % {"path": target})
        # One that is there may be a mount point, or someone's working folder, so it stays.
        near = target if is_there else next(each for each in target.parents if each.exists())
        with TemporaryDirectory(prefix=".export-", dir=near) as scratch:
            _fill(draft := Path(scratch, "course"), shipment)
            if is_there:
                for entry in list(draft.iterdir()):
                    entry.rename(target / entry.name)
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(target)


def write_zip(shipment: ExportBundle, file: IO[bytes]) -> None:
    with _naming(f"{shipment.course.slug}.zip"), zipfile.ZipFile(file, "w") as archive:
        for name, content in sorted(shipment.files.items()):
            # It has no date, so that the same course gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            if isinstance(content, bytes):
                entry.compress_type = zipfile.ZIP_DEFLATED
            with _naming(name), _opened(content) as source, archive.open(entry, "w") as copy:
                shutil.copyfileobj(source, copy)


def _fill(root: Path, shipment: ExportBundle) -> None:
    for name, content in shipment.files.items():
        with _naming(name):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            # Where letter case doesn't count, two names may be one file.
            with _opened(content) as source, (root / name).open("xb") as copy:
                shutil.copyfileobj(source, copy)


def _opened(content: bytes | StoredFile) -> IO[bytes]:
    return io.BytesIO(content) if isinstance(content, bytes) else default_storage.open(content.path)


@contextmanager
def _naming(name: object) -> Iterator[None]:
    try:
        yield
    except storage_errors() as error:
        problem = _("%(file)s could not be written: %(cause)s.")
        cause = getattr(error, "strerror", None) or error
        raise ExportRefused(problem % {"file": name, "cause": cause}) from None
