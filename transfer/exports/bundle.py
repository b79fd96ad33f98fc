"""The files of an export. The packages above this one register how theirs are written."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import yaml
from django.utils.translation import gettext as _

from courses.models import Cohort, Course
from formats.base.decode import MAX_FILE_BYTES


@dataclass(frozen=True)
class StoredFile:
    """A picture or an attachment, which stays in the storage until it is written."""

    path: str


@dataclass(frozen=True)
class ExportBundle:
    course: Course
    # Whose schedule is written.
    cohort: Cohort
    # By their paths in the folder.
    files: dict[str, bytes | StoredFile] = field(default_factory=dict)
    # What the folder doesn't carry of this course.
    notes: list[str] = field(default_factory=list)

    def add(self, name: str, content: bytes | StoredFile) -> None:
        if any(part[:1] in ("", ".") for part in name.split("/")):
            self.leave_out(name, _("An import would take it for a hidden file."))
        elif self.files.setdefault(name, content) != content:
            self.leave_out(name, _("Another file has this name."))
        elif isinstance(content, bytes) and len(content) > MAX_FILE_BYTES:
            self.warn(name, _("The file is larger than 2 MB."))

    def leave_out(self, name: str, cause: object) -> None:
        self.notes.append(_("%(name)s is left out. %(cause)s") % {"name": name, "cause": cause})

    def warn(self, name: str, cause: object) -> None:
        note = _("%(name)s is written, but must be mended before it can be imported. %(cause)s")
        self.notes.append(note % {"name": name, "cause": cause})

    def note_newer_draft(self, name: str) -> None:
        note = _("%(name)s has the published text, without the newer draft.")
        self.notes.append(note % {"name": name})


WRITERS: list[Callable[[ExportBundle], None]] = []


def register_writer(write: Callable[[ExportBundle], None]) -> None:
    WRITERS.append(write)


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = '"' if "\xa0" in text else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def settings_yaml(values: Mapping[str, object]) -> str:
    """Dump settings as YAML, without those that are empty."""
    stated = {name: value for name, value in values.items() if value}
    text = yaml.dump(stated, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1 << 30)
    # The reader takes a bare no-break space for a word processor's doing.
    return text.replace("\xa0", "\\_")


def with_front_matter(values: Mapping[str, object], body: str) -> bytes:
    return f"---\n{settings_yaml(values)}---\n\n{body}".encode()
