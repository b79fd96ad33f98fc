"""How an import's time and memory grow with the course, and how its students fare meanwhile.

Each import is the real command in a process of its own. It updates the course in which a student
is reading and asking, so that it holds the locks that could be in their way.
"""

import math
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psutil
from django.test import override_settings

from assistant.runtime.conversations import send, start_conversation
from assistant.runtime.follow import wait_for
from bench.common import print_table
from courses.completion import record_read
from courses.models import Course, Sentence, User
from memory.replies import Source
from pandu.demo.seed import COURSE_FOLDER
from transfer.imports.pipeline import import_course

GROWTH = 10
# The first module's first lesson answers each of them.
QUESTIONS = ["Apa itu pemasaran digital?", "Apa bedanya owned media dan paid media?"]
PAUSE_SECONDS = 1
MOST_TURN_SECONDS = 2.8
# Two runs of one import differ by about this much.
NOISE_FACTOR, NOISE_SECONDS, NOISE_MB = 1.2, 1, 8


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_mb:.0f} MB"


@dataclass(frozen=True)
class Run:
    name: str
    lessons: int
    sentences: int
    # A preview embeds nothing, so the model's time and memory can't hide the rest in it.
    preview: Cost
    real: Cost
    # Each with the writing of its student's progress. None if it quoted nothing of the course.
    turns: list[float | None]

    def turn_seconds(self, share: float) -> float:
        ranked = sorted(filter(None, self.turns)) or [math.inf]
        return ranked[math.ceil(share * len(ranked)) - 1]

    def row(self) -> list[str]:
        answered = f"{len(self.turns) - self.turns.count(None)} of {len(self.turns)}"
        return [
            *(self.name, f"{self.lessons:,}", f"{self.sentences:,}"),
            *(str(self.preview), str(self.real), answered),
            *(f"{self.turn_seconds(share):.2f}" for share in (0.5, 0.95, 1)),
        ]


def run(data: Path, small: bool = False) -> bool:
    """A small run has one module for its usual course, and twice that."""
    modules = sorted(each.parent for each in COURSE_FOLDER.glob("*/module.yml"))
    modules, growth = (modules[:1], 2) if small else (modules, GROWTH)
    with override_settings(PANDU_MESSAGES_PER_MINUTE=1000):
        sizes = {"One lesson": 0, "Usual": 1, f"{growth} times": growth}
        runs = [_measure(name, copies, modules) for name, copies in sizes.items()]
    header = ["Course", "Lessons", "Sentences", "Preview", "Import", "Turns answered"]
    print_table([[*header, "Median, s", "p95, s", "Slowest, s"], *(each.row() for each in runs)])
    checks = [
        *_growths("Preview", growth, *(each.preview for each in runs)),
        *_growths("Import", growth, *(each.real for each in runs)),
        ("Turns without an answer", sum(each.turns.count(None) for each in runs), 0),
        ("p95 of turns in the large import, s", runs[-1].turn_seconds(0.95), MOST_TURN_SECONDS),
    ]
    rows = ([name, f"{found:.1f}", f"{most:g}"] for name, found, most in checks)
    print_table([["", "Measured", "At most"], *rows])
    return all(found <= most for _name, found, most in checks)


def _growths(
    name: str, growth: int, base: Cost, usual: Cost, large: Cost
) -> Iterator[tuple[str, float, float]]:
    """With the most that each may be. The cost of starting, as for one lesson, would hide them."""
    yield f"{name}: growth of time", large.seconds / usual.seconds, growth
    seconds = max(usual.seconds - base.seconds, NOISE_SECONDS)
    slower = (large.seconds - base.seconds) / seconds
    yield f"{name}: the same, beyond starting", slower, growth * NOISE_FACTOR
    megabytes = max(usual.peak_mb - base.peak_mb, NOISE_MB)
    more = (large.peak_mb - base.peak_mb) / megabytes
    yield f"{name}: growth of peak memory, beyond starting", more, growth


def _measure(name: str, copies: int, modules: list[Path]) -> Run:
    slug, turns = f"import-{copies}", []
    with TemporaryDirectory() as scratch:
        opening = (folder := Path(scratch)) / "pembuka.md"
        text = re.sub(r"!\[.*", "", min(modules[0].glob("*.md")).read_text())
        opening.write_text(text)
        course = import_course(folder, slug, "id").course
        opening.write_text(f"{text}\nSelamat belajar.\n")
        _write_copies(folder, copies, modules)
        preview, student = _import(folder, slug, "--preview"), _study(course)
        next(student)  # loads this process's models
        with ThreadPoolExecutor(1) as aside:
            importing = aside.submit(_import, folder, slug)
            while not importing.done():
                turns.append(next(student))
                time.sleep(PAUSE_SECONDS)
    sentences = Sentence.objects.filter(passage__course=course).count()
    return Run(name, course.lessons.count(), sentences, preview, importing.result(), turns)


def _write_copies(root: Path, copies: int, modules: list[Path]) -> None:
    """Each copy has its own lessons, quizzes and terms, all of which are embedded anew."""
    header, *terms = (COURSE_FOLDER / "glossary.csv").read_text().splitlines()
    for copy in range(copies):
        for module in modules:
            shutil.copytree(module, root / f"{copy}-{module.name}")
    rows = [re.sub(r'^"?', rf"\g<0>{copy} ", each) for copy in range(copies) for each in terms]
    if rows:
        (root / "glossary.csv").write_text("\n".join([header, *rows]))


def _study(course: Course) -> Iterator[float | None]:
    """The seconds that each turn takes, or None if it quotes nothing of the course."""
    student, lesson = User.objects.create_user(f"{course.slug}@example.com"), course.lessons.get()
    student.enrolments.create(course=course)
    conversation = start_conversation(student, course, uuid4())
    for question in cycle(QUESTIONS):
        started = time.perf_counter()
        student.lesson_progress.all().delete()
        record_read(student, lesson)
        turn = wait_for(send(conversation, uuid4(), question, lesson))
        yield time.perf_counter() - started if turn.source == Source.EXTRACT else None


def _import(folder: Path, slug: str, *flags: str) -> Cost:
    command = [sys.executable, "-c", "from pandu.cli import main; main()", "import_course"]
    command += [str(folder), "--slug", slug, *flags]
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        # The system's own record of the peak would start from this process's, which forked it.
        process = psutil.Process(child.pid)
        while child.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if child.returncode:
        sys.exit("The import failed.")
    return Cost(time.perf_counter() - started, peak / 2**20)
