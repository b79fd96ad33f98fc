"""Marks for a place in a lesson's original: <!-- page 3 -->, <!-- time 1:05 -->."""

import re
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

_MARK = re.compile(
    r"<!-- *(?:(?P<unit>page|slide) +(?P<number>[0-9]{1,6})"
    r"|time +(?P<clock>[0-9]{1,3}(?::[0-5][0-9]){1,2})) *-->"
)


class Unit(StrEnum):
    PAGE = "page"
    SLIDE = "slide"
    SECOND = "second"


@dataclass(frozen=True)
class Location:
    unit: Unit
    number: int

    @classmethod
    def from_mark(cls, comment: str) -> "Location | None":
        if not (found := _MARK.fullmatch(comment.strip())):
            return None
        if found["unit"]:
            return cls(Unit(found["unit"]), int(found["number"]))
        parts = reversed(found["clock"].split(":"))
        return cls(Unit.SECOND, sum(int(part) * 60**power for power, part in enumerate(parts)))

    @classmethod
    def load(cls, stored: str) -> "Location | None":
        unit, _space, number = stored.partition(" ")
        return cls(Unit(unit), int(number)) if stored else None

    def __str__(self) -> str:
        """The form that the index and stored citations keep."""
        return f"{self.unit} {self.number}"

    @property
    def mark(self) -> str:
        is_time = self.unit is Unit.SECOND
        return f"<!-- time {format_clock(self.number)} -->" if is_time else f"<!-- {self} -->"

    @property
    def label(self) -> str:
        match self.unit:
            case Unit.PAGE:
                return _("page %(number)d") % {"number": self.number}
            case Unit.SLIDE:
                return _("slide %(number)d") % {"number": self.number}
        return _("minute %(time)s") % {"time": format_clock(self.number)}


def format_clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
