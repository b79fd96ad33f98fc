"""The figures as `report --json` and the API give them."""

import json
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from budgets.amounts import format_exact
from budgets.figures.overview import Figures
from courses.models import Course


def as_record(found: Figures, course: Course | None) -> dict[str, Any]:
    """Convert figures to JSON values. Amounts are exact decimal strings."""
    fields = asdict(found)
    del fields["month_days_idr"]
    fields["targets"]["module_completion"] = fields.pop("module_completion")
    record = {
        "course": course and course.slug,
        **fields.pop("spend"),
        "monthly_cap_idr": found.month.cap_idr,
        "compaction_ratio": found.targets.compaction_ratio.value,
        "citation_quality": found.targets.citation_quality.value,
        **fields,
    }
    return json.loads(json.dumps(record, default=_plain))


def _plain(value: object) -> str:
    return format_exact(value) if isinstance(value, Decimal) else str(value)
