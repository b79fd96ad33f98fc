"""The parts, and what each must show."""

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from bench.common import course_folders
from bench.live.browser import Browser, signed_in
from bench.live.stack import Stack, cpu_seconds, pss_megabytes, running
from bench.load import moments, report, site
from bench.load.crowd import Crowd, Stage, percentile, reading
from bench.load.questions import read_questions
from courses.models import Course, Enrolment, Lesson, User
from memory.models import Turn
from pandu.console import SetupError, say
from pandu.embedded.ports import free_port
from pandu.embedded.site import is_healthy

PARTS = ("sign-in", "quiz", "ask", "streams", "rates", "memory")
TARGET_SECONDS, OWN_SECONDS = 2.8, 0.6
# A rate holds if no turn fails or is refused, and p95 stays under this: no queue is building up.
HOLDING_SECONDS = 5
PAGE_SECONDS = 1
MOST_MEGABYTES = 1300
USUAL_RATE, PEAK_RATE, TARGET_RATE, RISING_RATES = 0.5, 2, 6, (3, 4, 6, 8, 10, 12)
STUDENTS = 200
WARMING_TURNS = 6
# Slowed to this, a reply outlasts the opening of all the streams, but not its turn.
SLOW_ANSWER_SECONDS = 55
OPENING_SECONDS = 40
STREAMS = 100


@dataclass(frozen=True)
class Size:
    """The seconds of each stage, and the courses. The first has the quiz and the pages."""

    usual: float = 20
    peak: float = 45
    rising: float = 15
    reading: float = 5
    overload: float = 12
    recovery: float = 8
    courses: tuple[str, ...] = ("demo", "python-id", "marketing-en")


SMALL = Size(6, 5, 3, 2, 8, 4, ("demo",))


@dataclass
class Run:
    stack: Stack
    crowd: Crowd
    reader: Browser
    pages: Sequence[str]
    size: Size
    targets: dict[str, bool] = field(default_factory=dict)
    stages: list[Stage] = field(default_factory=list)
    # The seconds that each lesson page took, by what else was going on.
    page_times: dict[str, list[float]] = field(default_factory=dict)
    # By stage and by process.
    cpu_a_turn: dict[str, dict[str, float]] = field(default_factory=dict)

    def measure_moments(
        self, parts: Sequence[str], course: Course, browsers: Sequence[Browser]
    ) -> None:
        found, compared = [], None
        if "sign-in" in parts:
            found += moments.sign_in(self.stack, course, self.reader.port)
        if "quiz" in parts:
            found += moments.take_quiz(self.stack, course, browsers)
        if "ask" in parts:
            asked, compared = moments.ask(self.stack, self.crowd)
            found += asked
        if found:
            report.print_moments(found)
            self.targets["Each moment is met"] = all(moment.is_met for moment in found)
        if compared:
            same, count = compared
            print(f"Answers with the same citations loaded as idle: {same} of {count}.\n")
            self.targets["All answers cite the same loaded as idle"] = same == count

    def measure_streams(self) -> None:
        """All are sent in the same instant, and must still be streaming after the pages."""
        say(name := f"{STREAMS} streams at once")
        provider = self.stack.provider
        with provider.slowed(SLOW_ANSWER_SECONDS):
            with self._reading(f"{STREAMS} streams opening in the same instant"):
                messages = self.crowd.send_at([0] * STREAMS, persist=True)
                self.stack.wait_until(
                    lambda: all(one.has_begun for one in messages), OPENING_SECONDS
                )
            self.time_pages(beside := f"{STREAMS} open streams")
            # A few messages need no model.
            streaming = sum(one.has_begun and not one.ended_at for one in messages)
        self.crowd.drain()
        stage, cut = Stage.of(name, messages), sum(message.setbacks for message in messages)
        print(
            f"Of {STREAMS} replies, {streaming} were streaming at once and {stage.failed} failed. "
            f"Clean 503s: {sum(message.postponements for message in messages)}; "
            f"cut or silent connections: {cut}.\n"
        )
        for cause, count in Counter(stage.fell_back.values()).items():
            say(f"{count} fell back, with the cause {cause!r}")
        self.targets |= {
            f"{name}: nine in ten are open together": streaming >= 0.9 * STREAMS,
            f"{name}: all end well": stage.is_whole and not cut,
            f"{name}: a lesson's p95 ≤ {PAGE_SECONDS} s": self._pages_are_quick(beside),
        }

    def measure_rates(self) -> None:
        size, stored = self.size, (site.database_bytes(), Turn.objects.count())
        usual, peak = self._costed(USUAL_RATE, size.usual), self._costed(PEAK_RATE, size.peak)
        megabytes = {"warm": self._megabytes()}
        highest = self._rise(PEAK_RATE if holds(peak) else 0)
        with self._reading("The overload"):
            overload = self._stage(4 * max(highest, 3), size.overload, ", an overload")
        recovery = self._stage(USUAL_RATE, size.recovery, ", straight after")
        megabytes["at the end"] = self._megabytes()
        growth = (site.database_bytes() - stored[0]) / (Turn.objects.count() - stored[1])

        report.print_stages(self.stages)
        report.print_processes(megabytes, self.cpu_a_turn)
        print(f"The highest rate that holds: {highest or 'none'}.")
        print(f"The database grew by {growth / 1000:.1f} kB a turn.\n")
        is_quick = peak.is_whole and peak.own_seconds(0.95) <= OWN_SECONDS
        is_small = sum(megabytes["warm"].values()) <= MOST_MEGABYTES
        self.targets |= {
            f"{USUAL_RATE} a second: p95 ≤ {TARGET_SECONDS} s": _is_in_time(usual),
            f"{PEAK_RATE} a second: p95 less the provider ≤ {OWN_SECONDS} s": is_quick,
            f"{TARGET_RATE} a second holds": highest >= TARGET_RATE,
            "No search is cut short": not any(stage.cut_short for stage in self.stages),
            "Overload: some turns are refused": bool(overload.refused),
            "Overload: no turn fails, and no refusal is stored": _is_clean(overload),
            f"Straight after, p95 ≤ {TARGET_SECONDS} s again": _is_in_time(recovery),
            f"Warm PSS ≤ {MOST_MEGABYTES:,} MB": is_small,
        }

    def measure_memory(self) -> None:
        """The warm site's memory alone, which `measure_rates` gives too."""
        self._costed(PEAK_RATE, self.size.peak)
        warm = self._megabytes()
        report.print_processes({"warm": warm}, self.cpu_a_turn)
        self.targets[f"Warm PSS ≤ {MOST_MEGABYTES:,} MB"] = sum(warm.values()) <= MOST_MEGABYTES

    def time_pages(self, beside: str) -> None:
        with self._reading(beside):
            self.stack.pause(self.size.reading)

    def _rise(self, highest: int) -> int:
        """The highest rate that holds, with all below it. Those up to the target are all tried."""
        all_held = bool(highest)
        for rate in RISING_RATES:
            if all_held or rate <= TARGET_RATE:
                all_held &= holds(self._stage(rate, self.size.rising))
                highest = rate if all_held else highest
        return highest

    def _stage(self, rate: float, seconds: float, remark: str = "") -> Stage:
        say(f"{rate:g} a second{remark}")
        self.stages.append(self.crowd.stage(f"{rate:g}{remark}", rate, seconds))
        return self.stages[-1]

    def _costed(self, rate: float, seconds: float) -> Stage:
        before, stage, after = self._cpu(), self._stage(rate, seconds), self._cpu()
        count = len(stage.messages)
        self.cpu_a_turn[stage.name] = {part: (after[part] - before[part]) / count for part in after}
        return stage

    def _reading(self, beside: str) -> AbstractContextManager[None]:
        return reading(self.reader, self.pages, self.page_times.setdefault(beside, []))

    def _pages_are_quick(self, beside: str) -> bool:
        return percentile(self.page_times[beside], 0.95) <= PAGE_SECONDS

    def _megabytes(self) -> dict[str, float]:
        return {name: pss_megabytes(group) for name, group in site.processes(self.stack).items()}

    def _cpu(self) -> dict[str, float]:
        groups = site.processes(self.stack) | {"Clients and provider": [psutil.Process()]}
        return {name: cpu_seconds(group) for name, group in groups.items()}


