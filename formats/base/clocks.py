"""Times of day, zones and durations as people write them."""

import re
from dataclasses import dataclass
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from formats.base.values import BadValue, plain

_INDONESIAN = {"wib": "Asia/Jakarta", "wita": "Asia/Makassar", "wit": "Asia/Jayapura"}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?")
_ZONE_AT_END = re.compile(
    r" ?\(?(wib|wita|wit|z|(?:utc|gmt)(?: ?[+-][\d:]+)?|\+[\d:]+|(?<=:\d\d:\d\d)-\d\d:?[03]0)\)?$"
)
# 14.30 in a column that is formatted for scientific numbers.
_SCIENTIFIC = re.compile(r"\d\.\d{1,4}e\+0[01]")
_TO = re.compile(r" ?(?:[-–—~]|s/d|s\.d\.?|sd|sampai(?: dengan)?|hingga|to|until) ?")
_CLOCK = re.compile(
    r"(?:(?:pukul|pkl\.?|jam|at) ?)?(?P<hour>\d\d?)"
    r"(?:(?P<mark> ?[:.,] ?|(?=\d\d))(?P<minute>\d\d?)(?:[:.][0-5]\d(?:\.\d+)?)?)?"
    r" ?(?P<half>[ap]\.? ?m\.?|pagi|siang|sore|petang|malam)?"
)
_DURATION = re.compile(
    r"(?:(?P<hours>\d\d?(?:[.,](?:5|25|75))?) ?(?:jam|j|hours?|hrs?|h) ?)?"
    r"(?:(?P<minutes>\d{1,4}) ?(?:menit|mnt|minutes?|mins?|m|'))?"
    r"|(?P<bare>[1-9]\d\d?)|(?P<h>\d\d?):(?P<m>[0-5]\d)(?::00)?"
)


@dataclass(frozen=True)
class Clock:
    # 24.00 is a whole day.
    since_midnight: timedelta
    zone: tzinfo | None = None


def clocks(text: str) -> list[Clock]:
    """Parse one time, or the two ends of a range such as “14.30-16.00 WITA”."""
    if _SCIENTIFIC.fullmatch(text := plain(text)):
        text = f"{float(text):g}"
    text, shared = _take_zone(text)
    parts = [_take_zone(part) for part in _TO.split(text, 1)]
    if len(parts) == 2 and parts[1][0] in ("selesai", "end"):
        parts.pop()
    times = [_since_midnight(part) for part, _zone in parts]
    if len(parts) == 2 and parts[1][0][-1] > "9" >= parts[0][0][-1]:
        # In “2:00-3:30 PM” the start is after noon too.
        later = times[0] + timedelta(hours=12)
        times[0] = later if later < times[1] else times[0]
    return [Clock(time, tz or shared) for time, (_text, tz) in zip(times, parts, strict=True)]


def zone(text: str) -> tzinfo:
    text = plain(text)
    if text in ("z", "utc", "gmt"):
        return UTC
    if offset := _OFFSET.fullmatch(text):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-size if offset[1] == "-" else size)
    if name := _INDONESIAN.get(text) or _zone_names().get(text):
        return ZoneInfo(name)
    raise BadValue(_("Write a time zone like WIB, WITA, WIT or Asia/Jakarta."))


def is_zone_name(text: str) -> bool:
    return plain(text) in _zone_names()


def zone_named_in(text: str) -> tzinfo | None:
    """The zone that a heading like “Mulai (WITA)” names. None unless it names exactly one."""
    names = set(
        re.findall(r"(?<![a-z])(?:wib|wita|wit|(?:utc|gmt)(?: ?[+-]\d\d?)?)\b", plain(text))
    )
    try:
        return zone(names.pop()) if len(names) == 1 else None
    except BadValue:
        return None


def duration(text: str) -> timedelta:
    if match := _DURATION.fullmatch(plain(text)):
        hours = float((match["hours"] or match["h"] or "0").replace(",", "."))
        minutes = int(match["minutes"] or match["bare"] or match["m"] or 0)
        if hours or minutes:
            return timedelta(hours=hours, minutes=minutes)
    raise BadValue(_("Write a length with its unit, like 90 minutes or 2 hours."))


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if "/" in name}


def _take_zone(text: str) -> tuple[str, tzinfo | None]:
    if match := _ZONE_AT_END.search(text[:100]):
        return text[: match.start()] + text[100:], zone(match[1])
    return text, None


def _since_midnight(text: str) -> timedelta:
    if re.fullmatch(r"0[.,]\d{3,20}", text):  # a spreadsheet's fraction of a day
        return timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))
    if not (match := _CLOCK.fullmatch(text)):
        raise BadValue(_("Write a time like 14:30 or 2:30 PM."))
    # A spreadsheet shortens 14.30 to 14.3. But 14.5 may be half past, and 0.25 a quarter of a day.
    if re.fullmatch(r"\d+[.,]5|0[.,](?!00)\d+|\d+:\d", text):
        raise BadValue(_("This can be read in two ways. Write it like 14:30."))
    hour = _hour(int(match["hour"]), match["half"] or "")
    minute = int((match["minute"] or "").ljust(2, "0"))
    if minute > 59 or (hour, minute) > (24, 0):
        raise BadValue(_("There is no such time."))
    return timedelta(hours=hour, minutes=minute)


def _hour(hour: int, half: str) -> int:
    half = re.sub("[. ]", "", half)
    if half in ("am", "pagi"):
        if hour > 12:
            raise BadValue(_("There is no such time."))
        return hour % 12
    if not half or hour > 12 or (half == "siang" and hour >= 10):
        return hour
    if half == "malam" and (hour == 12 or hour < 5):
        return 24 if hour == 12 else hour
    return hour % 12 + 12
