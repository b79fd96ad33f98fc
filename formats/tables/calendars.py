"""Read an iCalendar file as one event for each occurrence."""

import html
import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

import nh3
import recurring_ical_events
from django.utils.translation import gettext as _
from icalendar import Calendar
from icalendar.timezone import tzp

from formats.base import clocks, values
from formats.base.dates import YEARS
from formats.base.decode import decode
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.values import BadValue
from formats.tables import recurrence
from formats.tables.events import MAX_EVENTS, USUAL_LENGTH, Event, Schedule, short_digest
from formats.tables.reader import BadRows
from text.clean import clean

MAX_RULES = 500

_MOMENTS = ("DTSTART", "DTEND", "RECURRENCE-ID", "EXDATE", "RDATE")
# What the libraries raise on a damaged file.
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, IndexError, OverflowError, OSError)
_ZONE_BLOCK = re.compile(r"^BEGIN:VTIMEZONE$.*?(?:^END:VTIMEZONE$|\Z)", re.I | re.M | re.S)
_ZONE_NAME = re.compile(r"^((?:TZID|X-WR-TIMEZONE):)(.+)", re.I | re.M)
_ZONE_PARAMETER = re.compile(r'(;TZID=)("[^"\n]*"|[^:;\n]*)', re.I)
_ZONE_RULE = re.compile(r"^(?:RRULE|EXRULE)\b.*", re.I | re.M)
_YEARLY = re.compile(
    r"RRULE:(?=.*FREQ=YEARLY)(?:(?:FREQ|UNTIL|COUNT|WKST|INTERVAL|BYMONTH|BYDAY|BYMONTHDAY)=[^;]+;?)+"
)


def read_calendar(content: bytes, zone: tzinfo, today: date) -> Schedule:
    """Read a calendar. Days and times with no zone are in `zone`, unless it names its own."""
    try:
        calendar = _parse(content)
        repeating = _prepare(calendar, zone, today)
        found = recurring_ical_events.of(calendar).between(YEARS[0] - 1, YEARS[-1] + 1)
        events = _events(found, repeating, zone)
    except _DAMAGE as error:
        problem = _("The calendar can't be read (%(cause)s). Export it again.")
        raise ImportRefused(problem % {"cause": clean(str(error))[:120]}) from None
    if str(calendar.get("METHOD")).upper() == "CANCEL":
        events = [replace(event, is_cancelled=True) for event in events]
    notes = []
    if any(repeating.values()):
        notes.append(_("Events that repeat without end were read up to a year from now."))
    # A file with only some changed dates of a series says nothing about its other dates.
    whole = {_series(event) for event in calendar.walk("VEVENT") if "RECURRENCE-ID" not in event}
    return Schedule(events, notes, frozenset(whole))


def _parse(content: bytes) -> Any:
    # A line may be folded in the middle of a character.
    unfolded = content if b"\0" in content[:16] else re.sub(rb"\r?\n[ \t]", b"", content)
    text = re.sub(r"\n[ \t]", "", clean(decode(unfolded))).strip()
    rules = (rule for block in _ZONE_BLOCK.findall(text) for rule in _ZONE_RULE.findall(block))
    if not text.upper().endswith("END:VCALENDAR"):
        raise ImportRefused(_("The calendar is cut short. Export it again."))
    if not all(_YEARLY.fullmatch(rule.upper()) for rule in rules):
        raise ValueError("VTIMEZONE")
    calendar, *others = Calendar.from_ical(_rename_zones(text).encode() + b"\n", multiple=True)
    for other in others:
        calendar.subcomponents += other.subcomponents
    if not calendar.walk("VEVENT"):
        raise UnreadableFile(_("The calendar has no events."))
    return calendar


def _rename_zones(text: str) -> str:
    """Name each zone that the file defines after its definition.

    icalendar keeps the first zone that it meets under a name for as long as the process lives, and
    Outlook calls many different ones “Customized Time Zone”.
    """
    aliases = {}
    for block in _ZONE_BLOCK.findall(text):
        if (named := _ZONE_NAME.search(block)) and not clocks.is_zone_name(named[2]):
            aliases[_bare(named[2])] = f"zone{short_digest(block)}"
    for pattern in (_ZONE_NAME, _ZONE_PARAMETER):
        text = pattern.sub(lambda hit: hit[1] + aliases.get(_bare(hit[2]), hit[2]), text)
    return text


def _bare(name: str) -> str:
    return name.replace("\\", "").strip('" ')


def _prepare(calendar: Any, zone: tzinfo, today: date) -> dict[str, bool]:
    """Check and complete each event. Returns whether each repeating series is endless."""
    if zone_name := str(calendar.get("X-WR-TIMEZONE", "")):
        try:
            zone = _zone(zone_name)
        except BadValue as error:
            raise ImportRefused(str(error)) from None
        calendar["X-WR-TIMEZONE"] = getattr(zone, "key", "UTC")
    defined = [tzp.timezone(str(block["TZID"])) for block in calendar.walk("VTIMEZONE")]
    home = defined[0] if len(defined) == 1 and defined[0] and not zone_name else zone
    repeating: dict[str, bool] = {}
    faults, count, rules = [], 0, 0
    for event in calendar.walk("VEVENT"):
        try:
            _complete(event, zone)
            rrules = _values(event, "RRULE")
            if rrules or "RDATE" in event or "RECURRENCE-ID" in event:
                is_endless = any(not {"UNTIL", "COUNT"} & set(rule) for rule in rrules)
                repeating[_series(event)] = is_endless or repeating.get(_series(event), False)
            rules += len(rrules)
            count += sum(len(line.dts) for line in _values(event, "RDATE"))
            start = event["DTSTART"].dt
            count += sum(recurrence.bound_recurrence(r, start, home, today) for r in rrules) or 1
        except BadValue as error:
            faults.append(f"“{_title(event)[:60]}”: {error}")
        if count > MAX_EVENTS or rules > MAX_RULES:
            problem = _("The calendar has more than %(count)d dates or %(rules)d repeating events.")
            raise ImportRefused(problem % {"count": MAX_EVENTS, "rules": MAX_RULES})
    if faults:
        raise BadRows(faults)
    return repeating


