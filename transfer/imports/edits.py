"""Tell what was edited in the admin from what changed in the folder.

A row's `imported` has a fingerprint of each value that the last import set. A value that no
longer matches its fingerprint was edited since. It also names the row's origin: a package, an
upload, or none for the course's own folder.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

from django.utils.translation import gettext as _

from courses.models import Lesson
from formats.base.errors import KeptNote

ORIGIN = "origin"
# The origin of what an editor added through the admin, other than by a package.
UPLOAD = "upload"


class Row(Protocol):
    pk: Any
    imported: Any


@dataclass(frozen=True)
class EditMerger:
    """Keeps edits, unless told to overwrite them, and adds a note on each that it keeps."""

    overwrite: bool
    notes: list[str]
    # How to overwrite, where that isn't done with the command's flag.
    advice: str = ""
    # Given to each new row.
    origin: str = ""
    # Give it to the stored rows that are imported again, too.
    takes_over: bool = False
    # Remove what is missing, whichever import made it.
    replaces: bool = False
    # What the folder keeps shut is shut here, whatever was edited.
    binds_access: bool = False

    @property
    def how_to_overwrite(self) -> str:
        return self.advice or _("Use --overwrite to replace it.")

    def merge(self, row: Row, label: str, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            if self._allow(row, label, name, _fingerprint(getattr(row, name)), _fingerprint(value)):
                setattr(row, name, value)

    def merge_together(self, row: Row, label: str, name: str, values: Mapping[str, Any]) -> None:
        """Merge fields that make sense only as a whole, such as a start and an end."""
        present = _fingerprint(*(getattr(row, field) for field in values))
        if self._allow(row, label, name, present, _fingerprint(*values.values())):
            for field, value in values.items():
                setattr(row, field, value)

    def allow_text(self, lesson: Lesson, title: str, body: str, is_published: bool) -> bool:
        """Whether a lesson's title, text and published state may be replaced, all together."""
        present = _fingerprint(lesson.title, lesson.body, lesson.published is not None)
        wanted = _fingerprint(title, body, is_published)
        return self._allow(lesson, lesson.key, "text", present, wanted)

    def allow_list(
        self, row: Row, label: str, name: str, present: list[str], wanted: list[str]
    ) -> bool:
        """Whether a relation may be replaced. It starts empty, and is set once its row is saved."""
        row.imported.setdefault(name, _fingerprint())
        return self._allow(row, label, name, _fingerprint(*present), _fingerprint(*wanted))

    def may_remove(self, row: Row) -> bool:
        """Whether an imported row is gone if this import lacks it."""
        return self.replaces or origin_of(row) == self.origin

    def note_kept(self, label: str, part: str) -> None:
        note = _("%(name)s: kept “%(part)s” as edited in the admin.")
        note %= {"name": label, "part": part}
        self.notes.append(KeptNote(f"{note} {self.how_to_overwrite}"))

    def _allow(self, row: Row, label: str, name: str, present: str, wanted: str) -> bool:
        uploaded = f"{UPLOAD}:{name}"
        known = [wanted, row.imported.get(name)]
        known += [row.imported.get(uploaded)] * (self.origin == UPLOAD or self.replaces)
        if row.pk is None or self.overwrite or present in known:
            if row.pk is None or self.takes_over:
                row.imported.pop(ORIGIN, None)
                row.imported |= {ORIGIN: self.origin} if self.origin else {}
            # To the folder or package that made a row, an upload over it is an edit.
            is_edit = self.origin == UPLOAD and origin_of(row) != UPLOAD
            row.imported.pop(uploaded, None)
            row.imported[uploaded if is_edit else name] = wanted
            return True
        self.note_kept(label, name.removesuffix("_id").removesuffix("_at").removeprefix("is_"))
        return False


def mark_imported(row: Row, names: Iterable[str]) -> None:
    """Let a later import replace these fields' present values."""
    row.imported |= {name: _fingerprint(getattr(row, name)) for name in names}


def mark_defaults(row: Any, names: Iterable[str]) -> None:
    """Let an import replace the defaults of these fields, if no import has set them yet."""
    defaults = {name: _fingerprint(row._meta.get_field(name).default) for name in names}
    row.imported = defaults | row.imported


def is_as_imported(row: Row, name: str, value: object) -> bool:
    """Whether the last import set this field to this value."""
    return bool(row.imported.get(name) == _fingerprint(value))


def origin_of(row: Row) -> str:
    return str(row.imported.get(ORIGIN, ""))


def was_imported(lesson: Lesson) -> bool:
    return "text" in lesson.imported or f"{UPLOAD}:text" in lesson.imported


def _fingerprint(*values: object) -> str:
    plain = [value.timestamp() if isinstance(value, datetime) else value for value in values]
    return hashlib.sha256(repr([str(value) for value in plain]).encode()).hexdigest()[:16]
