"""A quiz as a file states it, whatever the file's format."""

from dataclasses import dataclass, field, replace
from datetime import tzinfo

from django.utils.translation import gettext as _

from content.pictures import CheckedPicture
from content.questions import MAX_QUESTIONS, QuestionContent, QuestionKind, question_problems
from formats.base.errors import UnreadableFile

MAX_ERRORS_SHOWN = 10
_SUFFIXES = (".gift", ".gift.txt", ".aiken", ".aiken.txt", ".qti", ".qti.xml", ".moodle.xml")

# The fields of a quiz that go back to their default when its file stops stating them.
SETTINGS = (
    *("description", "is_graded", "pass_mark", "time_limit", "attempt_limit", "review"),
    *("opens_at", "opens_day", "closes_at", "closes_day", "shuffles_questions", "shuffles_choices"),
    *("hints_first", "is_required", "grade_method", "wait_minutes", "weight"),
)


@dataclass(frozen=True)
class QuizLocale:
    """How the course writes dates, times and numbers."""

    language: str
    zone: tzinfo


@dataclass(frozen=True)
class QuestionEntry:
    line: int = field(compare=False)
    name: str
    content: QuestionContent
    # A lesson's key, file name or title.
    lesson: str = ""
    points: int = 1


@dataclass
class QuizFile:
    # Only what the file states, by the quiz's field names.
    settings: dict[str, object] = field(default_factory=dict)
    questions: list[QuestionEntry] = field(default_factory=list)
    # What was left out, or may not mean what its author thinks.
    notes: list[str] = field(default_factory=list)
    # By the names that its texts give them.
    pictures: dict[str, CheckedPicture] = field(default_factory=dict)


class BrokenQuestion(Exception):
    """A fault that stops its file's import, since the quiz would have the wrong total."""


class UnsupportedQuestion(Exception):
    """A question that is left out and reported, while the rest of its file is imported."""


def at_line(line: int, remark: object) -> str:
    return _("Line %(line)d: %(remark)s") % {"line": line, "remark": remark}


def check_question(content: QuestionContent) -> list[str]:
    """Validate a question: raise `BrokenQuestion`, or return faults that only make it too easy."""
    faults = question_problems(content)
    if faults and (blocking := question_problems(_without_repeated_pairs(content))):
        raise BrokenQuestion(" ".join(blocking))
    return faults


def too_many_questions() -> UnreadableFile:
    problem = _("A quiz may have %(most)d questions. Split the file.")
    return UnreadableFile(problem % {"most": MAX_QUESTIONS})


def check_quiz(quiz: QuizFile, errors: list[str]) -> None:
    if errors:
        hidden = len(errors) - MAX_ERRORS_SHOWN
        more = [_("Further faults: %(count)d.") % {"count": hidden}] * (hidden > 0)
        raise UnreadableFile("\n".join(errors[:MAX_ERRORS_SHOWN] + more))
    if len(quiz.questions) > MAX_QUESTIONS:
        raise too_many_questions()
    if not quiz.questions:
        problem = _("It holds no question that can be used.")
        raise UnreadableFile("\n".join([problem, *quiz.notes[:MAX_ERRORS_SHOWN]]))


def _without_repeated_pairs(content: QuestionContent) -> QuestionContent:
    """Tell apart repeated pairs and shared matches. Other systems allow them; marking works."""
    if content.kind != QuestionKind.MATCHING or not all(answer.match for answer in content.answers):
        return content
    matches = {pair.text: pair.match for pair in content.answers}
    if any(pair.text and matches[pair.text] != pair.match for pair in content.answers):
        return content
    distinct = (
        replace(pair, text=pair.text and f"{pair.text}{n}", match=f"{pair.match}{n}")
        for n, pair in enumerate(content.answers)
    )
    return replace(content, answers=tuple(distinct))


def is_named_as_quiz(name: str) -> bool:
    return name.endswith(_SUFFIXES)
