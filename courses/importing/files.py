"""Read text and YAML as people save them."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from courses.text.clean import clean

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_SETTINGS_CHARACTERS = 50_000
MAX_SETTINGS_DEPTH = 20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE)
_SETTING = re.compile(r"\s*[\w-]+[ \t]*:")
_TRUTH = {
    **dict.fromkeys(["true", "yes", "on", "1", "ya", "benar"], True),
    **dict.fromkeys(["false", "no", "off", "0", "tidak", "salah", ""], False),
}


class ImportRefused(Exception):
    """The import stops, and changes nothing."""


class UnreadableFile(Exception):
    """One file is skipped; the rest of the course is still imported."""


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(error.strerror) from None
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableFile(_("The file is larger than 2 MB."))
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise UnreadableFile(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return clean(str(match))


@dataclass(frozen=True)
class Settings:
    """A YAML mapping whose errors name the file and the setting."""

    file: str
    values: dict[str, Any]

    @classmethod
    def parse(cls, file: str, text: str, first_line: int = 1) -> "Settings":
        if len(text) > MAX_SETTINGS_CHARACTERS or _too_deep(text):
            raise ImportRefused(
                _("%(file)s: the settings are too long or too deep.") % {"file": file}
            )
        try:
            # Every value stays text, so that `title: 1.10` and `title: No` mean what they say.
            values = yaml.load(text, Loader=yaml.BaseLoader) or {}
        except yaml.MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            details = {"file": file, "line": first_line + (mark.line if mark else 0)}
            raise ImportRefused(
                _(
                    "%(file)s, line %(line)d: broken YAML (%(cause)s). "
                    "Put a value in quotation marks if it holds a colon or starts with a bracket."
                )
                % {**details, "cause": error.problem}
            ) from None
        if not isinstance(values, dict):
            raise ImportRefused(_("%(file)s: expected lines like “title: …”.") % {"file": file})
        return cls(file, {name.strip().lower(): value for name, value in values.items()})

    def text(self, name: str, longest: int = 200) -> str:
        value = self.values.get(name, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.refuse(name, _("text of at most %(count)d characters") % {"count": longest})
        return "" if value in ("~", "null") else " ".join(clean(value).split())

    def number(self, name: str) -> float | None:
        if not (value := self.text(name)):
            return None
        if not re.fullmatch(r"-?\d{1,9}(?:[.,]\d+)?", value):
            raise self.refuse(name, _("a number"))
        return float(value.replace(",", "."))

    def flag(self, name: str) -> bool:
        if (value := _TRUTH.get(self.text(name).lower())) is None:
            raise self.refuse(name, _("true or false"))
        return value

    def moment(self, name: str, zone: ZoneInfo) -> datetime | None:
        """A date or a date and time, in the course's zone unless it names another."""
        if not (value := self.text(name)):
            return None
        day, _gap, clock = value.replace("T", " ", value[10:11] == "T").partition(" ")
        clock, _gap, named = clock.partition(" ")
        offset = {"WIB": "+07:00", "WITA": "+08:00", "WIT": "+09:00", "UTC": "Z"}
        # "9.30" is half past nine, which ISO 8601 would read as a fraction.
        clock = re.sub(r"^(\d\d?)[.:]", lambda hour: f"{hour[1]:0>2}:", clock or "00:00")
        try:
            at = time.fromisoformat(clock + offset.get(named.upper(), named))
            moment = datetime.combine(date.fromisoformat(day), at, at.tzinfo or zone)
        except ValueError:
            moment = None
        if moment is None or not 1900 < moment.year < 3000:
            raise self.refuse(name, _("a date like 2027-05-15 or 2027-05-15 14:30"))
        return moment

    def refuse(self, name: str, expected: str) -> ImportRefused:
        value = self.values.get(name)
        shown = value[:60] if isinstance(value, str) else "[…]"
        return ImportRefused(
            _("%(file)s: “%(name)s” should be %(expected)s, not “%(value)s”.")
            % {"file": self.file, "name": name, "expected": expected, "value": shown}
        )


def split_front_matter(file: str, text: str) -> tuple[Settings, str]:
    if not (opening := _OPENING.match(text)):
        return Settings(file, {}), text
    if closing := _CLOSING.search(text, opening.end()):
        source = text[opening.end() : closing.start()]
        return Settings.parse(file, source, opening[0].count("\n") + 1), text[closing.end() :]
    if _SETTING.match(text, opening.end()):
        raise ImportRefused(_("%(file)s: the front matter has no closing “---”.") % {"file": file})
    return Settings(file, {}), text  # the lesson starts with a horizontal rule


def _too_deep(text: str) -> bool:
    depth = 0
    try:
        for event in yaml.parse(text, Loader=yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_SETTINGS_DEPTH:
                return True
    except yaml.YAMLError:
        pass  # loading it reports the fault
    return False
