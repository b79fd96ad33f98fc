"""Find an item's key by running its own marking rules on each possible response.

QTI has no field for the right answer, and every system words its rules differently.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from content.questions import FULL, NOTHING
from formats.base.xmltree import parse_decimal, text_of
from formats.quizzes.quiz_file import UnsupportedQuestion

MAX_RULE_ELEMENTS = 2000

# What was chosen or typed, by the name of the response. "" stands for an item's only response.
Response = Mapping[str, frozenset[str]]

# Some systems count a student's mistakes in a variable of their own.
_MISTAKES = re.compile("incorrect|wrong", re.IGNORECASE)


@dataclass(frozen=True)
class Marking:
    score: Decimal
    # The names of the feedback that is shown.
    feedback: tuple[str, ...]


def unclear_key() -> UnsupportedQuestion:
    return UnsupportedQuestion(_("Left out: the file does not say clearly which answer is right."))


def response_of(*values: str) -> Response:
    return {"": frozenset(values)}


class MarkingRules:
    def __init__(self, item: Element, takes_several: bool) -> None:
        self.rules = item.findall("resprocessing/respcondition")
        self.takes_several = takes_several
        declared = item.find("resprocessing/outcomes/decvar")
        self._least = None if declared is None else parse_decimal(declared.get("minvalue"))
        if sum(1 for rule in self.rules for _node in rule.iter()) > MAX_RULE_ELEMENTS:
            raise unclear_key()

    def run(self, response: Response) -> Marking:
        score, feedback, is_marked = NOTHING, list[str](), False
        for rule in self.rules:
            is_fallback = rule.find("conditionvar/other") is not None and bool(_changes(rule))
            if (is_fallback and is_marked) or not self._passes(rule.find("conditionvar"), response):
                continue
            score, is_marked = score_after(rule, score), is_marked or bool(_changes(rule))
            feedback += feedback_of(rule)
            if ends_marking(rule):
                break
        return Marking(score, tuple(feedback))

    def bounded(self, score: Decimal) -> Decimal:
        """A score, raised to the least that the item allows."""
        return score if self._least is None else max(score, min(self._least, NOTHING))

    def points_of_each(self, names: list[str], right: set[str]) -> dict[str, Decimal]:
        """What each choice adds to the score. Empty unless the rules simply add them up."""
        points = {name: self.run(response_of(name)).score for name in names}
        probes = [set(), right, set(names), *(right ^ {name} for name in names)]
        adds_up = all(
            self.run(response_of(*probe)).score == sum(points[name] for name in probe)
            for probe in probes
        )
        return points if adds_up else {}

    def rewarded(self) -> Iterator[Element]:
        """The comparisons that must hold for some rule to give points."""
        for rule in self.rules:
            if score_after(rule) > 0:
                yield from comparisons(rule.find("conditionvar"))

    def _passes(self, test: Element | None, response: Response) -> bool:
        if test is None:
            return False
        given = response.get("", response.get(test.get("respident", ""), frozenset()))
        results = (self._passes(child, response) for child in test)
        match test.tag:
            case "varequal":
                return text_of(test) in given
            case "varsubstring":
                return any(text_of(test) in value for value in given)
            case "conditionvar" | "and":
                return any(results) if self._lists_options(test) else all(results) and len(test) > 0
            case "or":
                return any(results)
            case "not":
                return not any(results)
            case "other":
                return True
            case "unanswered":
                return not given
        raise unclear_key()

    def _lists_options(self, test: Element) -> bool:
        """Whether a test lists several values for one response: Canvas means any of them."""
        if self.takes_several or test.tag != "conditionvar":
            return False
        is_flat = all(child.tag == "varequal" for child in test)
        return is_flat and len({child.get("respident") for child in test}) == 1


def comparisons(test: Element | None) -> Iterator[Element]:
    """The comparisons in a test that are not negated."""
    for child in test if test is not None else ():
        if child.tag in ("and", "or"):
            yield from comparisons(child)
        elif child.tag.startswith("var"):
            yield child


def ends_marking(rule: Element) -> bool:
    # Canvas leaves “continue” out of rules that add up, though its default is “No”.
    return rule.get("continue", "No" if _sets_score(rule) else "Yes").lower() == "no"


def feedback_of(rule: Element) -> list[str]:
    return [link.get("linkrefid", "") for link in rule.findall("displayfeedback")]


def score_after(rule: Element, score: Decimal = NOTHING) -> Decimal:
    for change in _changes(rule):
        text, action = text_of(change), change.get("action", "Set").lower()
        value = FULL if text.lower().endswith(".max") else parse_decimal(text)
        if value is None or action not in ("set", "add", "subtract"):
            raise unclear_key()
        score = {"set": value, "add": score + value, "subtract": score - value}[action]
    return score


def _changes(rule: Element) -> list[Element]:
    return [tag for tag in rule.findall("setvar") if not _MISTAKES.search(tag.get("varname", ""))]


def _sets_score(rule: Element) -> bool:
    return any(change.get("action", "Set").lower() == "set" for change in _changes(rule))
