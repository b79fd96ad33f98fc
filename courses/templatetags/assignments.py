"""Filters for the pages of assignments."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template

from content.rubrics import Criterion, Level, Rubric
from courses.models import Mark

register = template.Library()


@register.filter
def moment(logged: str) -> datetime:
    return datetime.fromisoformat(logged)


@register.filter
def rated(
    rubric: Rubric, mark: Mark | Mapping[str, Any]
) -> list[tuple[Criterion, Level | None, str]]:
    """Each criterion with its level and remark, in a mark or in the log's copy of one."""
    ratings = (mark if isinstance(mark, Mark) else Mark(verdicts=mark["verdicts"])).ratings
    return [
        (criterion, None if rating.level is None else criterion.levels[rating.level], rating.remark)
        for criterion, rating in zip(rubric.criteria, ratings, strict=False)
    ]
