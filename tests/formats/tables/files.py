"""Tables and calendars, written on the spot."""

import io
from datetime import date
from zoneinfo import ZoneInfo

from openpyxl import Workbook

from formats.tables.schedule import read_schedule

JAKARTA = ZoneInfo("Asia/Jakarta")
HEADER = "judul,mentor,tanggal,mulai,selesai,kuota"


def table(*rows, header=HEADER):
    return "\n".join([header, *rows, ""]).encode()


def workbook(*rows, merged=()):
    book, content = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(content)
    return content.getvalue()


def calendar(*events, head=""):
    """Each event is its lines, with `|` between them."""
    parts = ["BEGIN:VCALENDAR", "VERSION:2.0", *filter(None, [head])]
    parts += [f"BEGIN:VEVENT|{each}|END:VEVENT" for each in events]
    return "|".join([*parts, "END:VCALENDAR", ""]).replace("|", "\r\n").encode()


def events(content, language="id", zone=JAKARTA, today=date(2027, 1, 1)):
    return read_schedule(content, language, zone, today).events


def span(event, zone=JAKARTA):
    start, end = event.starts_at.astimezone(zone), event.ends_at.astimezone(zone)
    return f"{start:%F %H:%M}-{end:%H:%M}"


def spans(content, **options):
    return [span(each, options.get("zone", JAKARTA)) for each in events(content, **options)]
