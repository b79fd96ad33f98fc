"""Chat, strike each fault in turn, let the site clear up, and check."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from uuid import uuid4

from bench.common import demo_course, print_table
from bench.faults import aftermath, checks
from bench.faults.classroom import Classroom
from bench.faults.site import Site, plan_site
from bench.faults.strikes import Hit, Strikes
from bench.live.browser import Browser, Message, signed_in
from bench.live.stack import Stack, family, have_ended, in_background, pss_megabytes, running
from budgets.models import SiteBudget
from memory.api import Source
from memory.models import Turn
from pandu.backends.static_files import collect_static_files
from pandu.console import say

CHAT_SECONDS, SMALL_CHAT_SECONDS = 600, 210
# The five faults and the lowering of the cap divide the time into this many parts.
PARTS = 7
# For every student to be offered the new slot.
OFFER_SECONDS = 18
RECOVERY_SECONDS = 150
# A summary whose worker died waits for its lease of 3 minutes, and for a sweep every 5.
CLEARING_SECONDS = 540
# About half as much again as one tab spends in the ten minutes.
STUDENT_CAP_IDR = 350
SAMPLE_SECONDS = 5
# Shown but not judged: its size follows its connections, and each fault's rush opens more.
POSTGRES, POSTGRES_PROCESSES = "PostgreSQL", "PostgreSQL's processes, a count"
PROBE = "Bagaimana cara menghitung ROAS?"


@dataclass(frozen=True)
class Struck:
    hit: Hit
    began_at: float
    ended_at: float
    # From the fault's end to the sending of the first message that a model answered.
    recovery: float | None


class Memory:
    """Samples of each process's PSS."""

    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._samples: list[tuple[float, dict[str, float]]] = []

    def sample(self) -> None:
        if not self._samples or time.monotonic() > self._samples[-1][0] + SAMPLE_SECONDS:
            groups = {e.name: family(e.pid) for e in self._stack.children} | self._stack.servers()
            sizes = {name: pss_megabytes(each) for name, each in groups.items()}
            sizes[POSTGRES_PROCESSES] = len(groups.get(POSTGRES, ()))
            self._samples.append((time.monotonic(), sizes))

    def before(self, moment: float) -> dict[str, float]:
        last = [sizes for at, sizes in self._samples if at < moment][-5:]
        return {name: median(each.get(name, 0) for each in last) for name in last[-1]}


def run(data: Path, small: bool) -> bool:
    site = plan_site()
    course = demo_course()
    collect_static_files()
    SiteBudget.objects.create(pk=1, student_daily_cap_idr=STUDENT_CAP_IDR)
    classroom, prober = Classroom(course, site.port), signed_in(course, "prober", site.port)
    with running(site.children, PANDU_PROXIES="1") as stack:
        stack.await_start(site.is_healthy)
        memory = Memory(stack)
        stack.on_tick = memory.sample
        try:
            streaming = _probe_buffering(stack, site, prober, classroom)
            seconds = SMALL_CHAT_SECONDS if small else CHAT_SECONDS
            struck = _chat_under_faults(Strikes(stack, site, classroom), seconds)
        finally:
            classroom.dismissed.set()
            classroom.closed.set()
        ended_at = time.monotonic()
        say("Waiting for the sweeps…")
        stack.wait_until(aftermath.is_cleared_up, CLEARING_SECONDS, every=2)
        early = memory.before(min(each.began_at for each in struck.values()))
        late = memory.before(ended_at)
        judged = {e: size for e, size in early.items() if e not in (POSTGRES, POSTGRES_PROCESSES)}
        verdicts = _verdicts(stack, classroom) | {
            "Memory flat": checks.memory_flat(judged, late),
            "Replies stream through nginx": streaming,
        }
        chatted, cleared = ended_at - classroom.messages[2].sent_at, time.monotonic() - ended_at
    print(
        f"{len(classroom.messages)} messages in {chatted:.0f} s; cleared up in {cleared:.0f} s.\n"
    )
    _print(struck, classroom.messages, verdicts)
    sizes = ([name, f"{early[name]:,.0f}", f"{late[name]:,.0f}"] for name in early)
    print_table([["PSS, MB", "Before the first fault", "At the end of the chat"], *sizes])
    have_hit = all(all(e.hit.values()) and e.recovery is not None for e in struck.values())
    return have_hit and all(each.holds for each in verdicts.values())


