"""Slots at times that are easy to read, and what a browser sends from a form."""

from datetime import datetime, time, timedelta
from html.parser import HTMLParser
from zoneinfo import ZoneInfo

from django.utils import timezone
from icalendar import Calendar

from courses.mentoring.slots import save_slot
from courses.models import Slot

WIB = ZoneInfo("Asia/Jakarta")
# A Saturday.
START = datetime(2077, 5, 15, 14, 30, tzinfo=WIB)
HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
LINK = "https://meet.example.com/abc?pwd=1&room=2"


def in_days(days, hour=19):
    return datetime.combine(timezone.localdate() + timedelta(days), time(hour), WIB)


def make_slot(cohort, mentor, start=START, **fields):
    fields = {"title": "Tanya & jawab", "capacity": 1, "link": LINK, **fields}
    slot = Slot(cohort=cohort, mentor=mentor, starts_at=start, ends_at=start + HOUR, **fields)
    save_slot(slot)
    return slot


def pass_time(slot, left):
    """As if the clock had run on until this long before the start."""
    start = timezone.now() + left
    Slot.objects.filter(pk=slot.pk).update(starts_at=start, ends_at=start + HOUR)
    slot.refresh_from_db()


def events_in(message):
    """The events of a mail's calendar, whose content type must carry its method."""
    part = next(message.iter_attachments())
    calendar = Calendar.from_ical(part.get_content())
    assert part.get_content_type() == "text/calendar"
    assert (part.get_param("method"), part.get_param("charset")) == (calendar["method"], "utf-8")
    return calendar.events


def by_reader(inbox):
    messages = inbox.take()
    readers = {each["To"].partition("@")[0]: each for each in messages}
    assert len(readers) == len(messages)
    return readers


class Filled(HTMLParser):
    """The values of a page's form fields, as a browser would send them untouched."""

    def __init__(self, response):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(response.text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self.open = (tag, attrs["name"])
        elif tag == "option" and "selected" in attrs:
            self.values[self.open[1]] = attrs["value"]
        elif tag == "input" and attrs["type"] != "checkbox":
            self.values[attrs["name"]] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.values[attrs["name"]] = "on"

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]], self.open = data.strip(), None


def submit(client, address, **changes):
    return client.post(address, Filled(client.get(address)).values | changes)
