"""Read settings: the YAML of a course folder, and the forms of value that GIFT shares with it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from formats.base import dates
from formats.base.errors import ImportRefused
from formats.base.values import BadValue
from formats.base.yaml_reader import load_yaml
from text.clean import clean

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE)
_SETTING = re.compile(r"\s*[\w-]+[ \t]*:")
TRUTH = {
    **dict.fromkeys(["true", "yes", "on", "1", "ya", "benar"], True),
    **dict.fromkeys(["false", "no", "off", "0", "tidak", "salah"], False),
}
_DAY = re.compile(r"(?:day|hari(?: ke-?)?) ?(\d{1,9})(?: (?:and|dan) (.+))?", re.IGNORECASE)
_YEARS = range(1901, 3000)
# Other names for settings. Case, spaces, hyphens and underscores never count.
_ALIASES = {
    "attachments": "lampiran",
    "certificate": "certificates, sertifikat",
    "description": "deskripsi",
    "draft": "draf, hidden, tersembunyi",
    "language": "bahasa, lang",
    "lessons": "pelajaran",
    "module": "modul",
    "order": "urutan",
    "questions": "question, sample questions, pertanyaan, contoh pertanyaan",
    "quizzes": "kuis",
    "release": "rilis, tanggal rilis, release date, release at, publish date, opens, buka",
    "requires": "prasyarat, prerequisites",
    "timezone": "zona waktu",
    "title": "judul",
    "tool": "alat",
}
# Ignoring a misspelling of these would show students what they should not see yet.
_GUARDS = ("draft", "release", "requires")


@dataclass(frozen=True)
class Settings:
    """A YAML mapping whose errors name the file and the setting."""

    file: str
    values: dict[str, Any]
    # After `resolve`: the names that mean nothing here, each with the one it may misspell, or "".
    unknown: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, file: str, text: str, first_line: int = 1) -> "Settings":
        values = load_yaml(file, text.replace("\xa0", " "), first_line) or {}
        if not isinstance(values, dict):
            raise ImportRefused(_("%(file)s: expected lines like “title: …”.") % {"file": file})
        return cls(file, {name.strip().lower(): value for name, value in values.items()})

    def text(self, name: str, longest: int = 200) -> str:
        return " ".join(self.lines(name, longest).split())

    def lines(self, name: str, longest: int) -> str:
        value = self.values.get(name, "")
        if not isinstance(value, str) or len(value) > longest:
            raise self.refuse(name, _("text of at most %(count)d characters") % {"count": longest})
        return clean(value).strip()

    def number(self, name: str) -> float | None:
        if not (value := self.text(name)):
            return None
        if not re.fullmatch(r"-?\d{1,9}(?:[.,]\d+)?", value):
            raise self.refuse(name, _("a number"))
        return float(value.replace(",", "."))

    def flag(self, name: str) -> bool:
        if (value := TRUTH.get(self.text(name).lower() or "false")) is None:
            raise self.refuse(name, _("true or false"))
        return value

    def names(self, name: str) -> list[str]:
        """Read a list of names: a YAML list, or one line with commas."""
        value = self.values.get(name, [])
        items = self.text(name, 2000).split(",") if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.refuse(name, _("a list of names"))
        return [clean(item).strip() for item in items if item.strip()]

    def day(self, name: str, last: int) -> int | None:
        """The 8 of “day 8”, “hari 8” or “day 8 and 2027-05-15”. None for another form."""
        day = split_cohort_day(self.text(name))[0]
        if day is not None and not 1 <= day <= last:
            raise self.refuse(name, _("a day from 1 to %(last)d") % {"last": last})
        return day

    def moment(
        self, name: str, zone: ZoneInfo, without_time: timedelta = timedelta(0)
    ) -> datetime | None:
        """A date or a date and time, in the course's zone unless it names another."""
        if not (value := split_cohort_day(self.text(name))[1]):
            return None
        order = dates.infer_date_order([value], "en")  # whichever of the two fits
        try:
            if dates.reading_notes([value], order):
                raise BadValue(_("This can be read in two ways. Write it like 15 May 2027."))
            return dates.read_moment(value, order, zone, without_time, _YEARS)
        except BadValue as error:
            expected = _("a date like 2027-05-15 or 2027-05-15 14:30, or “day 8”")
            raise ImportRefused(f"{self.refuse(name, expected)} {error}") from None

    def resolve(self, known: Sequence[str], aliases: Mapping[str, str] | None = None) -> "Settings":
        """Give the settings their `known` names, and set the others aside in `unknown`."""
        names = {_bare(form): name for name in known for form in _forms(name, aliases or {})}
        values, unknown, notes = dict[str, Any](), dict[str, str](), list[str]()
        for written, value in self.values.items():
            shown = clean(written[:60])
            if not (name := names.get(_bare(shown))):
                name = _nearest(_bare(shown), names)
                if name not in _GUARDS:
                    unknown[shown] = name
                    continue
                notes.append(f"{self.file}: {read_as_note(shown, name)}")
            if name in values and (not isinstance(value, str) or values[name] != value):
                twice = _("“%(name)s” is set twice") % {"name": name}
                raise ImportRefused(f"{self.file}: {twice}.")
            values[name] = value
        return Settings(self.file, values, unknown, notes)

    def refuse(self, name: str, expected: str) -> ImportRefused:
        value = self.values.get(name)
        shown = value[:60] if isinstance(value, str) else "[…]"
        return ImportRefused(
            _("%(file)s: “%(name)s” should be %(expected)s, not “%(value)s”.")
            % {"file": self.file, "name": name, "expected": expected, "value": clean(shown)}
        )


