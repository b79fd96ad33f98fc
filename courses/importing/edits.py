"""Tell what was edited in the admin from what changed in the folder.

A row's `imported` has a fingerprint of each value that the last import set. A value that no
longer matches its fingerprint was edited since.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from courses.models import Course, Lesson, Module

Row = Course | Module | Lesson


@dataclass(frozen=True)
class Edits:
    """Keeps edits, unless told to overwrite them, and adds a note on each that it keeps."""

    overwrite: bool
    notes: list[str]

    def merge(self, row: Row, label: str, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if self._allow(row, label, name, _fingerprint(getattr(row, name)), _fingerprint(value)):
                setattr(row, name, value)

    def allow_text(self, lesson: Lesson, title: str, body: str, is_published: bool) -> bool:
        """A lesson's title, text and being published are kept or replaced together."""
        present = _fingerprint(lesson.title, lesson.body, lesson.published is not None)
        wanted = _fingerprint(title, body, is_published)
        return self._allow(lesson, lesson.key, "text", present, wanted)

    def _allow(self, row: Row, label: str, name: str, present: str, wanted: str) -> bool:
        if row.pk is None or self.overwrite or present in (wanted, row.imported.get(name)):
            row.imported[name] = wanted
            return True
        self.notes.append(
            _("%(name)s: kept “%(part)s” as edited in the admin. Use --overwrite to replace it.")
            % {"name": label, "part": name.removesuffix("_id").removesuffix("_at")}
        )
        return False


def mark_imported(row: Row, names: Iterable[str]) -> None:
    """Let a later import replace these fields' present values."""
    row.imported |= {name: _fingerprint(getattr(row, name)) for name in names}


def came_from_a_file(lesson: Lesson) -> bool:
    return "text" in lesson.imported


def _fingerprint(*values: object) -> str:
    plain = [value.timestamp() if isinstance(value, datetime) else value for value in values]
    return hashlib.sha256(repr([str(value) for value in plain]).encode()).hexdigest()[:16]
