"""Read a schedule from a table or a calendar."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils.translation import gettext as _

from formats.base import clocks, dates, values
from formats.base.clocks import Clock
from formats.base.errors import ImportRefused
from formats.tables.events import MAX_EVENTS, USUAL_LENGTH, Event, Schedule, short_digest
from formats.tables.reader import Column, Row, Table, missing_columns, read_table

TITLE = Column(
    "title, judul, judul sesi, nama sesi, session title, session name, topik, topic, materi, tema, "
    "subject, kegiatan, nama kegiatan, acara, agenda, event, sesi, session, kelas, class",
    required=True,
)
MENTOR = Column(
    "mentor email, email mentor, mentor, nama mentor, mentor name, pengajar, pemateri, pembicara, "
    "narasumber, instruktur, fasilitator, guru, dosen, tutor, teacher, instructor, speaker, coach"
)
DATE = Column(
    "date, tanggal, tgl, hari tanggal, hari tgl, hari dan tanggal, start date, tanggal mulai"
)
END_DATE = Column("end date, tanggal selesai")
START = Column(
    "start, mulai, start time, jam mulai, waktu mulai, starts, starts at, begin, from, dari, "
    "waktu, jam, pukul, time"
)
END = Column(
    "end, selesai, end time, jam selesai, waktu selesai, ends, ends at, finish, until, to, sampai, "
    "hingga, berakhir, akhir, jam berakhir, waktu berakhir, jam akhir"
)
DURATION = Column("duration, durasi, lama, length, durasi menit, duration minutes")
ZONE = Column("time zone, zona waktu, zone, zona, tz")
CAPACITY = Column(
    "capacity, kuota, quota, kapasitas, kuota peserta, kuota siswa, kapasitas peserta, seats, "
    "kursi, maks peserta, max peserta, maksimal peserta, jumlah peserta, max participants, "
    "max students"
)
PLACE = Column("place, tempat, lokasi, location, ruang, ruangan, room, venue")
LINK = Column("link, tautan, url, link zoom, zoom link, link meet, meeting link, link meeting")
DESCRIPTION = Column("description, deskripsi, keterangan")
STATUS = Column("status")
COLUMNS = [
    *(TITLE, MENTOR, DATE, END_DATE, START, END, DURATION, ZONE),
    *(CAPACITY, PLACE, LINK, DESCRIPTION, STATUS),
]

_CANCELLED = ("batal", "dibatalkan", "cancelled", "canceled")
# An end before the start is the next day's only if the slot is then this short.
_LONGEST_NIGHT = timedelta(hours=6)


def read_schedule(content: bytes, language: str, zone: tzinfo, today: date) -> Schedule:
    """Read a table or a calendar as events. Times that name no zone are in `zone`."""
    if re.search(rb"(?im)^\W*BEGIN:VCALENDAR", content[:2000].replace(b"\0", b"")):
        # Imported here, because the calendar libraries take long to load.
        from formats.tables.calendars import read_calendar

        return read_calendar(content, zone, today)
    table = read_table(content, COLUMNS)
    if DATE not in table.headings and not any(dates.has_date(row[START]) for row in table.rows):
        raise missing_columns([DATE])
    if len(table.rows) > MAX_EVENTS:
        raise ImportRefused(
            _("The schedule has more than %(count)d slots.") % {"count": MAX_EVENTS}
        )
    if CAPACITY not in table.headings:
        table.notes.append(_("There is no capacity column, so every row is a live class."))
    return Schedule(table.parse(_Reader(table, language, zone).event), table.notes)


@dataclass(frozen=True)
class _When:
    day: date | None = None
    clocks: tuple[Clock, ...] = ()


class _Reader:
    def __init__(self, table: Table, language: str, zone: tzinfo) -> None:
        self.notes, self.seen = table.notes, dict[str, Event]()
        cells = [row[column] for row in table.rows for column in (DATE, END_DATE, START, END)]
        dated = [cell for cell in cells if dates.has_date(cell)]
        self.order = dates.infer_date_order(dated, language)
        self.swapped = dates.swapped_by_spreadsheet(dated)
        if self.order != dates.infer_date_order([], language):
            self.notes.append(
                _("Dates were read with the day first, because some fit only that way.")
                if self.order.day_first
                else _("Dates were read with the month first, because some fit only that way.")
            )
        self.notes += dates.reading_notes(dated, self.order)
        named = clocks.zone_named_in(" ".join(table.headings.values()))
        named = named or clocks.zone_named_in(table.title)
        if named and named != zone:
            self.notes.append(
                _("Times were read in %(zone)s, as the heading says.") % {"zone": named}
            )
        self.zone = named or zone

    def event(self, row: Row) -> Event | None:
        title, mentor = row.read(TITLE, values.line), row.read(MENTOR, values.line) or ""
        span, capacity = self._span(row), row.read(CAPACITY, values.capacity)
        place, link = "", row.read(LINK, values.link) or ""
        if not link and values.is_link(row[PLACE]):
            link = values.link(row[PLACE])
        else:
            place = row.read(PLACE, values.line) or ""
        description = row.read(DESCRIPTION, lambda text: values.paragraphs(text, 1750)) or ""
        if not title or span is None:
            return None
        key = short_digest(*map(values.plain, [title, mentor, place]), span[0].timestamp())
        is_cancelled = values.keyword(row[STATUS]) in _CANCELLED
        details = (mentor, capacity, place, link, description, is_cancelled)
        return self._if_new(row, Event(key, title, span[0], span[1], *details, row=row.number))

    def _if_new(self, row: Row, event: Event) -> Event | None:
        if (first := self.seen.setdefault(event.key, event)) is event:
            return event
        rows = {"row": row.number, "first": first.row}
        if first == event:
            self.notes.append(_("Row %(row)d repeats row %(first)d.") % rows)
        else:
            row.refuse(TITLE, _("Row %(first)d has the same slot with other details.") % rows)
        return None

    def _span(self, row: Row) -> tuple[datetime, datetime] | None:
        known = len(row.faults)
        on = row.read(DATE, self._date, needed=not dates.has_date(row[START])) or _When()
        start = row.read(START, self._time) or _When()
        end = row.read(END, self._time) or _When()
        last = row.read(END_DATE, self._date) or end
        zone = row.read(ZONE, clocks.zone) or self.zone
        times = [*(start.clocks or on.clocks), *end.clocks]
        length = row.read(DURATION, clocks.duration) if len(times) < 2 else None
        if not (start.clocks or on.clocks) and (row[START] == "" or start.day):
            row.refuse(START, _("The starting time is missing."))
        if on.day and start.day and on.day != start.day:
            row.refuse(START, _("This is not the day in the date column."))
        if len(times) > 2 and len({clock.since_midnight for clock in times[1:]}) > 1:
            row.refuse(END, _("The row has two different ending times."))
        if len(row.faults) > known or not (day := on.day or start.day):
            return None
        zone = next((clock.zone for clock in times if clock.zone), zone)
        starts_at = _moment(day, times[0], zone)
        if len(times) == 1:
            if length is None:
                note = _("Row %(row)d has no end, so it lasts an hour.")
                self.notes.append(note % {"row": row.number})
            return starts_at, starts_at + (length or USUAL_LENGTH)
        ends_at = _moment(last.day or day, times[1], zone)
        is_overnight = ends_at < starts_at and ends_at + timedelta(1) - starts_at <= _LONGEST_NIGHT
        if is_overnight and not last.day:
            ends_at += timedelta(1)
        if ends_at <= starts_at:
            row.refuse(END if row[END] else START, _("The end must come after the start."))
            return None
        return starts_at, ends_at

    def _date(self, text: str) -> _When:
        if text in self.swapped:
            raise values.BadValue(
                _("Excel may have swapped day and month. Write all dates like 15 May 2027.")
            )
        day, rest = dates.split_date(text, self.order)
        # A spreadsheet's plain date is its midnight.
        is_plain = re.fullmatch(r"(?:00?[:.]00(?:[:.]00(?:\.0+)?)?z?|12:00(?::00)? am)?", rest)
        return _When(day, () if is_plain else tuple(clocks.clocks(rest)))

    def _time(self, text: str) -> _When:
        if values.plain(text) == "selesai":
            return _When()
        if not dates.has_date(text):
            return _When(None, tuple(clocks.clocks(text)))
        day, rest = dates.split_date(text, self.order)
        return _When(day, tuple(clocks.clocks(rest)))


def _moment(day: date, clock: Clock, zone: tzinfo) -> datetime:
    midnight = datetime.combine(day, time.min, clock.zone or zone)
    return (midnight + clock.since_midnight).astimezone(UTC)
