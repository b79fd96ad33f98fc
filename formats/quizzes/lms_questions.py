"""What the readers of other systems' exports share.

Nobody mends an export by hand, so a question that can't be asked is left out and named, where a
broken GIFT or Aiken question stops its file.
"""

import html
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.questions import NOTHING, Answer, QuestionContent, question_problems
from formats.base.errors import LeftOutNote
from formats.quizzes.gift.text import Format, TextReader
from formats.quizzes.quiz_file import (
    BrokenQuestion,
    QuestionEntry,
    QuizFile,
    UnsupportedQuestion,
    at_line,
    check,
)
from text.clean import fold_text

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

    def worth(self, points: Decimal | None) -> "ParsedQuestion":
        """A quiz may give it other points than its own."""
        return self if points is None else replace(self, points=points)


@dataclass
class Texts(TextReader):
    """Converts the texts of one question, and collects what its author should know."""

    default: Format = Format.MOODLE
    doubts: list[str] = field(default_factory=list)
    keeps_order: bool = False

    def ignore_case(self, answers: Sequence[Answer]) -> None:
        credits = {fold_text(each.text): each.credit for each in answers}
        if any(credits[fold_text(each.text)] != each.credit for each in answers):
            raise UnsupportedQuestion(_("Left out: its answers differ only in capital letters."))
        self.doubts.append(_("Capital letters counted in its answer. Here they don’t."))

    def lose_feedback(self) -> None:
        self.doubts.append(_("Its hints, or feedback on the answer as a whole, are not imported."))


def read_question(
    line: int,
    name: str,
    start: str,
    points: Decimal | None,
    build: Callable[[Texts], QuestionContent],
) -> ParsedQuestion:
    name, texts, content = " ".join(name.split())[:200], Texts(), None
    name = "" if _NO_NAME.fullmatch(name) else name
    try:
        content, remarks = _checked(build(texts), texts)
    except UnsupportedQuestion as error:
        remarks = [str(error)]
    except BrokenQuestion as error:
        remarks = [_("Left out. %(cause)s") % {"cause": error}]
    label = Truncator(name or plain_words(start[:2000])).chars(50)
    worth = Decimal(1) if points is None else points
    unique = tuple(dict.fromkeys(remarks))
    return ParsedQuestion(line, name, label, worth, content, unique, texts.keeps_order)


def _checked(content: QuestionContent, texts: Texts) -> tuple[QuestionContent, list[str]]:
    if texts.lost_media:
        if question_problems(content):
            raise UnsupportedQuestion(_("Left out: it depends on pictures, sound or video."))
        texts.doubts.append(_("Its pictures, sound or video are not imported."))
    return content, texts.doubts + check(content)


def plain_words(source: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", source)).split())


def joined(*texts: str) -> str:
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


def assemble(readings: Sequence[ParsedQuestion], settings: dict[str, object]) -> QuizFile:
    quiz = QuizFile(dict(settings))
    for each in readings:
        said = (f"“{each.label}”. {remark}" for remark in each.remarks)
        notes = [at_line(each.line, note) if each.line else note for note in said]
        quiz.notes += notes if each.content else map(LeftOutNote, notes)
    usable = [(each, each.content) for each in readings if each.content]
    points = _whole_points([each.points for each, _content in usable], quiz.notes)
    for (each, content), worth in zip(usable, points, strict=True):
        quiz.questions.append(QuestionEntry(each.line, each.name, content, points=worth))
    if any(each.keeps_order for each, _content in usable):
        quiz.settings["shuffles_choices"] = False
    is_limited = settings.get("attempt_limit") and settings.get("is_graded", True)
    if usable and is_limited and "pass_mark" not in settings:
        # The usual mark would lock a student who has used up the attempts out of the module.
        quiz.settings["pass_mark"] = 0
        quiz.notes.append(_("It limits attempts and states no pass mark, so any score passes."))
    return quiz


def _whole_points(points: list[Decimal], notes: list[str]) -> list[int]:
    """In the same proportion, so that scores stay the same: 0.5 and 1.5 become 1 and 3."""
    exact = [Fraction(max(each, NOTHING)).limit_denominator(1000) for each in points]
    if not any(exact):
        return [1] * len(exact)
    if any(each.denominator > 1 or each > MAX_POINTS for each in exact):
        multiple = math.lcm(*(each.denominator for each in exact))
        step = Fraction(math.gcd(*(int(each * multiple) for each in exact)), multiple)
        step = max(step, max(exact) / MAX_POINTS)
        exact = [each / step for each in exact]
    whole = [max(1, round(each)) for each in exact]
    if whole != exact:
        notes.append(_("Its questions’ points were rounded to whole numbers from 1 to 100."))
    return whole
