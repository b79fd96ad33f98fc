"""Import an upload that is one table: a roster, a schedule, a glossary or a FAQ."""

from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import cast

from django.db import transaction
from django.utils.translation import gettext as _

from courses.models import Course, Upload, UploadKind, UploadState
from formats.base.decode import read_bytes
from formats.base.errors import ImportRefused, KeptNote, UnreadableFile
from formats.tables.faq import read_faq
from formats.tables.glossary import read_glossary
from transfer.imports.edits import UPLOAD, EditMerger
from transfer.imports.report_text import Json, truncate
from transfer.imports.targets import cohort_named
from transfer.tables.faq import store_faq
from transfer.tables.glossary import store_glossary
from transfer.tables.outcome import RowAction, TableReport
from transfer.tables.roster import import_roster
from transfer.tables.schedule import import_schedule

SHOWN_ROWS = 500


@transaction.atomic
def import_table(
    upload: Upload, path: Path, advice: str, before_commit: Callable[[Course | None, Json], None]
) -> Json:
    """Import a table, and roll it back for a preview. Mail and tasks go out only on commit."""
    try:
        report = _store(upload, path, EditMerger(upload.overwrite, [], advice, UPLOAD))
    except (ImportRefused, UnreadableFile) as error:
        raise ImportRefused(f"{path.name}: {error}") from None
    values = _as_json(report)
    # People's names must not outlast their accounts here.
    kept = {"summary": values["summary"]} if upload.kind == UploadKind.ROSTER else values
    before_commit(upload.course, kept)
    transaction.set_rollback(upload.state == UploadState.PREVIEWING)
    return values | {"warning": _warning(upload.kind) if report.changes else ""}


def _store(upload: Upload, path: Path, edits: EditMerger) -> TableReport:
    content, course = read_bytes(path), cast(Course, upload.course)
    if upload.kind == UploadKind.GLOSSARY:
        terms, notes = read_glossary(content)
        return TableReport(store_glossary(course, terms, edits), notes + edits.notes)
    if upload.kind == UploadKind.FAQ:
        pairs, notes = read_faq(content)
        return TableReport(store_faq(course, pairs, edits), notes + edits.notes)
    cohort = upload.cohort or cohort_named(course, None)
    if upload.kind == UploadKind.SCHEDULE:
        # A slot names its own source.
        return import_schedule(content, path.name, cohort, replace(edits, origin=""))
    return import_roster(content, cohort, moves_students=upload.cohort is not None)


def _warning(kind: str) -> str:
    """What publishing does beyond the lines of the preview."""
    warnings: dict[str, str] = {
        UploadKind.ROSTER: _("Publishing invites each new person."),
        UploadKind.SCHEDULE: _("Publishing tells students and mentors of the slots that change."),
    }
    return warnings.get(kind, "")


def _as_json(report: TableReport) -> Json:
    lines = sorted(report.lines, key=lambda line: list(RowAction).index(line.action))
    cancelled = [line for line in lines if line.action == RowAction.CANCELLED]
    return {
        "summary": report.summary,
        "withdrawn": truncate([f"{line.subject} · {line.detail}" for line in cancelled]),
        "rows": [asdict(line) | {"label": str(line.action.label)} for line in lines[:SHOWN_ROWS]],
        "more_rows": len(lines[SHOWN_ROWS:]),
        "kept": truncate([note for note in report.notes if isinstance(note, KeptNote)]),
        "warnings": truncate([note for note in report.notes if not isinstance(note, KeptNote)]),
    }
