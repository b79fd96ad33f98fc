"""How an import's time and memory grow with the course, and how its students fare meanwhile.

Each import is the real command in a process of its own. It updates the course in which a student
is reading and asking, so that it holds the locks that could be in their way.
"""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psutil
from django.test import override_settings

from assistant.conversations import send, start_conversation
from assistant.follow import wait_for
from bench.common import print_table
from courses.importing.store import import_course
from courses.models import Course, Sentence, User
from courses.progress.recording import note_read
from memory.replies import Source
from pandu.demo.seeding import COURSE_FOLDER

GROWTH = 10
# The first module's first lesson answers each of them.
QUESTIONS = ["Apa itu pemasaran digital?", "Apa bedanya owned media dan paid media?"]
PAUSE_SECONDS = 1
MOST_TURN_SECONDS = 2.8
# Two runs of one import differ by about this much.
TIME_NOISE, MEMORY_NOISE_MB = 1.2, 8


@dataclass
class Run:
    name: str
    lessons: int = 0
    sentences: int = 0
    seconds: float = 0
    megabytes: float = 0
    # Of the turns that were answered, each with the writing of its student's progress.
    turn_seconds: list[float] = field(default_factory=list)
    unanswered: int = 0

    def turn_quantile(self, share: float) -> float:
        ranked = sorted(self.turn_seconds) or [float("inf")]
        return ranked[int(share * (len(ranked) - 1) + 0.999)]

    def row(self) -> list[str]:
        turns = f"{len(self.turn_seconds)} of {len(self.turn_seconds) + self.unanswered}"
        return [
            *(self.name, f"{self.lessons:,}", f"{self.sentences:,}"),
            *(f"{self.seconds:.1f}", f"{self.megabytes:.0f}", turns),
            *(f"{self.turn_quantile(share):.2f}" for share in (0.5, 0.95, 1)),
        ]


def run(data: Path, small: bool = False) -> bool:
    """A small run has one module for its usual course, and three times that."""
    modules = sorted(each.parent for each in COURSE_FOLDER.glob("*/module.yml"))
    modules, growth = (modules[:1], 3) if small else (modules, GROWTH)
    with override_settings(PANDU_MESSAGES_PER_MINUTE=1000):
        sizes = {"One lesson": 0, "Usual": 1, f"{growth} times": growth}
        base, usual, large = runs = [_measure(*size, modules) for size in sizes.items()]
    header = ["Course", "Lessons", "Sentences", "Seconds", "Peak MB", "Turns answered"]
    print_table([[*header, "Median, s", "p95, s", "Slowest, s"], *(each.row() for each in runs)])
    # Starting Python and loading the model would hide any growth.
    slower = (large.seconds - base.seconds) / max(usual.seconds - base.seconds, 1)
    more = (large.megabytes - base.megabytes) / max(
        usual.megabytes - base.megabytes, MEMORY_NOISE_MB
    )
    checks = [
        ("Growth of time, beyond one lesson's", slower, growth * TIME_NOISE),
        ("Growth of time, in all", large.seconds / usual.seconds, growth),
        ("Growth of peak memory, beyond one lesson's", more, growth),
        ("Turns without an answer", sum(each.unanswered for each in runs), 0),
        ("p95 of turns in the large import, s", large.turn_quantile(0.95), MOST_TURN_SECONDS),
    ]
    rows = ([name, f"{found:.3g}", f"{most:g}"] for name, found, most in checks)
    print_table([["", "Measured", "At most"], *rows])
    return all(found <= most for _name, found, most in checks)


def _measure(name: str, copies: int, modules: list[Path]) -> Run:
    result, slug = Run(name), f"import-{copies}"
    with TemporaryDirectory() as scratch:
        opening = Path(scratch, "pembuka.md")
        text = re.sub(r"!\[.*", "", min(modules[0].glob("*.md")).read_text())
        opening.write_text(text)
        course = import_course(Path(scratch), slug, "id").course
        opening.write_text(f"{text}\nSelamat belajar.\n")
        _write_copies(Path(scratch), copies, modules)
        turns = _study(course)
        next(turns)  # loads this process's models
        with ThreadPoolExecutor(1) as aside:
            importing = aside.submit(_import, Path(scratch), slug)
            while not importing.done():
                if seconds := next(turns):
                    result.turn_seconds.append(seconds)
                else:
                    result.unanswered += 1
                time.sleep(PAUSE_SECONDS)
    result.seconds, result.megabytes = importing.result()
    result.lessons = course.lessons.count()
    result.sentences = Sentence.objects.filter(passage__course=course).count()
    return result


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
        note_read(student, lesson)
        turn = wait_for(send(conversation, uuid4(), question, lesson))
        yield time.perf_counter() - started if turn.source == Source.EXTRACT else None


def _import(folder: Path, slug: str) -> tuple[float, float]:
    """Its seconds, and its peak memory in MB."""
    command = [sys.executable, "-c", "from pandu.cli import main; main()", "import_course"]
    started, peak = time.perf_counter(), 0
    with subprocess.Popen([*command, folder, "--slug", slug], stdout=subprocess.DEVNULL) as child:
        # The system's own record of the peak would start from this process's, which forked it.
        process = psutil.Process(child.pid)
        while child.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if child.returncode:
        sys.exit("The import failed.")
    return time.perf_counter() - started, peak / 2**20
