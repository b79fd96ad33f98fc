"""A course's tables, written so that their readers take them back unchanged."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial

from django.utils.translation import gettext as _

from courses.models import Cohort, LikelyQuestion, PracticeCard, Slot, VerifiedAnswer
from courses.models.mentoring import AWAITED, STATED
from formats.base import values
from formats.base.errors import ImportRefused, UnreadableFile
from formats.tables.cards import read_cards
from formats.tables.cells import clean_cell
from formats.tables.csv_download import escape_formula
from formats.tables.faq import read_faq
from formats.tables.glossary import read_glossary
from formats.tables.likely_questions import read_likely_questions
from transfer.exports.bundle import ExportBundle
from transfer.tables.mentors import byline
from transfer.tables.schedule import parse_schedule

Row = Sequence[str]

SCHEDULE = "schedule.csv"
# It stops a formula as an apostrophe does, but the readers drop it.
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class _Table:
    name: str
    columns: str
    read: Callable[[bytes], object]

    def write(self, bundle: ExportBundle, rows: list[Row]) -> None:
        """Add the table, without rows that only the admin allows, such as a term that is a dash."""
        if rows and self._read_error(rows):
            rows = [row for row in rows if self._is_readable(bundle, row)]
            if rows and (fault := self._read_error(rows)):
                bundle.warn(self.name, fault)
        if rows:
            bundle.add(self.name, self._content(rows))

    def _is_readable(self, bundle: ExportBundle, row: Row) -> bool:
        if fault := self._read_error([row]):
            bundle.leave_out(f"{self.name}: “{row[0][:60]}”", fault.rpartition(": ")[2])
        return not fault

    def _read_error(self, rows: list[Row]) -> str:
        try:
            self.read(self._content(rows))
        except (ImportRefused, UnreadableFile) as error:
            return str(error).partition("\n")[0]
        return ""

    def _content(self, rows: list[Row]) -> bytes:
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(self.columns.split(","))
        for row in rows:
            cells = (clean_cell(cell).replace("\xa0", " ") for cell in row)
            writer.writerow(escape_formula(cell, _ZERO_WIDTH_SPACE) for cell in cells)
        # Without the mark, Excel doesn't take it for UTF-8.
        return text.getvalue().encode("utf-8-sig")


def write_glossary(bundle: ExportBundle) -> None:
    rows: list[Row] = list(bundle.course.glossary.values_list("term", "definition"))
    _Table("glossary.csv", "term,definition", read_glossary).write(bundle, rows)


def write_faq(bundle: ExportBundle) -> None:
    course = bundle.course
    offered = VerifiedAnswer.objects.offered_in(course).filter(course=course)
    for entry in course.verified_answers.exclude(pk__in=offered):
        cause = _("Its lesson was deleted, so it waits for a review.")
        bundle.leave_out(f"faq.csv: “{entry.question[:60]}”", cause)
    found = offered.values_list("question", "answer", "wordings", "lesson__key")
    rows: list[Row] = [[*texts, f"/{key}" if key else ""] for *texts, key in found]
    _Table("faq.csv", "question,answer,wordings,lesson", read_faq).write(bundle, rows)


def write_likely_questions(bundle: ExportBundle) -> None:
    stored = LikelyQuestion.objects.filter(lesson__course=bundle.course)
    found = stored.order_by("lesson__key", "pk").values_list("lesson__key", "heading", "text")
    table = _Table("likely-questions.csv", "lesson,heading,question", read_likely_questions)
    table.write(bundle, list(found))


def write_cards(bundle: ExportBundle) -> None:
    cards = PracticeCard.objects.filter(lesson__course=bundle.course).worth_keeping()
    columns = ("question", "answer", "proof", "state")
    found = cards.order_by("lesson__key", "pk").values_list("lesson__key", *columns)
    table = _Table("practice-cards.csv", ",".join(["lesson", *columns]), read_cards)
    table.write(bundle, list(found))


def write_schedule(bundle: ExportBundle) -> None:
    course, cohort = bundle.course, bundle.cohort
    slots = cohort.slots.filter(is_cancelled=False).select_related("mentor")
    rows = sorted((_slot_row(slot, course.zone) for slot in slots), key=lambda row: (row[2:4], row))
    columns = "title,mentor,date,start,end date,end,capacity,place,link,description"
    _Table(SCHEDULE, columns, partial(parse_schedule, course)).write(bundle, rows)
    for other in course.cohorts.exclude(pk=cohort.pk).exclude(slots=None):
        note = _("The schedule is that of %(cohort)s, without that of %(other)s.")
        bundle.notes.append(note % {"cohort": cohort, "other": other})


def export_schedule(cohort: Cohort) -> object:
    write_schedule(bundle := ExportBundle(cohort.course, cohort))
    return bundle.files.get(SCHEDULE)


def _slot_row(slot: Slot, zone: tzinfo) -> Row:
    start, end = slot.starts_at.astimezone(zone), slot.ends_at.astimezone(zone)
    mentor, description, place, link = "", slot.description, slot.place, slot.link
    if slot.mentor:
        mentor = str(slot.mentor)
    elif slot.imported.get(AWAITED):
        # The next import writes this line again.
        mentor = slot.imported[STATED]
        description = description.removeprefix(byline(mentor))
    if not link and values.is_link(place):
        place, link = "", place
    return [
        *(slot.title, mentor, f"{start:%Y-%m-%d}", f"{start:%H:%M}"),
        *(f"{end:%Y-%m-%d}" * (end.date() != start.date()), f"{end:%H:%M}"),
        *(str(slot.capacity or ""), place, link, description),
    ]
