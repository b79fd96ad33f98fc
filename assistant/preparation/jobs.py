"""The calls that preparing a course takes: one for each section, and one for the templates."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from itertools import groupby

from django.conf import settings
from django.db.models import Count, QuerySet

from assistant.preparation.output import (
    MOST_CARDS,
    MOST_QUESTIONS,
    Output,
    parse_section,
    parse_templates,
)
from budgets.api import Message
from common.versions import state_digest
from content.markup.headings import written_path
from courses.models import Course, Lesson, Passage, QuestionOrigin, Sentence

# Questions and cards for a section that is not long.
USUAL_COUNTS = 4, 1
# With this many from a file, a section is read only for its cards.
ENOUGH_QUESTIONS = 3
# In characters. Only a block that can't be cut, such as code, is longer than the second.
LONG_SECTION, LONGEST_SECTION = 800, 5000
MOST_TITLES = 20
# For the estimate: the usual tokens of a question, of a card, and of both templates.
QUESTION_TOKENS, CARD_TOKENS, TEMPLATE_TOKENS = 18, 55, 140
TEMPLATES_DIGEST = "templates"

_LANGUAGES = {"id": "Indonesian", "en": "English"}


@dataclass(frozen=True)
class Job:
    """One call. Jobs with the same digest share a reply, so it is paid for once."""

    digest: str
    messages: tuple[Message, Message]
    likely_output: int
    parse: Callable[[str], Output]


@dataclass(frozen=True)
class Section:
    """A passage, as preparing sees it."""

    passage_id: int
    lesson_id: int
    # Both as a likely question names them.
    heading: str
    anchor: str
    job: Job


def sections_of(course: Course, lessons: QuerySet[Lesson]) -> Iterator[Section]:
    """The published sections of these lessons, each lesson from its top down."""
    passages = Passage.objects.filter(lesson__in=lessons)
    links = Passage.likely_questions.through.objects.filter(
        passage__in=passages, likelyquestion__origin=QuestionOrigin.FILE
    )
    imported = defaultdict(int, links.values_list("passage").annotate(Count("pk")))
    sentences = Sentence.objects.filter(passage__in=passages).order_by("passage", "position")
    rows = sentences.values_list(
        "passage", "passage__lesson", "passage__headings", "anchor", "text"
    )
    for (pk, lesson_id, headings), group in groupby(rows, lambda row: row[:3]):
        anchors, texts = zip(*(row[3:] for row in group), strict=True)
        job = _section_job(course.language, headings, texts, imported[pk] < ENOUGH_QUESTIONS)
        yield Section(pk, lesson_id, written_path(headings), anchors[0], job)


def templates_job(course: Course) -> Job:
    lessons = course.lessons.exclude(published=None)
    titles = list(lessons.values_list("published__title", flat=True)[:MOST_TITLES])
    messages = _messages("templates", course.language, course=course.title, lessons=titles)
    return Job(TEMPLATES_DIGEST, messages, TEMPLATE_TOKENS, parse_templates)


def _section_job(
    language: str, headings: list[str], sentences: tuple[str, ...], lacks_questions: bool
) -> Job:
    text = "\n".join(sentences)[:LONGEST_SECTION]
    questions, cards = (MOST_QUESTIONS, MOST_CARDS) if len(text) > LONG_SECTION else USUAL_COUNTS
    questions = (MOST_QUESTIONS if _is_foreign(language) else questions) * lacks_questions
    return Job(
        # Not the whole path, or a new title would have the whole lesson read again.
        state_digest([language, headings[-1], sentences]),
        _messages(
            "section", language, headings=headings, text=text, questions=questions, cards=cards
        ),
        questions * QUESTION_TOKENS + cards * CARD_TOKENS,
        partial(parse_section, sentences=sentences),
    )


def _messages(prompt: str, language: str, **data: object) -> tuple[Message, Message]:
    return (
        Message("system", _instructions(prompt, language)),
        Message("user", json.dumps(data, ensure_ascii=False)),
    )


@cache
def _instructions(prompt: str, language: str) -> str:
    text = (files(__package__) / "prompts" / f"{prompt}.txt").read_text(encoding="utf-8")
    if prompt == "section" and _is_foreign(language):
        text += f"Write every second Q line in casual {_LANGUAGES[settings.LANGUAGE_CODE]} instead."
    return text.strip().replace("{language}", _LANGUAGES[language])


def _is_foreign(language: str) -> bool:
    """Whether students may well ask in another language than the course's."""
    return language != settings.LANGUAGE_CODE
