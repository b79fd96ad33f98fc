"""The stages, and what each must show."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import psutil
from django.urls import reverse

from bench.common import print_table, read_lines
from bench.live.browser import Browser, signed_in
from bench.live.stack import Stack, cpu_seconds, pss_megabytes, running
from bench.load import site
from bench.load.crowd import Crowd, Stage, percentile, reading
from bench.load.report import Searches, print_pages, print_processes, print_stages
from memory.models import Turn
from pandu.console import say
from pandu.embedded.ports import free_port
from pandu.embedded.site import is_healthy
from pandu.simulation.server import Json
from text.canonical import canonical

TARGET_SECONDS = 2.8
# A rate holds if no turn fails or is refused, and p95 stays under this: no queue is building up.
HOLDING_SECONDS = 5
PAGE_SECONDS = 1
MOST_MEGABYTES = 2500
USUAL_RATE, PEAK_RATE, RISING_RATES = 0.5, 2, (3, 4, 5, 6, 8, 10, 12)
STUDENTS = 200
WARMING_TURNS = 6
# Slowed to this, a reply outlasts the opening of all the streams, but not its turn.
SLOW_ANSWER_SECONDS = 55
OPENING_SECONDS = 40


@dataclass(frozen=True)
class Size:
    """The seconds of each stage."""

    usual: float = 80
    peak: float = 60
    rising: float = 20
    reading: float = 8
    overload: float = 25
    recovery: float = 20
    streams: int = 100
    passages: int | None = None


SMALL = Size(8, 5, 4, 3, 15, 6, passages=250)


@dataclass(frozen=True)
class Run:
    stack: Stack
    crowd: Crowd
    reader: Browser
    pages: Sequence[str]
    size: Size
    stages: list[Stage]
    # The seconds that each lesson page took, by what else was going on.
    page_times: dict[str, list[float]]
    # By stage and by process.
    cpu_a_turn: dict[str, dict[str, float]]

    def stage(self, rate: float, seconds: float, remark: str = "") -> Stage:
        say(name := f"{rate:g} a second{remark}")
        self.stages.append(self.crowd.stage(name, rate, seconds))
        return self.stages[-1]

    def costed_stage(self, rate: float, seconds: float) -> Stage:
        before, stage, after = self._cpu(), self.stage(rate, seconds), self._cpu()
        count = len(stage.messages)
        self.cpu_a_turn[stage.name] = {e: (after[e] - before[e]) / count for e in after}
        return stage

    def rise(self) -> float:
        """The first rate that doesn't hold, or the last that was tried."""
        for rate in RISING_RATES:
            if not holds(self.stage(rate, self.size.rising)):
                break
        return rate

    def open_streams(self) -> bool:
        """All are sent in the same instant. Whether all were still streaming after the pages."""
        say(name := f"{self.size.streams} streams at once, slowed")
        provider = self.stack.provider
        wanted = provider.received + self.size.streams
        with provider.slowed(SLOW_ANSWER_SECONDS):
            with reading(self.reader, self.pages) as self.page_times["The streams are opening"]:
                messages = self.crowd.send_at([0] * self.size.streams)
                self.stack.wait_until(lambda: provider.received >= wanted, OPENING_SECONDS)
            have_begun = provider.received >= wanted and all(e.is_accepted for e in messages)
            self.time_pages("The streams are open")
            are_open = not any(each.ended_at or each.setbacks for each in messages)
        self.crowd.drain()
        self.stages.append(Stage.of(name, messages))
        return have_begun and are_open and self.stages[-1].is_whole

    def time_pages(self, moment: str) -> None:
        with reading(self.reader, self.pages) as self.page_times[moment]:
            self.stack.pause(self.size.reading)

    def megabytes(self) -> dict[str, float]:
        return {name: pss_megabytes(each) for name, each in site.processes(self.stack).items()}

    def _cpu(self) -> dict[str, float]:
        groups = site.processes(self.stack) | {"Clients and provider": [psutil.Process()]}
        return {name: cpu_seconds(each) for name, each in groups.items()}


