"""Questions and their answers as plain values, and the checks that make a question valid."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from text.clean import fold_text
from text.numbers import MAX_DIGITS

MAX_QUESTIONS = 200
MAX_ANSWERS = 20
MAX_TEXT = 10_000
MAX_ANSWER_TEXT = 1000

FULL, NOTHING = Decimal(100), Decimal(0)
TRUE, FALSE = "true", "false"
TRUTH = {TRUE: True, "benar": True, FALSE: False, "salah": False}
# No kind of answer means “any other number”, but a tolerance this wide does.
ANY_DISTANCE = Decimal(10 ** (MAX_DIGITS - 1))

_PLAIN_NUMBER = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(\.[0-9]{{1,{MAX_DIGITS}}})?")


class QuestionKind(TextChoices):
    SINGLE = "single", gettext_lazy("Choose one")
    MULTIPLE = "multiple", gettext_lazy("Choose all that apply")
    TRUE_FALSE = "true_false", gettext_lazy("True or false")
    SHORT = "short", gettext_lazy("Short answer")
    NUMERIC = "numeric", gettext_lazy("Number")
    MATCHING = "matching", gettext_lazy("Matching")


class Scoring(TextChoices):
    """Whose rules mark a question. An imported one keeps those of the system that it came from."""

    PANDU = "pandu", "Pandu"
    GIFT = "gift", gettext_lazy("Moodle, but slips of typing are forgiven")
    MOODLE = "moodle", "Moodle"
    MOODLE_CASE = "moodle_case", gettext_lazy("Moodle, and capital letters count")
    CANVAS = "canvas", "Canvas"

    @property
    def is_moodle(self) -> bool:
        return self in (Scoring.GIFT, Scoring.MOODLE, Scoring.MOODLE_CASE)


class GradeMethod(TextChoices):
    HIGHEST = "highest", gettext_lazy("The highest")
    MEAN = "mean", gettext_lazy("The mean of all")
    FIRST = "first", gettext_lazy("The first")
    LAST = "last", gettext_lazy("The last")


@dataclass(frozen=True)
class Answer:
    """One row of a question's key. By the kind of question, `text` is:

    single, multiple  a choice, in Markdown
    true_false        TRUE or FALSE; see `true_or_false`
    short             accepted text, in which * stands for anything and \\* for a star
    numeric           a number like -1500.25, which may be off by `tolerance`; see `number_answer`
    matching          what `match` belongs to, in Markdown. If empty, `match` is a decoy.
                      `match` itself is plain text.
    """

    text: str
    # Percent. Below 0, it is a choice's penalty. Matching ignores it.
    credit: Decimal = NOTHING
    feedback: str = ""
    tolerance: Decimal = NOTHING
    match: str = ""

    def as_json(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items()}

    @classmethod
    def from_json(cls, row: Mapping[str, str]) -> Self:
        credit, tolerance = Decimal(row["credit"]), Decimal(row["tolerance"])
        return cls(row["text"], credit, row["feedback"], tolerance, row["match"])


@dataclass(frozen=True)
class QuestionContent:
    """A question with its key. Texts are Markdown, and `feedback` is shown after any answer."""

    kind: QuestionKind
    text: str
    answers: tuple[Answer, ...]
    feedback: str = ""
    scoring: Scoring = Scoring.PANDU

    @property
    def asked_texts(self) -> list[str]:
        """The Markdown that is shown before the question is answered."""
        is_typed = self.kind in (QuestionKind.SHORT, QuestionKind.NUMERIC)
        return [self.text, *(answer.text for answer in self.answers if not is_typed)]

    @property
    def texts(self) -> list[str]:
        return [*self.asked_texts, self.feedback, *(answer.feedback for answer in self.answers)]


def true_or_false(is_true: bool, if_right: str = "", if_wrong: str = "") -> tuple[Answer, ...]:
    if is_true:
        return Answer(TRUE, FULL, if_right), Answer(FALSE, NOTHING, if_wrong)
    return Answer(TRUE, NOTHING, if_wrong), Answer(FALSE, FULL, if_right)


def number_answer(
    value: Decimal, tolerance: Decimal = NOTHING, credit: Decimal = FULL, feedback: str = ""
) -> Answer:
    # Written out, 1e999999 would fill a megabyte only to be refused.
    text = f"{value:f}" if abs(value.adjusted()) <= MAX_DIGITS else str(value)
    return Answer(text, credit, feedback, tolerance)


def question_problems(content: QuestionContent) -> list[str]:
    """List why a question can't be asked, for its author. Only one with none may be stored."""
    found = list(_check_common(content))
    return found or list(dict.fromkeys(_CHECKS[content.kind](content.answers)))


