"""Moments as people read them: in their language and zone, with the zone named."""

from datetime import date, datetime, tzinfo

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def when(moment: datetime, zone: tzinfo | None = None) -> str:
    """Format a moment like "Sabtu, 15 Mei 2027, 14.30 WIB", by default in the viewer's zone."""
    local = timezone.localtime(moment, zone)
    return f"{day(local, zone)}, {_clock(local)} {zone_name(local)}"


def span(start: datetime, end: datetime, zone: tzinfo | None = None) -> str:
    """Format a range of times, giving the day only once if both ends share it."""
    start, end = timezone.localtime(start, zone), timezone.localtime(end, zone)
    if (start.date(), start.tzname()) != (end.date(), end.tzname()):
        return f"{when(start, zone)} – {when(end, zone)}"
    return f"{day(start, zone)}, {_clock(start)}–{_clock(end)} {zone_name(start)}"


def day(moment: datetime, zone: tzinfo | None = None) -> str:
    return format_date(timezone.localtime(moment, zone), "l, j F Y")


def _clock(local: datetime) -> str:
    return format_date(local, pgettext("time of day, in Django's date format", "H:i"))


def zone_name(local: datetime) -> str:
    name = local.tzname() or "UTC"
    return name if name[0].isalpha() else f"UTC{name}"


def validate_year(value: date) -> None:
    """Refuse a mistyped year. Near year 1 or 9999, a date can't be shown in every zone."""
    if not 2000 <= value.year < 2100:
        raise ValidationError(_("The year must be between 2000 and 2099."))
