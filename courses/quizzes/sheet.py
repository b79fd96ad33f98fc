"""An attempt as a form: what its page is given, which holds no key, and what comes back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from content.questions import MAX_ANSWER_TEXT, TRUE, Answer, QuestionKind
from courses.quizzes.marks import Response
from courses.quizzes.paper import PaperItem
from text.clean import clean
from text.numbers import format_number, read_number


class BadResponse(Exception):
    """An answer that can't be saved, with a message for the student."""


@dataclass(frozen=True)
class Choice:
    value: str
    text: str
    is_chosen: bool


@dataclass(frozen=True)
class Pair:
    text: str
    choices: list[Choice]


@dataclass(frozen=True)
class AnswerField:
    number: int
    kind: QuestionKind
    text: str
    points: int
    # The saved response. It comes back with the form, to tell what was changed on this page.
    shown: str
    choices: list[Choice]
    pairs: list[Pair]
    typed: str
    warning: str


def answer_fields(
    items: Sequence[PaperItem], responses: Mapping[str, Response]
) -> list[AnswerField]:
    return [_field(n, item, responses.get(str(n), [])) for n, item in enumerate(items, 1)]


def _field(number: int, item: PaperItem, response: Response) -> AnswerField:
    kind, choices, pairs, typed = item.content.kind, [], [], ""
    if kind in (QuestionKind.SHORT, QuestionKind.NUMERIC):
        typed = "".join(response)
    elif kind == QuestionKind.MATCHING:
        given = zip(item.pairs, response or [""] * len(item.pairs), strict=True)
        pairs = [Pair(pair.text, _choices(item.matches, [place])) for pair, place in given]
    else:
        choices = _choices([choice_label(kind, row) for row in item.content.answers], response)
    text, shown, note = item.content.text, json.dumps(response), answer_warning(item, response)
    return AnswerField(number, kind, text, item.points, shown, choices, pairs, typed, note)


def _choices(texts: Sequence[str], chosen: Response) -> list[Choice]:
    return [Choice(str(place), text, str(place) in chosen) for place, text in enumerate(texts)]


def choice_label(kind: QuestionKind, choice: Answer) -> str:
    if kind == QuestionKind.TRUE_FALSE:
        return _("True") if choice.text == TRUE else _("False")
    return choice.text


def answer_warning(item: PaperItem, response: Response) -> str:
    if item.content.kind != QuestionKind.NUMERIC or not response:
        return ""
    if (number := read_number(response[0], item.language)) is None:
        return _("This is not read as a number. Use digits, like 1500 or 2.5.")
    if len(number.readings) == 1:
        return ""
    meant, other = (format_number(value.normalize(), item.language) for value in number.readings)
    note = _("This is read as %(meant)s. If you mean %(other)s, write it so.")
    return note % {"meant": meant, "other": other}


def changed_responses(form: QueryDict, items: Sequence[PaperItem]) -> dict[str, Response]:
    """The answers changed on the sending page, so stale tabs erase none. Raises `BadResponse`."""
    changes = {}
    for number, item in enumerate(items, 1):
        if (shown := form.get(f"shown-{number}")) is not None:
            response = _parse_response(number, item, form.getlist(f"answer-{number}"))
            if json.dumps(response) != shown:
                changes[str(number)] = response
    return changes


def _parse_response(number: int, item: PaperItem, values: list[str]) -> Response:
    values = [" ".join(clean(value).split()) for value in values]
    if not any(values):
        return []
    if max(map(len, values)) > MAX_ANSWER_TEXT:
        problem = _("Not saved: the answer to question %(number)d has over %(most)d characters.")
        raise BadResponse(problem % {"number": number, "most": MAX_ANSWER_TEXT})
    if not _is_offered(item, values):
        problem = _("Not saved: the answer to question %(number)d is not among its choices.")
        raise BadResponse(problem % {"number": number})
    return sorted(set(values)) if item.content.kind == QuestionKind.MULTIPLE else values


def _is_offered(item: PaperItem, values: list[str]) -> bool:
    match item.content.kind:
        case QuestionKind.SHORT | QuestionKind.NUMERIC:
            return len(values) == 1
        case QuestionKind.MATCHING:
            places = {"", *map(str, range(len(item.matches)))}
            return len(values) == len(item.pairs) and places.issuperset(values)
    places = set(map(str, range(len(item.content.answers))))
    takes_several = item.content.kind == QuestionKind.MULTIPLE
    return (len(values) == 1 or takes_several) and places.issuperset(values)