def run(data: Path, small: bool, parts: Sequence[str] | None = None) -> bool:
    size, port, parts = SMALL if small else Size(), free_port(), parts or PARTS
    if unknown := set(parts) - set(PARTS):
        raise SetupError(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    course, *others = (site.import_folder(course_folders(data)[s], s) for s in size.courses)
    reader, *browsers = (signed_in(course, f"student-{n}", port) for n in range(STUDENTS + 1))
    for other in others:
        for browser in browsers:
            Enrolment.objects.create(user_id=browser.student_id, course=other)
    lessons = Lesson.objects.readable_by(User.objects.get(pk=reader.student_id))
    pages = [lesson.get_absolute_url() for lesson in lessons]
    questions = read_questions(data, size.courses)
    with running([site.up(port)], DATABASE_URL="", REDIS_URL="") as stack:
        stack.await_start(lambda: is_healthy(port))
        if {"rates", "memory"} & set(parts):
            site.load_workers_models(stack, reader, "Apa itu ROAS?")
        crowd = Crowd(stack, browsers, questions)
        crowd.stage("Warming", PEAK_RATE, WARMING_TURNS / PEAK_RATE)
        reader.seconds_to_load(pages[-1])
        measured = Run(stack, crowd, reader, pages, size)
        measured.time_pages("Nothing")
        measured.measure_moments(parts, course, browsers)
        if "streams" in parts:
            measured.measure_streams()
        if "rates" in parts:
            measured.measure_rates()
        elif "memory" in parts:
            measured.measure_memory()
    report.print_pages(measured.page_times)
    report.print_targets(measured.targets)
    return all(measured.targets.values())


def holds(stage: Stage) -> bool:
    return stage.is_whole and stage.seconds(0.95) <= HOLDING_SECONDS


def _is_in_time(stage: Stage) -> bool:
    return stage.is_whole and stage.seconds(0.95) <= TARGET_SECONDS


def _is_clean(stage: Stage) -> bool:
    return not (stage.failed or Turn.objects.filter(pk__in=[e.id for e in stage.refused]).exists())
