"""Students who chat steadily, and rush for the few seats of each new mentoring slot."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import permutations
from random import Random
from threading import Event, Thread
from uuid import UUID, uuid4

from django.utils import timezone

from bench.live.browser import Browser, Message, Refusal, Unreachable, enrol, pauses, signed_in
from bench.live.stack import in_background
from courses.mentoring.slots import save_slot
from courses.models import Course, Role, Slot
from pandu.demo.seed import COURSE_FOLDER

STUDENTS = 10
# One more student asks in this many tabs at once, and so runs into the daily cap.
KEEN_TABS = 2
THINKING_SECONDS = (5, 13)
TURNS_A_CONVERSATION = (6, 14)
MOST_TURNS_A_TAB = 1000
SEATS = 2
TAPS = 2
FOLLOW_UP, FOLLOW_UP_SHARE = "contohnya?", 0.15
BOOKING = "tolong booking sesi mentoring dong"


@dataclass
class Tap:
    """A press of a proposal's button."""

    browser: Browser
    message: Message
    proposal: str
    slot_id: int
    # What the student was told. None if no answer ever came.
    state: str | None = None


class Classroom:
    def __init__(self, course: Course, port: int) -> None:
        self.messages: list[Message] = []
        self.taps: list[Tap] = []
        self.threads: list[Thread] = []
        # After the first, no new message is sent. After the second, none is tried again.
        self.dismissed, self.closed = Event(), Event()
        self._cohort, self._mentor = course.cohorts.get(), enrol(course, "mentor", Role.MENTOR)
        self._tabs = [signed_in(course, f"student-{n}", port) for n in range(STUDENTS)]
        self._tabs += [signed_in(course, "keen", port)] * KEEN_TABS
        self._questions = _questions()
        self._slot: Slot | None = None
        self._offers: list[Tap] = []

    def begin(self) -> None:
        for seed, browser in enumerate(self._tabs):
            self.threads.append(in_background(self._chat, browser, Random(seed)))

    def open_slot(self) -> None:
        """Each student's next message asks to book it."""
        start = timezone.now() + timedelta(days=2 + Slot.objects.count())
        times = {"starts_at": start, "ends_at": start + timedelta(hours=1)}
        slot = Slot(cohort=self._cohort, mentor=self._mentor, title="Konsultasi", **times)
        slot.capacity = SEATS
        save_slot(slot)
        self._slot = slot

    def rush(self) -> list[Tap]:
        """All who were offered the slot tap its button at once, and twice."""
        taps, self._offers, self._slot = self._offers, [], None
        self.taps += taps
        self.threads += [in_background(self._tap, each) for each in taps]
        return taps

    def _chat(self, browser: Browser, random: Random) -> None:
        asked_for = None
        for conversation, starts in _conversations(random):
            if self.dismissed.wait(random.uniform(*THINKING_SECONDS)):
                return
            if (slot := self._slot) and slot is not asked_for:
                text, asked_for = BOOKING, slot
            elif not starts and random.random() < FOLLOW_UP_SHARE:
                text = FOLLOW_UP
            else:
                text = random.choice(self._questions)
            self.messages.append(message := Message(conversation, text, starts))
            browser.persist(message, self.closed)
            if slot and message.record:
                offered = message.record["proposals"]
                ids = [each["id"] for each in offered if each["url"] == slot.get_absolute_url()]
                self._offers += [Tap(browser, message, each, slot.pk) for each in ids * TAPS]

    def _tap(self, tap: Tap) -> None:
        for pause in pauses(tap.message.id):
            with suppress(Unreachable, Refusal):
                record = tap.browser.post(f"{tap.message.path}proposals/{tap.proposal}/confirm/")
                [tap.state] = [e["state"] for e in record["proposals"] if e["id"] == tap.proposal]
            if tap.state or self.closed.wait(pause):
                return


def _conversations(random: Random) -> Iterator[tuple[UUID, bool]]:
    """For each message, its conversation and whether it is the first."""
    for _ in range(MOST_TURNS_A_TAB // TURNS_A_CONVERSATION[1]):
        conversation = uuid4()
        yield from ((conversation, n == 0) for n in range(random.randint(*TURNS_A_CONVERSATION)))


def _questions() -> list[str]:
    """So many that few answers are reused, and the provider is kept busy."""
    with (COURSE_FOLDER / "glossary.csv").open(encoding="utf-8") as file:
        terms = [row["istilah"] for row in csv.DictReader(file)]
    return [f"Apa bedanya {one} dan {other}?" for one, other in permutations(terms, 2)]
