"""Import the courses that the benchmarks ask."""

import shutil
import tempfile
from pathlib import Path

from bench.common import read_lines
from courses.models import Course
from pandu.demo.seed import COURSE_FOLDER
from transfer.imports.pipeline import import_course

LIKELY_QUESTIONS = "likely-questions.csv"


def likely_questions(data: Path, slug: str) -> Path | None:
    public = data / "messages" / f"{slug}.{LIKELY_QUESTIONS}"
    file = COURSE_FOLDER / LIKELY_QUESTIONS if slug == "demo" else public
    return file if file.exists() else None


def import_folder(folder: Path, slug: str, questions: Path | None = None) -> Course:
    """With these likely questions, and with none of the folder's own."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / slug
        left_out = shutil.ignore_patterns(LIKELY_QUESTIONS)
        shutil.copytree(folder, copy, ignore=left_out, copy_function=shutil.copyfile)
        copy.chmod(0o700)
        if questions:
            shutil.copyfile(questions, copy / LIKELY_QUESTIONS)
        return import_course(copy, slug, quiet=False).course


def import_passages(folder: Path) -> Course:
    """A set of fact questions as a course, with a lesson for each passage."""
    with tempfile.TemporaryDirectory() as scratch:
        for passage in read_lines(folder / "passages.jsonl"):
            (Path(scratch) / f"{passage['id']}.md").write_text(passage["text"], encoding="utf-8")
        return import_course(Path(scratch), folder.name, quiet=False).course