def _check_common(content: QuestionContent) -> Iterator[str]:
    answers = content.answers
    if not content.text.strip():
        yield _("The question has no text.")
    if max(map(len, [content.text, content.feedback, *(a.feedback for a in answers)])) > MAX_TEXT:
        yield _("A question or its feedback may have %(most)d characters.") % {"most": MAX_TEXT}
    if len(answers) > MAX_ANSWERS:
        yield _("A question may have %(most)d answers.") % {"most": MAX_ANSWERS}
    if any(max(len(a.text), len(a.match)) > MAX_ANSWER_TEXT for a in answers):
        yield _("An answer may have %(most)d characters.") % {"most": MAX_ANSWER_TEXT}
    if not all(a.credit.is_finite() and abs(a.credit) <= FULL for a in answers):
        yield _("An answer’s credit must be between -100 and 100 percent.")
    if content.kind != QuestionKind.MATCHING and not all(fold_text(a.text) for a in answers):
        yield _("An answer has no text.")


def _check_one_right(answers: tuple[Answer, ...]) -> Iterator[str]:
    if not any(answer.credit == FULL for answer in answers):
        yield _("No answer is marked as fully right.")


def _check_choices(answers: tuple[Answer, ...]) -> Iterator[str]:
    if len(answers) < 2:
        yield _("Give at least two choices.")
    yield from _check_repeats([answer.text for answer in answers])


def _check_repeats(texts: list[str]) -> Iterator[str]:
    # Case counts: a question about code may offer both `True` and `true`.
    texts = [text.strip() for text in texts]
    for text in texts:
        if texts.count(text) > 1:
            yield _("“%(text)s” is there twice.") % {"text": text[:80]}


def _check_single(answers: tuple[Answer, ...]) -> Iterator[str]:
    yield from _check_choices(answers)
    yield from _check_one_right(answers)


def _check_multiple(answers: tuple[Answer, ...]) -> Iterator[str]:
    yield from _check_choices(answers)
    if not any(answer.credit > 0 for answer in answers):
        yield _("No answer is marked as right.")


def _check_true_false(answers: tuple[Answer, ...]) -> Iterator[str]:
    texts, credits = [a.text for a in answers], sorted(a.credit for a in answers)
    if texts != [TRUE, FALSE] or credits != [NOTHING, FULL]:
        yield _("Say whether the statement is true or false.")


def _check_numeric(answers: tuple[Answer, ...]) -> Iterator[str]:
    for answer in answers:
        if not _PLAIN_NUMBER.fullmatch(answer.text):
            yield _("“%(text)s” is not a number.") % {"text": answer.text[:80]}
        if not answer.tolerance.is_finite() or not 0 <= answer.tolerance < 10**MAX_DIGITS:
            yield _("A tolerance must be a number, and not below 0.")
    yield from _check_one_right(answers)


def _check_matching(answers: tuple[Answer, ...]) -> Iterator[str]:
    items = [answer.text for answer in answers if answer.text.strip()]
    if len(items) < 2 or len({answer.match for answer in answers}) < 2:
        yield _("Give at least two pairs, with different matches.")
    if not all(fold_text(answer.match) for answer in answers):
        yield _("An item has nothing to match it.")
    yield from _check_repeats(items)


_CHECKS = {
    QuestionKind.SINGLE: _check_single,
    QuestionKind.MULTIPLE: _check_multiple,
    QuestionKind.TRUE_FALSE: _check_true_false,
    QuestionKind.SHORT: _check_one_right,
    QuestionKind.NUMERIC: _check_numeric,
    QuestionKind.MATCHING: _check_matching,
}


class ReviewTime(TextChoices):
    AT_ONCE = "at_once", gettext_lazy("Right after each attempt")
    WHEN_DONE = "when_done", gettext_lazy("Once the student has passed, or can’t try again")
    AFTER_CLOSE = "after_close", gettext_lazy("After the quiz closes")
    NEVER = "never", gettext_lazy("Never: only the score")
