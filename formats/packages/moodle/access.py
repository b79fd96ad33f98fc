"""Who could open a section or an activity, and from when."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from formats.base.xmltree import integer_of, text_of
from formats.packages.plan import Access, PackagePlan, if_future

# Every student can come to meet these. Any other rule keeps some of them out.
_ATTAINABLE = {"date", "completion", "grade"}
_LAST_SECOND = 4_000_000_000


def from_epoch(seconds: object) -> datetime | None:
    if isinstance(seconds, int) and 0 < seconds < _LAST_SECOND:
        return datetime.fromtimestamp(seconds, UTC)
    return None


def access_of(settings: Element, title: object, plan: PackagePlan) -> Access:
    """Read the visibility and access rules of a module.xml or a section.xml."""
    rules = [*_old_rules(settings), *_rules(text_of(settings, "availabilityjson"))]
    rules += _rules(text_of(settings, "availability"))
    starts = [rule for rule in rules if rule["type"] == "date" and rule.get("d") == ">="]
    release = max(
        filter(None, (if_future(from_epoch(rule.get("t"))) for rule in starts)), default=None
    )
    is_restricted = any(rule["type"] not in _ATTAINABLE for rule in rules)
    if is_restricted:
        plan.remark(title, _("Only some students could open it, so it is a draft."))
    elif len(rules) > len(starts):
        plan.remark(
            title, _("Its closing date, or conditions on grades and progress, are dropped.")
        )
    return Access(is_restricted or text_of(settings, "visible") == "0", release)


def _rules(source: str) -> list[dict[str, Any]]:
    try:
        return list(_leaves(json.loads(source))) if source else []
    except (ValueError, RecursionError):
        return [{"type": "unknown"}]


def _leaves(tree: Any, is_negated: bool = False) -> Iterator[dict[str, Any]]:
    if not isinstance(tree, dict):
        raise ValueError
    if isinstance(tree.get("c"), list):
        for child in tree["c"]:
            yield from _leaves(child, is_negated != str(tree.get("op")).startswith("!"))
    else:
        direction = {">=": "<", "<": ">="}.get(str(tree.get("d"))) if is_negated else tree.get("d")
        yield {**tree, "type": str(tree.get("type")), "d": direction}


def _old_rules(settings: Element) -> Iterator[dict[str, Any]]:
    """The access rules of a backup from before Moodle 2.7, in the later form."""
    for field, direction in (("availablefrom", ">="), ("availableuntil", "<")):
        if seconds := integer_of(settings, field):
            yield {"type": "date", "d": direction, "t": seconds}
    if settings.find(".//availability/sourcecmid") is not None:
        yield {"type": "completion"}
    is_grouped = integer_of(settings, "groupmembersonly") or (
        settings.tag == "section" and integer_of(settings, "groupingid")
    )
    if is_grouped or settings.find(".//availability_field") is not None:
        yield {"type": "group"}
