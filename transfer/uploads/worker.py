"""What the worker does with an upload: the import, as a preview or for good."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import yaml
from django.db import InterfaceError, OperationalError
from django.utils import translation
from django.utils.translation import gettext as _

from courses.models import Upload, UploadKind, UploadState
from courses.models.upload import OPEN
from formats.base.errors import ImportRefused
from formats.base.tree import title_from
from formats.packages.source import is_package
from text.clean import clean
from text.encoding.encoders import SearchModelError
from transfer.imports.edits import UPLOAD
from transfer.imports.pipeline import ImportOptions, run_import
from transfer.imports.registry import makes_module, part_for
from transfer.imports.report import ImportReport
from transfer.imports.report_text import Json, report_as_json
from transfer.quizzes.titles import without_suffix
from transfer.uploads import files
from transfer.uploads.leases import Lease, LeaseLost, PreviewOutdated, claim_upload
from transfer.uploads.tables import import_table

MOST_TRIES = 3


def process_upload(pk: int) -> bool:
    """Claim and import an upload. False if it wasn't claimed. Safe to run twice, also at once."""
    if (upload := claim_upload(pk)) is None:
        return False
    lease = Lease(upload)
    try:
        with translation.override(upload.language), lease.keep_alive(), suppress(LeaseLost):
            _attempt(upload, lease)
    finally:
        if not Upload.objects.filter(pk=pk, state__in=OPEN).exists():
            files.delete(upload.files)
    return True


def _attempt(upload: Upload, lease: Lease) -> None:
    try:
        report = _import(upload, lease)
    except (ImportRefused, SearchModelError) as error:
        lease.end(UploadState.FAILED, error=clean(str(error)))
    except PreviewOutdated as error:
        warning = _("The course has changed since the last preview, so nothing was published.")
        lease.end(UploadState.READY, report=error.report | {"warning": warning})
    except (LeaseLost, OperationalError, InterfaceError):
        # After a deadlock or a restart of the database, the lease runs out and it is tried again.
        raise
    except Exception:
        with suppress(LeaseLost):
            problem = _("Pandu met a fault of its own. The worker’s log has the details.")
            lease.end(UploadState.FAILED, error=problem)
        raise
    else:
        if upload.state == UploadState.PREVIEWING:
            lease.end(UploadState.READY, report=report)


def _import(upload: Upload, lease: Lease) -> Json:
    if upload.tries > MOST_TRIES:
        problem = _("The worker was interrupted %(count)d times. It may be short of memory.")
        raise ImportRefused(problem % {"count": MOST_TRIES})
    options = _options(upload)

    def finish(report: ImportReport) -> None:
        lease.finish(report.course, report_as_json(report))

    with files.local_copies(upload) as paths:
        if upload.is_table:
            return import_table(upload, paths[0], options.advice, lease.finish)
        path = root = paths[0].parent
        if upload.kind == UploadKind.QUIZ:
            paths = [_named_as_quiz(paths[0])]
        if upload.kind == UploadKind.CONTENT and len(paths) == 1 and is_package(paths[0]):
            path = paths[0]
        else:
            title = upload.title or title_from(paths[0].stem)
            options = replace(options, only_adds=True, title=title, origin=UPLOAD)
            _put_in_module(paths, upload.folder, title)
        try:
            return report_as_json(run_import(options, path, lease, finish))
        except ImportRefused as error:
            # The editor knows nothing of the worker's folders.
            cause = str(error).replace(f"{root}/", "").replace(str(root), str(upload))
            raise ImportRefused(cause) from None


def _options(upload: Upload) -> ImportOptions:
    return ImportOptions(
        slug=upload.course.slug if upload.course else upload.slug,
        overwrite=upload.overwrite,
        is_preview=upload.state == UploadState.PREVIEWING,
        only_adds=upload.only_adds,
        is_new=upload.course is None,
        title=upload.title,
        advice=_("Choose “Replace these edits” to replace it."),
        origin=UPLOAD if upload.only_adds else "",
        replaces=not upload.only_adds,
    )


def _named_as_quiz(path: Path) -> Path:
    """Rename a file that would not be taken for a quiz. Its format is told by its content."""
    if makes_module(path.name, path) or path.suffix.lower() in (".docx", ".pdf"):
        return path
    return path.rename(path.with_name(f"{without_suffix(path.name)}.gift"))


def _put_in_module(paths: list[Path], key: str, title: str) -> None:
    """Lay the files out as in a course folder, where a glossary or a schedule is at the top."""
    if not key:
        return
    root = paths[0].parent
    # A file may have the module's name.
    (module := root / ".module").mkdir()
    (module / "module.yml").write_text(yaml.safe_dump({"title": title}))
    for path in paths:
        if (part := part_for(path.name)) is None or part.makes_module:
            path.replace(module / path.name)
    module.rename(root / key)