def settings_notes(files: Iterable[Settings]) -> Iterator[str]:
    """Report the misspelt and unknown names of resolved settings. Another tool's are named once."""
    others = defaultdict(list)
    for settings in files:
        yield from settings.notes
        for name, meant in settings.unknown.items():
            if meant and meant not in settings.values:
                note = _("%(file)s: “%(name)s” is ignored. Did you mean “%(meant)s”?")
                yield note % {"file": settings.file, "name": name, "meant": meant}
            else:
                others[name].append(settings.file)
    places = (
        f"“{name}” ({first}{f' +{len(rest)}' * bool(rest)})"
        for name, (first, *rest) in others.items()
    )
    if others:
        yield _("Unknown settings are ignored: %(names)s") % {"names": ", ".join(places)}


def read_as_note(name: str, meant: str) -> str:
    return _("“%(name)s” was read as “%(meant)s”.") % {"name": name, "meant": meant}


def split_cohort_day(text: str) -> tuple[int | None, str]:
    """Split “day 8 and 2027-05-15” into the cohort's day and the date. Either may be missing."""
    match = _DAY.fullmatch(text)
    return (int(match[1]), match[2] or "") if match else (None, text)


def split_front_matter(file: str, text: str) -> tuple[Settings, str]:
    if not (opening := _OPENING.match(text)):
        return Settings(file, {}), text
    if closing := _CLOSING.search(text, opening.end()):
        source = text[opening.end() : closing.start()]
        return Settings.parse(file, source, opening[0].count("\n") + 1), text[closing.end() :]
    if _SETTING.match(text, opening.end()):
        raise ImportRefused(_("%(file)s: the front matter has no closing “---”.") % {"file": file})
    return Settings(file, {}), text  # the lesson starts with a horizontal rule


def _forms(name: str, aliases: Mapping[str, str]) -> list[str]:
    return [name, *filter(None, (aliases.get(name) or _ALIASES.get(name, "")).split(", "))]


def _bare(name: str) -> str:
    return re.sub("[ _-]", "", name)


def _nearest(name: str, names: Mapping[str, str]) -> str:
    stem = re.sub(r"(?:date|day|at)$", "", name)
    alike = get_close_matches(name, names, 1, 0.8) or get_close_matches(stem, names, 1, 0.8)
    return names[alike[0]] if alike else ""
