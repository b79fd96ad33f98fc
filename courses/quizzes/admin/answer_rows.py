"""The admin's table of a question's answers, as an editor types them."""

from dataclasses import dataclass, fields
from decimal import Decimal, InvalidOperation
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from content.questions import (
    FULL,
    MAX_ANSWERS,
    NOTHING,
    Answer,
    QuestionContent,
    QuestionKind,
    number_answer,
)
from courses.quizzes.numeric_answers import in_asked_unit, is_share
from text.clean import clean
from text.numbers import format_number, read_number

_USUAL_CREDITS = ["100", "0", "75", "50", "25", "-25", "-50", "-100"]
_FIRST_ROWS = 4


@dataclass(frozen=True)
class AnswerRow:
    """One answer as typed. It has a box for every kind, so switching kinds loses nothing."""

    text: str = ""
    match: str = ""
    tolerance: str = ""
    # The credit is two lists, because a new choice starts as wrong and a typed answer as right.
    if_chosen: str = "0"
    if_typed: str = "100"
    feedback: str = ""


@dataclass(frozen=True)
class AnswerRows:
    filled: tuple[AnswerRow, ...] = ()

    def __str__(self) -> str:
        """The rows as text, for the diff that shows an editor another's change."""
        return "\n".join(" | ".join(filter(None, vars(row).values())) for row in self.filled)


def rows_of(content: QuestionContent, language: str) -> AnswerRows:
    if content.kind == QuestionKind.TRUE_FALSE:
        return AnswerRows()
    return AnswerRows(tuple(_row(answer, content.kind, language) for answer in content.answers))


def _row(answer: Answer, kind: QuestionKind, language: str) -> AnswerRow:
    is_numeric = kind == QuestionKind.NUMERIC
    text = format_number(Decimal(answer.text), language) if is_numeric else answer.text
    tolerance = format_number(answer.tolerance, language) if answer.tolerance else ""
    credit = f"{answer.credit.normalize():f}"
    return AnswerRow(text, answer.match, tolerance, credit, credit, answer.feedback)


def answers_of(
    rows: AnswerRows, kind: QuestionKind, question: str, language: str
) -> tuple[Answer, ...]:
    """Parse the typed rows into answers. Raises `ValidationError`."""
    return tuple(_answer(row, kind, question, language) for row in rows.filled)


def _answer(row: AnswerRow, kind: QuestionKind, question: str, language: str) -> Answer:
    if kind == QuestionKind.MATCHING:
        return Answer(row.text, feedback=row.feedback, match=row.match)
    is_typed = kind in (QuestionKind.SHORT, QuestionKind.NUMERIC)
    credit = _credit(row.if_typed if is_typed else row.if_chosen)
    if kind != QuestionKind.NUMERIC:
        return Answer(row.text, credit, row.feedback)
    if "%" in row.tolerance and "%" not in row.text:
        raise ValidationError(_("Write the tolerance as an amount, not as a percentage."))
    tolerance = _number(row.tolerance, question, language) if row.tolerance else NOTHING
    value = _number(row.text, question, language)
    # A student who typed the key as it stands here would be marked wrong.
    if "%" in row.text and credit == FULL and value and is_share(question, abs(value)):
        raise ValidationError(_("Say in the question that the answer is a percentage."))
    return number_answer(value, tolerance, credit, row.feedback)


def _credit(text: str) -> Decimal:
    try:
        return Decimal(text)
    except InvalidOperation:
        raise _not_a_number(text) from None


def _number(text: str, question: str, language: str) -> Decimal:
    if number := read_number(text.removeprefix("±"), language):
        return in_asked_unit(number, question)
    raise _not_a_number(text)


def _not_a_number(text: str) -> ValidationError:
    return ValidationError(_("“%(text)s” is not a number.") % {"text": text[:80]})


def _credit_label(credit: str) -> str:
    if credit in ("100", "0"):
        return _("Correct") if credit == "100" else _("Incorrect")
    label = _("Penalty (%(share)s)") if credit.startswith("-") else _("Partly correct (%(share)s)")
    return label % {"share": f"{credit}%"}


class AnswerRowsWidget(forms.Widget):
    class Media:
        css = {"all": ["css/quiz-admin.css"]}
        js = [forms.widgets.Script("js/quiz/answer-rows.js", type="module")]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> AnswerRows:
        columns = [data.getlist(f"{name}-{field.name}") for field in fields(AnswerRow)]
        rows = (
            AnswerRow(*(clean(v).strip() for v in values)) for values in zip(*columns, strict=False)
        )
        return AnswerRows(tuple(row for row in rows if row.text or row.match or row.feedback))

    def id_for_label(self, id_: str) -> str:
        return ""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = list((value or AnswerRows()).filled) or [AnswerRow()] * _FIRST_ROWS
        # An imported question may have a credit that the list doesn't offer.
        used = [credit for row in rows for credit in (row.if_chosen, row.if_typed)]
        credits = [(value, _credit_label(value)) for value in dict.fromkeys(_USUAL_CREDITS + used)]
        context = {"name": name, "rows": rows, "credits": credits, "most": MAX_ANSWERS}
        return render_to_string("quizzes/admin/answers.html", context)
