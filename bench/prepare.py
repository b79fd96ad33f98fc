"""What preparing a course costs, and what its likely questions add to a question's time."""

import time
from collections.abc import Mapping
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
from django.db import connection
from tqdm import tqdm

from assistant.answers.reuse import without_reuse
from assistant.preparation.runner import Pass, accept
from assistant.preparation.status import status_of
from bench.common import converse, course_folders, print_table, read_lines, scripted
from bench.courses import LIKELY_QUESTIONS, import_folder
from content.markup.kinds import PieceKind
from courses.models import Course, LikelyQuestion, Passage, Sentence
from courses.publication import publish
from courses.search.indexer import refresh_statistics
from formats.tables.likely_questions import read_likely_questions
from pandu.simulation.model import ScriptedModel
from text.encoding.cores import on_all_cores
from text.encoding.encoders import Vector, embedder

SLUG = "python-id"
MOST_RUPIAH = 2000
MOST_ESTIMATE_ERROR, MOST_SLOWDOWN = 0.25, 0.2
SECTIONS, QUESTIONS_A_SECTION = 10_000, 5
HEADINGS = [f"Bagian {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
NOISE = 0.01
MESSAGES, ROUNDS = 30, 3

_COPY_VECTORS = """
UPDATE courses_sentence AS filler
SET embedding = known.embedding, sketch = known.sketch, embedding_model = known.embedding_model
FROM (SELECT DISTINCT ON (text) * FROM courses_sentence WHERE course_id = %s) known
WHERE filler.course_id = %s AND filler.text = known.text
"""


def run(data: Path, small: bool = False) -> bool:
    """A small run leaves the large course out."""
    course = import_folder(course_folders(data)[SLUG], "prepared")
    checks = _cost(course)
    if not small:
        checks.append(("A question's time, growth", _slowdown(course, data), MOST_SLOWDOWN))
    rows = ([name, f"{found:,.2f}", f"{most:,g}"] for name, found, most in checks)
    print_table([["", "Measured", "At most"], *rows])
    return all(found <= most for _name, found, most in checks)


def _cost(course: Course) -> list[tuple[str, float, float]]:
    with scripted(ScriptedModel(Random(0))) as server:
        estimate = float(status_of(course).estimate_idr or 0)
        accept(course)
        Pass(course).run()
        totals, status = server.totals, status_of(course)
        bill = float(status.spent_idr)
        lesson = course.lessons.exclude(published=None)[0]
        lesson.body += "\n\nBagian ini baru saja diperbarui."
        lesson.save()
        publish(lesson)
        Pass(course).run()
        calls_for_edit = server.totals.calls - totals.calls
    figures = {
        "Sections": status.sections,
        "Calls": totals.calls,
        "Input tokens": totals.tokens_input,
        "Output tokens": totals.tokens_output,
        "Questions": status.questions,
        "Cards": status.cards,
        "Dropped": status.dropped,
        "Estimate, Rp": estimate,
    }
    figures["Bill, Rp"] = bill
    print_table([list(figures), [f"{value:,.0f}" for value in figures.values()]])
    return [
        ("Bill, Rp", bill, MOST_RUPIAH),
        ("Error of the estimate", abs(estimate / bill - 1), MOST_ESTIMATE_ERROR),
        ("Calls for one edited section", calls_for_edit, 1),
    ]


def _slowdown(source: Course, data: Path) -> float:
    """Ask two equal courses by turns, so that other load on the machine falls on both."""
    bare = _large_course("bare", source, {})
    asked = _large_course("asked", source, _embedded_questions(data))
    refresh_statistics()
    dialogues = read_lines(Path(__file__).parent / "labelled" / "conversations" / f"{SLUG}.jsonl")
    messages = [each["turns"][0]["message"] for each in Random(1).sample(dialogues, MESSAGES)]
    times: dict[Course, list[float]] = {bare: [], asked: []}
    with without_reuse():
        for number, message in enumerate(tqdm(messages, "Questions")):
            order = [bare, asked] if number % 2 else [asked, bare]
            tries = [[_seconds(course, message) for course in order] for _round in range(ROUNDS)]
            for course, seconds in zip(order, zip(*tries, strict=True), strict=True):
                times[course].append(min(seconds))
    rows = (
        [
            f"{Passage.objects.filter(course=course).count():,}",
            f"{LikelyQuestion.objects.filter(lesson__course=course).count():,}",
            f"{median(seconds) * 1000:.0f}",
        ]
        for course, seconds in times.items()
    )
    print_table([["Sections", "Likely questions", "Median turn, ms"], *rows])
    return median(times[asked]) / median(times[bare]) - 1


def _seconds(course: Course, message: str) -> float:
    started = time.perf_counter()
    list(converse(course, [message]))
    return time.perf_counter() - started


def _embedded_questions(data: Path) -> dict[str, Vector]:
    file = data / "messages" / f"{SLUG}.{LIKELY_QUESTIONS}"
    rows, _notes = read_likely_questions(file.read_bytes())
    texts = [row.text for row in rows[::2]]
    return dict(zip(texts, on_all_cores(embedder().question, texts), strict=True))


def _large_course(slug: str, source: Course, questions: Mapping[str, Vector]) -> Course:
    """Sections of the source's sentences, and these questions, all drawn at random.

    Nothing is embedded: a sentence has its vector from the source, and each copy of a question has
    the real one with noise of its own.
    """
    course = Course.objects.create(slug=slug, title=slug)
    module = course.modules.create(key="filler", title="Filler")
    sentences = Sentence.objects.filter(course=source)
    prose = sentences.filter(kind=PieceKind.PROSE, text__regex=r"^[A-Z][\w ,]+[a-z]\.$")
    pool, texts = sorted(set(prose.values_list("text", flat=True))), list(questions)
    length = round(sentences.count() / Passage.objects.filter(course=source).count())
    for_text, for_questions, noise = Random(1), Random(2), np.random.default_rng(2)
    for number in tqdm(range(SECTIONS // len(HEADINGS)), "Lessons"):
        body = "\n\n".join(
            f"## {heading}\n\n{' '.join(for_text.sample(pool, length))}" for heading in HEADINGS
        )
        lesson = course.lessons.create(module=module, key=f"f{number}", title="Filler", body=body)
        LikelyQuestion.objects.bulk_create(
            LikelyQuestion(
                lesson=lesson,
                heading=heading,
                text=text,
                embedding=questions[text] + noise.normal(0, NOISE, len(questions[text])),
                embedding_model=embedder().name,
            )
            for heading in HEADINGS
            for text in for_questions.sample(texts, QUESTIONS_A_SECTION if texts else 0)
        )
        publish(lesson)
    refresh_statistics()
    with connection.cursor() as cursor:
        cursor.execute(_COPY_VECTORS, [source.pk, course.pk])
    return course
