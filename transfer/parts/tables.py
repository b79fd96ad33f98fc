"""A course folder's glossary, schedule and FAQ."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from courses.faq.pages import publish_faq
from formats.base.decode import read_bytes
from formats.base.errors import ImportRefused, LeftOutNote, UnreadableFile, skipped_note
from formats.tables.events import Event, Schedule
from formats.tables.faq import read_faq
from formats.tables.glossary import read_glossary
from transfer.exports.tables import export_schedule
from transfer.imports.registry import PartContext, register_part
from transfer.imports.targets import cohort_named
from transfer.tables.faq import remove_other_answers, store_faq
from transfer.tables.glossary import remove_other_terms, store_glossary
from transfer.tables.outcome import TableReport
from transfer.tables.schedule import FOLDER, parse_schedule, store_schedule

# The first is read where one table was saved in several ways.
_TABLES = (".csv", ".tsv", ".xlsx")
# The report has other files to tell of too.
MOST_NOTES = 200


def is_table(path: PurePosixPath, *stems: str) -> bool:
    """Whether a path is a table at the top of the folder, with one of these names."""
    return len(path.parts) == 1 and path.stem in stems and path.suffix in _TABLES


def pick_table(context: PartContext) -> Path | None:
    """Pick one of a table's formats. Reading a workbook and its export would let the older win."""
    tables = [file for file in context.files if file.suffix.lower() in _TABLES]
    tables.sort(key=lambda file: _TABLES.index(file.suffix.lower()))
    for other in tables[1:]:
        cause = _("%(file)s is read instead.") % {"file": tables[0].name}
        context.edits.notes.append(skipped_note(other.name, cause))
    return next(iter(tables), None)


@contextmanager
def report_errors(context: PartContext, name: str) -> Iterator[None]:
    """Leave the block if the file has nothing to read, and name the file in a refusal."""
    try:
        yield
    except UnreadableFile as error:
        context.edits.notes.append(skipped_note(name, error))
    except ImportRefused as error:
        lines = str(error).splitlines()
        raise ImportRefused("\n".join(f"{name}: {line}" for line in lines)) from None


def report_notes(context: PartContext, name: str, notes: list[str]) -> None:
    """Add a file's notes to the report, up to a limit."""
    if more := len(notes[MOST_NOTES:]):
        notes = [*notes[:MOST_NOTES], _("… and %(count)d more.") % {"count": more}]
    for note in notes:
        line = f"{name}: {note}"
        context.edits.notes.append(LeftOutNote(line) if isinstance(note, LeftOutNote) else line)


def _store_glossary(context: PartContext) -> None:
    course, edits, file = context.course, context.edits, pick_table(context)
    with report_errors(context, file.name if file else ""):
        terms, notes = read_glossary(read_bytes(file)) if file else ([], [])
        if file:
            _report(context, file.name, TableReport(store_glossary(course, terms, edits), notes))
        if context.is_whole and (count := remove_other_terms(course, terms, edits)):
            note = _("Terms that have left the folder's glossary were removed: %(count)d.")
            edits.notes.append(note % {"count": count})


def _store_schedule(context: PartContext) -> None:
    calendars = [file for file in context.files if file.suffix.lower() == ".ics"]
    files = [file for file in (pick_table(context), *calendars) if file]
    cohort, schedules = context.cohort or cohort_named(context.course, None), []
    for file in files:
        with report_errors(context, file.name):
            content = read_bytes(file)
            # A table can't tell twin slots apart, nor name a mentor who has left.
            if len(files) == 1 and content == export_schedule(cohort):
                return
            schedules.append(parse_schedule(context.course, content))
    is_whole = context.is_whole and len(schedules) == len(files)
    if not (schedules or is_whole):
        return
    schedule = _merge_schedules(schedules)
    name = ", ".join(file.name for file in files) or _("Schedule")
    with report_errors(context, name):
        if lines := store_schedule(schedule, FOLDER, cohort, context.edits, is_whole):
            _report(context, f"{name} ({cohort})", TableReport(lines, schedule.notes))


def _merge_schedules(schedules: list[Schedule]) -> Schedule:
    """Merge schedules. What both the table and the calendar list is taken from the table."""
    events: list[Event] = []
    notes, series = [], frozenset[str]()
    for schedule in schedules:
        listed = {(event.title, event.starts_at) for event in events}
        events += [row for row in schedule.events if (row.title, row.starts_at) not in listed]
        notes += schedule.notes
        series |= schedule.series
    return Schedule(events, notes, series)


def _report(context: PartContext, name: str, outcome: TableReport) -> None:
    context.edits.notes.extend(f"{name}: {line}" for line in [*outcome.notes, outcome.summary])


def _is_schedule(path: PurePosixPath) -> bool:
    return is_table(path, "schedule", "jadwal") or str(path) in ("schedule.ics", "jadwal.ics")


register_part(lambda path: is_table(path, "glossary", "glosarium"), _store_glossary)
register_part(_is_schedule, _store_schedule)


def _store_faq(context: PartContext) -> None:
    course, edits, file = context.course, context.edits, pick_table(context)
    with report_errors(context, file.name if file else ""):
        pairs, notes = read_faq(read_bytes(file)) if file else ([], [])
        if file:
            _report(context, file.name, TableReport(store_faq(course, pairs, edits), notes))
        if context.is_whole and (count := remove_other_answers(course, pairs, edits)):
            note = _("Questions that have left the folder's FAQ were removed: %(count)d.")
            edits.notes.append(note % {"count": count})
    # Also with no file: a new course has the site's answers.
    publish_faq(course)


register_part(lambda path: is_table(path, "faq", "tanya-jawab"), _store_faq)
