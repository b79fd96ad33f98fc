"""Slots as iCalendar events, which replace their earlier versions in a calendar."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from email.utils import parseaddr
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone

from courses.mail import site_url
from courses.models import Booking, Slot

if TYPE_CHECKING:
    from icalendar import Event


@dataclass(frozen=True)
class IcsEntry:
    """A slot in the calendar of someone who may attend it, or who no longer will."""

    slot: Slot
    booking: Booking | None = None
    is_off: bool = False


def build_ics(entries: Sequence[IcsEntry]) -> str:
    from icalendar import Calendar  # slow to load

    calendar = Calendar()
    calendar.add("prodid", "-//Pandu//Schedule//EN")
    calendar.add("version", "2.0")
    # A CANCEL may name only one event (RFC 5546). Several go by their status alone.
    calendar.add("method", "CANCEL" if len(entries) == 1 and entries[0].is_off else "PUBLISH")
    for entry in entries:
        calendar.add_component(_event(entry))
    return str(calendar.to_ical().decode())


def _event(entry: IcsEntry) -> "Event":
    from icalendar import Event

    slot = entry.slot
    details = [slot.cohort.course.title, *([] if entry.is_off else [slot.link, slot.description])]
    event = Event()
    event.add("uid", str(slot.uid))
    event.add("sequence", slot.sequence + (entry.booking.sequence if entry.booking else 0))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", slot.starts_at.astimezone(UTC))
    event.add("dtend", slot.ends_at.astimezone(UTC))
    event.add("status", "CANCELLED" if entry.is_off else "CONFIRMED")
    event.add("organizer", f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}")
    event.add("summary", slot.title)
    event.add("description", "\n\n".join(filter(None, details)))
    event.add("url", site_url(slot.get_absolute_url()))
    if not entry.is_off and (location := slot.place or slot.link):
        event.add("location", location)
    return event
