"""Read settings: the YAML of a course folder, and the forms of value that GIFT shares with it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Any
from zoneinfo import ZoneInfo

import yaml
from django.utils.translation import gettext as _

from formats.base import dates
from formats.base.errors import ImportRefused
from formats.base.values import BadValue
from text.clean import clean

MAX_SETTINGS_CHARACTERS = 50_000
MAX_SETTINGS_DEPTH = 20

_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$\n?", re.MULTILINE)
_SETTING = re.compile(r"\s*[\w-]+[ \t]*:")
TRUTH = {
    **dict.fromkeys(["true", "yes", "on", "1", "ya", "benar"], True),
    **dict.fromkeys(["false", "no", "off", "0", "tidak", "salah"], False),
}
_DAY = re.compile(r"(?:day|hari(?: ke-?)?) ?(\d{1,9})(?: (?:and|dan) (.+))?", re.IGNORECASE)
_YEARS = range(1901, 3000)
# A setting on one line, whose value is in no quotation marks and is no list.
_PLAIN_LINE = re.compile(
    r"""^(\w[\w -]{0,60}):[ \t]++((?:[^\s"'[{|>&*!]|\[[^]\n]*+\] ++[^\s#]).*+)"""
    r"(?!\n[ \t]+[^\s#])",
    re.MULTILINE,
)
_PROSE = re.compile("title|judul|description|deskripsi|notes|catatan", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\S)#.*")
_COMMENT_IN_PROSE = re.compile(r"(?<!\S)#(?:\s++\D.*|\s*$)")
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
        values = _load(file, text.replace("\xa0", " "), first_line) or {}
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


def _quote_prose(line: re.Match[str]) -> str:
    """Quote a value that YAML would cut or refuse, like `Tips #1` or `Bab 1: Pengantar`."""
    name, value = line.groups()
    value = (_COMMENT_IN_PROSE if _PROSE.search(name) else _COMMENT).sub("", value).strip()
    if not re.search(r"#|:(?!\S)|\t|^[@%`[]", value):
        return line[0]
    return "{}: '{}'".format(name, value.replace("'", "''"))


def _load(file: str, text: str, first_line: int) -> Any:
    is_too_long = len(text) > MAX_SETTINGS_CHARACTERS
    text = text if is_too_long else _PLAIN_LINE.sub(_quote_prose, text)
    try:
        if is_too_long or _is_too_deep(text):
            problem = _("%(file)s: the settings are too long or too deep.")
            raise ImportRefused(problem % {"file": file})
        return yaml.load(text, Loader=_Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        line, cause = first_line + (mark.line if mark else 0), error.problem
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # as for the escape "\\U99999999"
        line, cause = first_line, str(error).partition("\n")[0]
    problem = _(
        "%(file)s, line %(line)d: broken YAML (%(cause)s). "
        "Put a value in quotation marks if it holds a colon or starts with a bracket."
    )
    raise ImportRefused(problem % {"file": file, "line": line, "cause": cause})


class _Loader(yaml.BaseLoader):
    """A loader that keeps values as text, so `title: 1.10` and `title: No` stay as written."""

    _is_in_plain_value = False

    def scan_plain(self) -> Any:
        self._is_in_plain_value = True
        token = super().scan_plain()
        self._is_in_plain_value = False
        return token

    def peek(self, index: int = 0) -> str:
        """Hide a "?" in a plain value, where PyYAML would wrongly end `[Kapan?, Di mana?]`."""
        character: str = super().peek(index)
        return "a" if character == "?" and self._is_in_plain_value else character

    def construct_scalar(self, node: Any) -> Any:
        value = super().construct_scalar(node)
        return "" if value in ("~", "null") and not node.style else value

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        values = super().construct_mapping(node, deep)
        seen: dict[str, object] = {}
        for key, value in node.value:
            # YAML lets the last one win, and a stray `draft: false` would publish a draft.
            if seen.setdefault(key.value.strip().lower(), value.value) != value.value:
                problem = _("“%(name)s” is set twice") % {"name": key.value[:60]}
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return values


def _is_too_deep(text: str) -> bool:
    depth = 0
    for event in yaml.parse(text, Loader=_Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_SETTINGS_DEPTH:
            return True
    return False
