"""An attempt as a form: what its page is given, which holds no key, and what comes back."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from courses.quizzes.marking import Response
from courses.quizzes.numbers import readings
from courses.quizzes.paper import Item
from courses.quizzes.questions import MAX_ANSWER_TEXT, TRUE, Answer, Kind
from courses.text.clean import clean


class BadResponse(Exception):
    """Its message is for the student."""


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
class Blank:
    number: int
    kind: Kind
    text: str
    points: int
    # The saved response. It comes back with the form, to tell what was changed on this page.
    shown: str
    choices: list[Choice]
    pairs: list[Pair]
    typed: str
    warning: str


def blanks(items: Sequence[Item], responses: Mapping[str, Response]) -> list[Blank]:
    return [_blank(n, item, responses.get(str(n), [])) for n, item in enumerate(items, 1)]


def _blank(number: int, item: Item, response: Response) -> Blank:
    kind, choices, pairs, typed = item.content.kind, [], [], ""
    if kind in (Kind.SHORT, Kind.NUMERIC):
        typed = "".join(response)
    elif kind == Kind.MATCHING:
        given = zip(item.pairs, response or [""] * len(item.pairs), strict=True)
        pairs = [Pair(pair.text, _choices(item.matches, [place])) for pair, place in given]
    else:
        choices = _choices([label(kind, each) for each in item.content.answers], response)
    shown, note = json.dumps(response), warning(item, response)
    return Blank(number, kind, item.content.text, item.points, shown, choices, pairs, typed, note)


def _choices(texts: Sequence[str], chosen: Response) -> list[Choice]:
    return [Choice(str(place), text, str(place) in chosen) for place, text in enumerate(texts)]


def label(kind: Kind, choice: Answer) -> str:
    if kind == Kind.TRUE_FALSE:
        return _("True") if choice.text == TRUE else _("False")
    return choice.text


def warning(item: Item, response: Response) -> str:
    if item.content.kind == Kind.NUMERIC and response and not readings(response[0]):
        return _("This is not read as a number. Use digits, like 1500 or 2.5.")
    return ""


def changed_in(form: QueryDict, items: Sequence[Item]) -> dict[str, Response]:
    """Only what the student changed on the page that sent it, so that a page left open on
    another device erases nothing. Raises `BadResponse`."""
    changes = {}
    for number, item in enumerate(items, 1):
        if (shown := form.get(f"shown-{number}")) is not None:
            response = _response(number, item, form.getlist(f"answer-{number}"))
            if json.dumps(response) != shown:
                changes[str(number)] = response
    return changes


def _response(number: int, item: Item, values: list[str]) -> Response:
    values = [" ".join(clean(each).split()) for each in values]
    if not any(values):
        return []
    if max(map(len, values)) > MAX_ANSWER_TEXT:
        problem = _("Not saved: the answer to question %(number)d has over %(most)d characters.")
        raise BadResponse(problem % {"number": number, "most": MAX_ANSWER_TEXT})
    if not _is_offered(item, values):
        problem = _("Not saved: the answer to question %(number)d is not among its choices.")
        raise BadResponse(problem % {"number": number})
    return sorted(set(values)) if item.content.kind == Kind.MULTIPLE else values


def _is_offered(item: Item, values: list[str]) -> bool:
    match item.content.kind:
        case Kind.SHORT | Kind.NUMERIC:
            return len(values) == 1
        case Kind.MATCHING:
            places = {"", *map(str, range(len(item.matches)))}
            return len(values) == len(item.pairs) and places.issuperset(values)
    places = set(map(str, range(len(item.content.answers))))
    return (len(values) == 1 or item.content.kind == Kind.MULTIPLE) and places.issuperset(values)
