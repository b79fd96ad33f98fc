"""What the readers of other systems' exports share.

Nobody mends an export by hand, so a question that can't be asked is left out and named, where a
broken GIFT or Aiken question stops its file.
"""

import html
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.pictures import CheckedPicture
from content.questions import NOTHING, QuestionContent, question_problems
from formats.base.errors import LeftOutNote
from formats.quizzes.gift.text import TextReader
from formats.quizzes.quiz_file import (
    BrokenQuestion,
    QuestionEntry,
    QuizFile,
    UnsupportedQuestion,
    at_line,
    check_question,
)

MAX_POINTS = 100
# Of one file, with the questions that are left out.
MAX_READ = 1000

# Canvas names every question so. Without a name, a question is known by its text.
_NO_NAME = re.compile(r"(?:question|pertanyaan|soal)? ?\d*", re.IGNORECASE)


@dataclass(frozen=True)
class ParsedQuestion:
    line: int
    name: str
    # Its name or its first words, for the report.
    label: str
    points: Decimal
    # None if it is left out.
    content: QuestionContent | None
    remarks: tuple[str, ...]
    keeps_order: bool = False
    pictures: Mapping[str, CheckedPicture] = field(default_factory=dict)

    def with_points(self, points: Decimal | None) -> "ParsedQuestion":
        """This question with the points that a quiz gives it, if it gives any."""
        return self if points is None else replace(self, points=points)


@dataclass
class QuestionTexts(TextReader):
    """Converts the texts of one question, and collects what its author should know."""

    keeps_order: bool = False

    def warn_lost_feedback(self) -> None:
        self.warnings.append(
            _("Its hints, or feedback on the answer as a whole, are not imported.")
        )


def read_question(
    line: int,
    name: str,
    start: str,
    points: Decimal | None,
    build: Callable[[QuestionTexts], QuestionContent],
) -> ParsedQuestion:
    name, texts, content = " ".join(name.split())[:200], QuestionTexts(), None
    name = "" if _NO_NAME.fullmatch(name) else name
    try:
        content, remarks = _validate(build(texts), texts)
    except UnsupportedQuestion as error:
        remarks = [str(error)]
    except BrokenQuestion as error:
        remarks = [_("Left out. %(cause)s") % {"cause": error}]
    label = Truncator(name or strip_html(start[:2000])).chars(50)
    worth = Decimal(1) if points is None else points
    unique = tuple(dict.fromkeys(remarks))
    pictures = texts.pictures.found
    return ParsedQuestion(line, name, label, worth, content, unique, texts.keeps_order, pictures)


def _validate(content: QuestionContent, texts: QuestionTexts) -> tuple[QuestionContent, list[str]]:
    if texts.lost_media:
        if question_problems(content):
            raise UnsupportedQuestion(_("Left out: it depends on pictures, sound or video."))
        texts.warnings.append(_("Its pictures, sound or video are not imported."))
    return content, texts.warnings + check_question(content)


def strip_html(source: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", source)).split())


def join_texts(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def unsupported(kind: str) -> UnsupportedQuestion:
    reasons = {
        "essay": _("Left out: essay questions are not supported."),
        "description": _("Left out: it is only text, with nothing to answer."),
        "gaps": _("Left out: questions with several gaps are not supported."),
        "calculated": _("Left out: questions with random numbers are not supported."),
    }
    other = _("Left out: questions of the type “%(type)s” are not supported.")
    return UnsupportedQuestion(reasons.get(kind) or other % {"type": kind[:60]})


def build_quiz(questions: Sequence[ParsedQuestion], settings: dict[str, object]) -> QuizFile:
    quiz = QuizFile(dict(settings))
    for question in questions:
        remarks = (f"“{question.label}”. {remark}" for remark in question.remarks)
        notes = [at_line(question.line, note) if question.line else note for note in remarks]
        quiz.notes += notes if question.content else map(LeftOutNote, notes)
    usable = [(question, question.content) for question in questions if question.content]
    points = _whole_points([question.points for question, _content in usable], quiz.notes)
    for (question, content), worth in zip(usable, points, strict=True):
        quiz.questions.append(QuestionEntry(question.line, question.name, content, points=worth))
        quiz.pictures |= question.pictures
    if any(question.keeps_order for question, _content in usable):
        quiz.settings["shuffles_choices"] = False
    return quiz


def pass_mark(needed: Decimal | None, most: Decimal | None, notes: list[str]) -> dict[str, object]:
    """The setting for a quiz that asks for `needed` points of `most`, if it asks for any."""
    if not (needed and most and 0 < needed <= most):
        return {}
    mark, rest = divmod(Fraction(needed) * 100, Fraction(most))
    if rest:
        notes.append(_("Its pass mark was rounded down to %(mark)d.") % {"mark": mark})
    return {"pass_mark": mark}


def waive_pass_mark(quiz: QuizFile) -> None:
    """Let a quiz that had no pass mark hold nobody back, as in the system that it comes from."""
    # It keeps the usual mark. With one of 0, a blank attempt would pass and be shown the key.
    if quiz.questions and quiz.settings.get("is_graded", True) and "pass_mark" not in quiz.settings:
        quiz.settings["is_required"] = False
        quiz.notes.append(_("It states no pass mark, so its module can be finished without it."))


def _whole_points(points: list[Decimal], notes: list[str]) -> list[int]:
    """Scale points to whole numbers in the same proportion: 0.5 and 1.5 become 1 and 3."""
    exact = [Fraction(max(value, NOTHING)).limit_denominator(1000) for value in points]
    if not any(exact):
        return [1] * len(exact)
    if any(value.denominator > 1 or value > MAX_POINTS for value in exact):
        multiple = math.lcm(*(value.denominator for value in exact))
        step = Fraction(math.gcd(*(int(value * multiple) for value in exact)), multiple)
        step = max(step, max(exact) / MAX_POINTS)
        exact = [value / step for value in exact]
    whole = [max(1, round(value)) for value in exact]
    if whole != exact:
        notes.append(_("Its questions’ points were rounded to whole numbers from 1 to 100."))
    return whole
