"""Who could open a section or an activity, from when, and after what."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.xmltree import integer_of, parse_decimal, text_of
from formats.packages.plan import Access, PackagePlan, Requirement

# Every student can come to meet these. Any other rule keeps some of them out.
_ATTAINABLE = ("date", "completion", "grade")
# Completing one of these is no more than reading its lesson, or passing its quiz.
_COMPLETED_HERE = ("page", "label", "url", "book", "resource", "folder", "quiz")
_COMPLETE, _PASSED, _PREVIOUS = "1", "2", "-1"
_LAST_SECOND = 4_000_000_000

Rule = dict[str, Any]


def from_epoch(seconds: object) -> datetime | None:
    if isinstance(seconds, int) and 0 < seconds < _LAST_SECOND:
        return datetime.fromtimestamp(seconds, UTC)
    return None


def access_between(opens: int, closes: int = 0) -> Access:
    """Access between two times in seconds, of which 0 is none."""
    return Access(opens >= _LAST_SECOND).within(
        Access.between(from_epoch(opens), from_epoch(closes))
    )


@dataclass
class AccessReader:
    plan: PackagePlan
    # The keys of activities by their ids, and those of quizzes by their grade items' ids.
    activities: dict[str, str] = field(default_factory=dict)
    graded: dict[str, str] = field(default_factory=dict)
    # The id of the last activity so far that tracks its completion.
    previous: str = ""

    def read(self, settings: Element, title: object) -> Access:
        """Read the visibility and access rules of a module.xml or a section.xml."""
        rules = [*_old_rules(settings), *_rules(text_of(settings, "availabilityjson"))]
        if settings.find("availability/*") is None:
            rules += _rules(text_of(settings, "availability"))
        access = Access(text_of(settings, "visible") == "0")
        for rule in rules:
            access = access.within(self._access_by(rule))
        if any(rule["type"] not in _ATTAINABLE for rule in rules):
            self.plan.remark(title, _("Only some students could open it, so it is a draft."))
        return access

    def _access_by(self, rule: Rule) -> Access:
        if rule["type"] not in _ATTAINABLE:
            return Access(is_draft=True)
        if rule["type"] != "date":
            return Access(after=frozenset([self._requirement(rule)]))
        seconds = int(parse_decimal(str(rule.get("t"))) or 0)
        is_start = (rule.get("d") == ">=") != rule["is_negated"]
        return access_between(seconds) if is_start else access_between(0, seconds)

    def _requirement(self, rule: Rule) -> Requirement:
        if rule["type"] == "grade":
            key = self.graded.get(str(rule.get("id")), "")
            is_known = rule.get("max") is None and not rule["is_negated"]
            return Requirement(key, is_known, score=parse_decimal(str(rule.get("min"))))
        name, state = str(rule.get("cm")), str(rule.get("e"))
        key = self.activities.get(self.previous if name == _PREVIOUS else name, "")
        is_known = key.partition("-")[0] in _COMPLETED_HERE and state in (_COMPLETE, _PASSED)
        return Requirement(key, is_known and not rule["is_negated"], is_pass=state == _PASSED)


def _rules(source: str) -> list[Rule]:
    try:
        return list(_leaves(json.loads(source))) if source else []
    except (ValueError, RecursionError):
        return [{"type": "unknown"}]


def _leaves(tree: Any, is_negated: bool = False) -> Iterator[Rule]:
    """A tree's rules. Where any one of them would have done, all are asked for."""
    if not isinstance(tree, dict):
        raise ValueError
    if isinstance(tree.get("c"), list):
        for child in tree["c"]:
            yield from _leaves(child, is_negated != str(tree.get("op")).startswith("!"))
    else:
        yield {**tree, "type": str(tree.get("type")), "is_negated": is_negated}


def _old_rules(settings: Element) -> Iterator[Rule]:
    """The access rules of a backup from before Moodle 2.7, in the later form."""
    rules: list[Rule] = []
    for name, direction in (("availablefrom", ">="), ("availableuntil", "<")):
        if seconds := integer_of(settings, name):
            rules.append({"type": "date", "d": direction, "t": seconds})
    for old in settings.iter("availability"):
        if activity := text_of(old, "sourcecmid"):
            state = text_of(old, "requiredcompletion")
            rules.append({"type": "completion", "cm": activity, "e": state})
        elif len(old):
            least, most = text_of(old, "grademin"), text_of(old, "grademax") or None
            item = text_of(old, "gradeitemid")
            rules.append({"type": "grade", "id": item, "min": least, "max": most})
    is_grouped = integer_of(settings, "groupmembersonly") or (
        settings.tag == "section" and integer_of(settings, "groupingid")
    )
    if is_grouped or settings.find(".//availability_field") is not None:
        rules.append({"type": "group"})
    return (rule | {"is_negated": False} for rule in rules)
