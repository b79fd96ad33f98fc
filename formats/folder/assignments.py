"""The settings of an assignment, as the front matter of a `*.assignment.md` states them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from content.limits import LAST_DAY, LONGEST_MENTOR_NOTES, MAX_WEIGHT
from content.rubrics import (
    LONGEST_RUBRIC_TEXT,
    MAX_CRITERIA,
    Criterion,
    Level,
    Rubric,
    parse_points,
)
from formats.base.errors import ImportRefused
from formats.base.settings import Settings

ENDING = ".assignment"
# Each with its other names.
SETTINGS = {
    "key": "",
    "due": "due date, due at, deadline, tenggat, batas waktu",
    "cutoff": "cutoff date, cutoff at, closes, tutup, batas akhir",
    "pass_mark": "nilai lulus, batas lulus, kkm",
    "must_pass": "required, wajib lulus, wajib",
    "weight": "bobot",
    "mentor_notes": "catatan mentor, catatan untuk mentor",
    "rubric": "rubrik",
}
_CRITERION = {"criterion": "name, kriteria, nama", "description": "", "levels": "level, tingkat"}
# A document's reader escapes the underscore.
_NOTES_LABEL = re.compile(r"(?i)(?:mentor\\?[ _-]?notes|catatan\\?[ _-](?:untuk )?mentor):")
_END_OF_DAY = timedelta(days=1, seconds=-1)


@dataclass(frozen=True)
class AssignmentSettings:
    """What an assignment has beyond its page, by the names that its model gives."""

    due_at: datetime | None = None
    due_day: int | None = None
    cutoff_at: datetime | None = None
    cutoff_day: int | None = None
    pass_mark: int = 70
    is_required: bool = True
    weight: int = 1
    mentor_notes: str = ""
    rubric: Rubric = field(default_factory=Rubric)

    def front_matter(
        self, key: str, write_date: Callable[[datetime | None, int | None], str]
    ) -> dict[str, Any]:
        """The settings to write in `file_name(key)`. Only what is empty may be left out."""
        return {
            "key": "" if has_ending(key) else key,
            "due": write_date(self.due_at, self.due_day),
            "cutoff": write_date(self.cutoff_at, self.cutoff_day),
            "pass_mark": self.pass_mark or "0",
            "must_pass": self.is_required or "false",
            "weight": self.weight or "0",
            "mentor_notes": self.mentor_notes,
            "rubric": [_written(criterion) for criterion in self.rubric.criteria],
        }


def has_ending(key: str) -> bool:
    return key.lower().endswith(ENDING)


def without_ending(key: str) -> str:
    return key[: -len(ENDING)] if has_ending(key) else key


def file_name(key: str) -> str:
    return f"{key}.md" if has_ending(key) else f"{key}{ENDING}.md"


def stated_key(settings: Settings, key: str) -> str:
    """The file's own key, or the shorter one of an assignment that began as something else."""
    short = without_ending(key)
    return short if settings.lines("key", len(key) + 200) == short else key


def refuse_stray_notes(file: str, body: str) -> None:
    """Refuse a file that is named as an assignment, if its front matter was taken for its text."""
    if ENDING in file.lower() and _NOTES_LABEL.search(body):
        problem = _(
            "%(file)s: students would see its notes for mentors. An assignment’s name ends in "
            "“.assignment.md”, and its settings stand at its very top, between two lines of “---”."
        )
        raise ImportRefused(problem % {"file": file})


def read_assignment(settings: Settings, zone: ZoneInfo) -> AssignmentSettings:
    """Read resolved settings. Raises `ImportRefused`."""
    found = AssignmentSettings(
        due_at=settings.moment("due", zone, _END_OF_DAY),
        due_day=settings.day("due", LAST_DAY),
        cutoff_at=settings.moment("cutoff", zone, _END_OF_DAY),
        cutoff_day=settings.day("cutoff", LAST_DAY),
        pass_mark=_integer(settings, "pass_mark", AssignmentSettings.pass_mark, 100),
        is_required=settings.flag("must_pass") or not settings.text("must_pass"),
        weight=_integer(settings, "weight", AssignmentSettings.weight, MAX_WEIGHT),
        mentor_notes=_notes(settings),
        rubric=_rubric(settings),
    )
    if closes_before_due(found):
        problem = _("The cut-off can’t be before the due date.")
        raise ImportRefused(f"{settings.file}: {problem}")
    return found


def closes_before_due(dates: Any) -> bool:
    """Whether an assignment's cut-off is before its due date, where both are of one form."""
    pairs = (dates.due_at, dates.cutoff_at), (dates.due_day, dates.cutoff_day)
    return any(due and cutoff and cutoff < due for due, cutoff in pairs)


def _integer(settings: Settings, name: str, default: int, most: int) -> int:
    if not (text := settings.text(name)):
        return default
    if not (found := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})? ?%?", text)) or int(found[1]) > most:
        raise settings.refuse(name, _("a whole number from 0 to %(most)d") % {"most": most})
    return int(found[1])


def _notes(settings: Settings) -> str:
    value = settings.values.get("mentor_notes")
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        listed = "\n".join(f"- {item[:LONGEST_MENTOR_NOTES]}" for item in value[:1000])
        settings = Settings(settings.file, {"mentor_notes": listed})
    return settings.lines("mentor_notes", LONGEST_MENTOR_NOTES)


def _rubric(settings: Settings) -> Rubric:
    rows = settings.values.get("rubric") or []
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise settings.refuse("rubric", _("a list, each with a “criterion” and its “levels”"))
    criteria = []
    for number, row in enumerate(rows[: MAX_CRITERIA + 1], 1):
        place = _("%(file)s, criterion %(n)d") % {"file": settings.file, "n": number}
        stated = Settings(place, {name.strip().lower(): value for name, value in row.items()})
        stated = stated.resolve(list(_CRITERION), _CRITERION)
        settings.unknown.update(stated.unknown)
        name, about = (stated.lines(e, LONGEST_RUBRIC_TEXT) for e in ("criterion", "description"))
        criteria.append(Criterion(" ".join(name.split()), tuple(_levels(stated)), about))
    rubric = Rubric(tuple(criteria))
    if problem := next(rubric.problems(), None):
        raise ImportRefused(f"{settings.file}: {problem}")
    return rubric


def _levels(criterion: Settings) -> Iterator[Level]:
    expected = _("points with their texts, like {0: Missing, 10: Complete}")
    value = criterion.values.get("levels")
    parts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(part, dict) for part in parts):
        raise criterion.refuse("levels", expected)
    for name, text in (pair for part in parts for pair in part.items()):
        if not isinstance(text, str) or (points := parse_points(name)) is None:
            raise Settings(criterion.file, {"levels": name}).refuse("levels", expected)
        level = Settings(criterion.file, {"levels": text})
        yield Level(points, level.lines("levels", LONGEST_RUBRIC_TEXT))


def _written(criterion: Criterion) -> dict[str, Any]:
    levels = {
        float(level.points) if level.points % 1 else int(level.points): level.description
        for level in criterion.levels
    }
    about = {"description": criterion.description} if criterion.description else {}
    return {"criterion": criterion.name, **about, "levels": levels}