def _chat_under_faults(strikes: Strikes, seconds: float) -> dict[str, Struck]:
    stack, classroom = strikes.stack, strikes.classroom
    started, part, struck = time.monotonic(), seconds / PARTS, {}
    classroom.begin()
    for number, (name, strike) in enumerate(strikes.in_turn().items(), 1):
        stack.pause(started + number * part - OFFER_SECONDS - time.monotonic())
        classroom.open_slot()
        stack.pause(OFFER_SECONDS)
        say(f"{time.monotonic() - started:3.0f} s: {name}")
        struck[name] = _strike(strikes, strike)
    stack.pause(started + seconds - part - time.monotonic())
    say(f"{time.monotonic() - started:3.0f} s: The site's cap is lowered")
    strikes.lower_cap()
    stack.pause(part)
    classroom.dismissed.set()
    stack.wait_until(lambda: have_ended(classroom.threads), RECOVERY_SECONDS)
    return struck


def _strike(strikes: Strikes, strike: Callable[[], Hit]) -> Struck:
    began_at, hit, ended_at = time.monotonic(), strike(), time.monotonic()

    def written_since() -> list[float]:
        written = [e for e in strikes.classroom.messages if e.source == Source.MODEL]
        return [each.sent_at - ended_at for each in written if each.sent_at > ended_at]

    delays = strikes.stack.wait_until(written_since, RECOVERY_SECONDS, every=0.5)
    return Struck(hit, began_at, ended_at, min(delays, default=None))


def _probe_buffering(
    stack: Stack, site: Site, browser: Browser, classroom: Classroom
) -> checks.Verdict:
    def probe(port: int, text: str) -> tuple[int, int]:
        classroom.messages.append(message := Message(uuid4(), text))
        written = Turn.objects.filter(pk=message.id).exclude(answer="")
        with stack.provider.stalled(share=0.3):
            thread = in_background(replace(browser, port=port).persist, message, classroom.closed)
            stack.wait_until(written.exists, RECOVERY_SECONDS, every=0.2)
            stack.pause(4)
            arrived = len(message.shown), sum(len(e.answer) for e in written if e.is_running)
        stack.wait_until(lambda: not thread.is_alive(), RECOVERY_SECONDS)
        return arrived

    other = PROBE.replace("ROAS", "CPC")  # or the first answer would be reused
    return checks.unbuffered(probe(site.port, PROBE), probe(site.buffering_port, other))


def _verdicts(stack: Stack, classroom: Classroom) -> dict[str, checks.Verdict]:
    messages, turns = classroom.messages, aftermath.stored_turns()
    return {
        "No message lost": checks.none_lost(messages, turns),
        "None duplicated": checks.none_duplicated(messages, turns),
        "None unanswered": checks.none_unanswered(messages, turns),
        "No double booking": checks.no_double_booking(classroom.taps, aftermath.seats()),
        "No cap passed": checks.no_cap_passed(aftermath.money(stack.provider)),
        "No reservation left": checks.no_reservation_left(aftermath.reservations()),
        "Every due summary made": checks.summaries_made(aftermath.summaries()),
    }


def _print(
    struck: dict[str, Struck], messages: list[Message], verdicts: dict[str, checks.Verdict]
) -> None:
    rows = [["Fault", "In flight", "Slowest reply, s", "A model answers again after, s"]]
    for name, each in struck.items():
        slowest = max((e.seconds for e in messages if _was_caught(e, each)), default=0)
        hit = "; ".join(f"{what}: {count}" for what, count in each.hit.items())
        recovery = "never" if each.recovery is None else f"{each.recovery:.0f}"
        rows.append([name, hit, f"{slowest:.0f}", recovery])
    print_table(rows)
    found = ([name, "yes" if e.holds else "NO", e.found] for name, e in verdicts.items())
    print_table([["Check", "Holds", "Found"], *found])


def _was_caught(message: Message, struck: Struck) -> bool:
    ended_at = message.sent_at + message.seconds
    return message.sent_at < struck.ended_at and ended_at > struck.began_at