def run(data: Path, small: bool) -> bool:
    size, folder, port = SMALL if small else Size(), data / "qa" / site.SLUG, free_port()
    passages = {e["id"]: e["text"] for e in read_lines(folder / "passages.jsonl")[: size.passages]}
    questions = _distinct(read_lines(folder / "questions.jsonl"))
    course = site.import_passages(passages)
    reader, *browsers = (signed_in(course, f"student-{n}", port) for n in range(STUDENTS + 1))
    pages = [reverse("lesson", args=[course.slug, key]) for key in passages]
    inside = {text: each for text, each in questions.items() if each["passage"] in passages}
    with running([site.up(port)], DATABASE_URL="", REDIS_URL="") as stack:
        stack.await_start(lambda: is_healthy(port))
        site.load_workers_models(stack, reader, list(inside)[-1])
        crowd = Crowd(stack, browsers, list(questions))
        crowd.stage("Warming", PEAK_RATE, WARMING_TURNS / PEAK_RATE)
        reader.seconds_to_load(pages[-1])
        return _measure(Run(stack, crowd, reader, pages, size, [], {}, {}), inside)


def holds(stage: Stage) -> bool:
    return stage.is_whole and stage.seconds(0.95) <= HOLDING_SECONDS


def _measure(run: Run, inside: dict[str, Json]) -> bool:
    size, stored = run.size, (site.database_bytes(), Turn.objects.count())
    run.time_pages("Nothing")
    usual, peak = run.costed_stage(USUAL_RATE, size.usual), run.costed_stage(PEAK_RATE, size.peak)
    megabytes = {"warm": run.megabytes()}
    too_high = run.rise()
    held = [each.name for each in run.stages if holds(each)]
    have_fitted = run.open_streams()
    with reading(run.reader, run.pages) as run.page_times["The overload"]:
        overload = run.stage(2 * too_high, size.overload, ": overload")
    recovery = run.stage(USUAL_RATE, size.recovery, ", straight after")
    megabytes["at the end"] = run.megabytes()
    growth = (site.database_bytes() - stored[0]) / (Turn.objects.count() - stored[1])

    searches = Searches.of([e for stage in run.stages for e in stage.messages], inside)
    print_stages(run.stages, searches)
    print_pages(run.page_times)
    print_processes(megabytes, run.cpu_a_turn)
    print(f"The highest rate that holds: {held[-1] if held else 'none'}.")
    print(f"The database grew by {growth / 1000:.1f} kB a turn.\n")
    pages_p95 = percentile(run.page_times["The streams are open"], 0.95)
    targets = {
        f"{usual.name}: p95 ≤ {TARGET_SECONDS} s": _is_in_time(usual),
        f"{usual.name}: no search is cut short": not searches.cut_short(usual),
        f"{peak.name}: no turn fails": peak.is_whole,
        f"{size.streams} streams are open at once, and all end well": have_fitted,
        f"Meanwhile a lesson's p95 ≤ {PAGE_SECONDS} s": pages_p95 <= PAGE_SECONDS,
        "Overload: some turns are refused": bool(overload.refused),
        "Overload: no turn fails, and no refusal is stored": _is_clean(overload),
        f"Straight after, p95 ≤ {TARGET_SECONDS} s again": _is_in_time(recovery),
        f"Warm PSS ≤ {MOST_MEGABYTES:,} MB": sum(megabytes["warm"].values()) <= MOST_MEGABYTES,
    }
    print_table([["Target", "Met"], *([e, "yes" if met else "NO"] for e, met in targets.items())])
    return all(targets.values())


def _is_in_time(stage: Stage) -> bool:
    return stage.is_whole and stage.seconds(0.95) <= TARGET_SECONDS


def _is_clean(stage: Stage) -> bool:
    return not (stage.failed or Turn.objects.filter(pk__in=[e.id for e in stage.refused]).exists())


def _distinct(questions: list[Json]) -> dict[str, Json]:
    """In a seeded order, and no two that could share an answer."""
    Random(0).shuffle(questions)
    by_form = {canonical(each["question"]): each for each in questions}
    return {each["question"]: each for each in by_form.values()}
