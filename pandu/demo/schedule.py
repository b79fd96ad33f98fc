"""The demo's weekly sessions. Each start tops them up, so there are always some ahead."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from courses.mentoring.slots import save_slots
from courses.models import Cohort, Slot, User

WEEKS_AHEAD = 4


@dataclass(frozen=True)
class WeeklySlot:
    title: str
    weekday: int
    start: time
    capacity: int | None

    def on(self, day: date, cohort: Cohort, mentor: User | None) -> Slot:
        starts_at = datetime.combine(day, self.start, cohort.course.zone)
        return Slot(
            cohort=cohort,
            mentor=mentor,
            key=f"demo/{starts_at:%Y-%m-%d/%H%M}",
            title=self.title,
            starts_at=starts_at,
            ends_at=starts_at + timedelta(hours=1),
            capacity=self.capacity,
            link="https://meet.example.com/pandu-demo",
        )


WEEK = [
    WeeklySlot("Konsultasi konten", 0, time(16), 3),
    WeeklySlot("Kelas live: tanya jawab mingguan", 1, time(19, 30), None),
    WeeklySlot("Bedah iklan bersama mentor", 3, time(19), 5),
    WeeklySlot("Mentoring 1-on-1", 5, time(10), 1),
    WeeklySlot("Mentoring kelompok", 5, time(19), 5),
]


def add_slots(cohort: Cohort, mentor: User | None) -> None:
    today = timezone.localdate(timezone=cohort.course.zone)
    days = [today + timedelta(days=n) for n in range(1, 7 * WEEKS_AHEAD + 1)]
    slots = [w.on(day, cohort, mentor) for day in days for w in WEEK if w.weekday == day.weekday()]
    known = set(cohort.slots.values_list("key", flat=True))
    save_slots([slot for slot in slots if slot.key not in known])
