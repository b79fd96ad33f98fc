"""Store what an assignment has beyond its page, keeping what was edited in the admin."""

from dataclasses import fields
from typing import Any

from django.utils.translation import gettext as _

from courses.models import Assignment, Lesson, PageKind
from formats.folder.assignments import AssignmentSettings
from transfer.imports.edits import EditMerger, mark_imported

_FIELDS = [field.name for field in fields(AssignmentSettings)]


def settings_of(assignment: Assignment) -> AssignmentSettings:
    return AssignmentSettings(**_values(assignment))


def store_assignment(page: Lesson, settings: AssignmentSettings | None, edits: EditMerger) -> None:
    """Make a saved page an assignment, or update it. A lesson keeps its id, and so its progress."""
    if settings is None:
        if page.is_assignment:
            note = _("%(name)s: it stays an assignment, though its file is a lesson’s.")
            edits.notes.append(note % {"name": page.key})
        return
    row = page.assignment if page.is_assignment else Assignment(lesson_ptr=page)
    before, row.imported = (_values(row), dict(page.imported)), page.imported
    if page.is_assignment:
        edits.merge(row, page.key, _values(settings))
    else:
        for name, value in _values(settings).items():
            setattr(row, name, value)
        mark_imported(row, _FIELDS)
    if (_values(row), page.imported) != before:
        # A raw save leaves the table of pages alone.
        row.save_base(raw=True)
        page.kind = PageKind.ASSIGNMENT
        page.save(update_fields=["kind", "imported"])


def _values(source: Assignment | AssignmentSettings) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _FIELDS}