def _complete(event: Any, zone: tzinfo) -> None:
    broken = [name for name, _cause in event.errors if name in (*_MOMENTS, "RRULE", "DURATION")]
    if broken or "DTSTART" not in event or "EXRULE" in event:
        name = "EXRULE" if "EXRULE" in event else next(iter(broken), "DTSTART")
        raise BadValue(_("Its %(name)s is missing or can't be read.") % {"name": name})
    for line in (line for name in _MOMENTS for line in _values(event, name)):
        for value in getattr(line, "dts", [line]):
            if isinstance(value.dt, datetime) and value.dt.tzinfo is None:
                named = line.params.get("TZID")
                value.dt = value.dt.replace(tzinfo=_zone(named) if named else zone)
    start = event["DTSTART"].dt
    if start.year not in YEARS:
        raise BadValue(_("The year must be from 2000 to 2099."))
    if "DTEND" in event and _moment(event["DTEND"].dt, zone) < _moment(start, zone):
        raise BadValue(_("The end must come after the start."))
    event.setdefault("UID", short_digest(_title(event), start.isoformat()))


def _zone(name: str) -> tzinfo:
    try:
        return clocks.zone(name)
    except BadValue:
        if known := tzp.timezone(name):
            return known
    raise BadValue(_("The time zone “%(name)s” is not known.") % {"name": name[:60]})


def _events(found: list[Any], repeating: dict[str, bool], zone: tzinfo) -> list[Event]:
    """Build the events. A key names the day, so a series that moves by an hour keeps its slots."""
    days = [_key(item, zone) if _series(item) in repeating else _series(item) for item in found]
    count = Counter(days)
    events = [
        _event(item, day if count[day] == 1 else f"{day} {_planned_at(item, zone):%H:%M:%S}", zone)
        for item, day in zip(found, days, strict=True)
    ]
    return sorted(events, key=lambda event: (event.starts_at, event.key))


def _key(source: Any, zone: tzinfo) -> str:
    is_timed = isinstance(source["DTSTART"].dt, datetime)
    planned = _planned_at(source, zone)
    return f"{_series(source)}/{planned.astimezone(zone) if is_timed else planned:%F}"


def _planned_at(source: Any, zone: tzinfo) -> datetime:
    return _moment(source["RECURRENCE-ID"].dt, zone)


def _event(source: Any, key: str, zone: tzinfo) -> Event:
    start, end = (_moment(source[name].dt, zone).astimezone(UTC) for name in ("DTSTART", "DTEND"))
    description, place = _description(source), " ".join(_text(source, "LOCATION").split())
    links = [place, *(_text(source, name) for name in ("X-GOOGLE-CONFERENCE", "CONFERENCE", "URL"))]
    link = next(filter(values.is_link, links), "")
    try:
        capacity = values.capacity(_labelled(description, "kuota|kapasitas|capacity") or "all")
    except BadValue as error:
        raise BadRows([f"“{_title(source)[:60]}”: {error}"]) from None
    return Event(
        key=key,
        title=_title(source),
        starts_at=start,
        ends_at=end if end > start else start + USUAL_LENGTH,
        mentor=(_labelled(description, "mentor") or _organiser(source))[:200],
        capacity=capacity,
        place="" if place == link else _shorten(place, 200),
        link=link,
        description=_shorten(description, 1750),
        is_cancelled=_text(source, "STATUS").upper() == "CANCELLED",
    )


def _moment(value: date, zone: tzinfo) -> datetime:
    return value if isinstance(value, datetime) else datetime.combine(value, time.min, zone)


def _series(source: Any) -> str:
    return short_digest(str(source["UID"]))


def _title(source: Any) -> str:
    return _shorten(" ".join(_text(source, "SUMMARY").split()), 200) or _("Untitled")


def _description(source: Any) -> str:
    """An event's description as plain text. Google writes it as HTML."""
    text = _text(source, "DESCRIPTION")
    if re.search(r"<br ?/?>|</(?:a|b|i|u|p|li|span|div)>", text):
        lines = re.sub(r"<br ?/?>|</(?:p|li|div)>", "\n", text)
        return clean(html.unescape(nh3.clean(lines, tags=set()))).strip()
    return text


def _labelled(description: str, label: str) -> str:
    """The value of a description's line like “Mentor: …”, for which a calendar has no field."""
    match = re.search(rf"^(?:{label}) ?:(.+)", description, re.IGNORECASE | re.MULTILINE)
    return match[1].strip() if match else ""


def _organiser(source: Any) -> str:
    for organiser in _values(source, "ORGANIZER"):
        address = re.sub("(?i)^mailto:", "", str(organiser))
        # A shared Google calendar names itself as the organiser.
        if "@" in address and not address.endswith("calendar.google.com"):
            return f"{organiser.params.get('CN', '')} <{address}>".strip()
    return ""


def _text(source: Any, name: str) -> str:
    return next((str(value).strip() for value in _values(source, name)), "")


def _values(source: Any, name: str) -> list[Any]:
    value = source.get(name, [])
    return value if isinstance(value, list) else [value]


def _shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
