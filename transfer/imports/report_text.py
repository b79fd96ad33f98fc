"""A report as plain values of a bounded size, which can be stored as JSON, shown or printed."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from courses.adminkit.diffs import DiffKind, diff_text
from transfer.imports.report import ImportReport, LessonChange, LessonOutcome

SHOWN_NOTES = 1000
SHOWN_LESSONS = 1000
# Of one lesson's differences, and of all together.
SHOWN_CHARACTERS, SHOWN_CHARACTERS_IN_ALL = 20_000, 500_000
OPENING_CHARACTERS = 1000

Json = dict[str, Any]

_SIGNS = {DiffKind.REMOVED: "-", DiffKind.ADDED: "+"}


def report_as_json(report: ImportReport) -> Json:
    lessons = [lesson for lesson in report.lessons if lesson.fate != LessonOutcome.UNCHANGED]
    lessons.sort(key=lambda lesson: list(LessonOutcome).index(lesson.fate))
    return {
        "summary": report.summary,
        "withdrawn": truncate(report.withdrawn),
        "counts": [asdict(count) for count in report.counts],
        "lessons": list(_lessons(lessons[:SHOWN_LESSONS])),
        "more_lessons": len(lessons[SHOWN_LESSONS:]),
        "left_out": truncate(report.left_out),
        "kept": truncate(report.kept),
        "remarks": truncate(report.remarks),
    }


def report_as_text(report: ImportReport, with_differences: bool) -> Iterator[str]:
    values = report_as_json(report)
    lessons = list(_printed_lessons(values, with_differences))
    for heading, lines in (
        (_("Lessons"), lessons),
        (_("Taken away from students"), report.withdrawn),
        (_("Notes"), report.remarks),
        (_("Kept as edited in the admin"), report.kept),
        (_("Left out"), report.left_out),
    ):
        if lines:
            yield from (f"{heading}:", *(f"  {text}" for text in lines), "")
    yield report.summary
    line = _("%(label)s: %(total)d (%(new)d new, %(changed)d changed, %(removed)d removed).")
    yield from (line % count for count in values["counts"])


def _printed_lessons(values: Json, with_differences: bool) -> Iterator[str]:
    for lesson in values["lessons"]:
        yield f"{lesson['label']}: {lesson['key']} · {lesson['title']}"
        for difference in lesson["differences"] * with_differences:
            for line in difference["lines"]:
                if sign := _SIGNS.get(line["mark"]):
                    yield f"  {sign} {''.join(span['text'] for span in line['spans'])}"
    if values["more_lessons"]:
        yield _more(values["more_lessons"])


def _lessons(changes: list[LessonChange]) -> Iterator[Json]:
    room = SHOWN_CHARACTERS_IN_ALL
    for change in changes:
        allowed = min(room, SHOWN_CHARACTERS)
        differences, left = _differences(change, allowed)
        is_new = change.fate == LessonOutcome.NEW
        opening = change.after.body[: min(room, OPENING_CHARACTERS)] if is_new else ""
        room -= allowed - max(left, 0) + len(opening)
        yield {
            "fate": change.fate.value,
            "label": str(change.fate.label),
            "key": change.key,
            "title": change.after.title,
            "opening": opening + "…" * (0 < len(opening) < len(change.after.body)),
            "differences": differences,
            "is_cut": left < 0,
        }


def _differences(change: LessonChange, room: int) -> tuple[list[Json], int]:
    """Diff a lesson within `room`. Also returns the room left, negative if not all fitted."""
    differences: list[Json] = []
    if change.fate not in (LessonOutcome.CHANGED, LessonOutcome.KEPT):
        return differences, room
    for label, name in ((_("title"), "title"), (_("Settings"), "settings"), (_("text"), "body")):
        lines = []
        for line in diff_text(getattr(change.before, name), getattr(change.after, name)):
            # Each line costs some markup, however short it is.
            if (room := room - len(line.text) - 10 * len(line.spans)) < 0:
                break
            lines.append(asdict(line))
        if lines:
            differences.append({"label": capfirst(label), "lines": lines})
    return differences, room


def truncate(notes: list[str]) -> list[str]:
    more = len(notes[SHOWN_NOTES:])
    return [*notes[:SHOWN_NOTES], *[_more(more)] * bool(more)]


def _more(count: int) -> str:
    return _("… and %(count)d more.") % {"count": count}
