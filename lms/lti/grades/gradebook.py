"""A platform's gradebook, as far as Pandu may read and write it."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from pydantic import Field
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.utils import add_param_to_url

from lms.lti.messages import Claims, Line, Url
from lms.lti.services import LINE_ITEM, RESULTS, SCORE, Connector
from lms.lti.targets import SCORE_MAXIMUM
from lms.models import LinkedContext

CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


class Column(Claims, frozen=True):
    """A line item."""

    id: Url
    label: Line = ""
    resource_id: Line = Field("", alias="resourceId")
    link_id: Line = Field("", alias="resourceLinkId")


class _Result(Claims, frozen=True):
    sub: str = Field(alias="userId")
    score: Decimal | None = Field(None, alias="resultScore")
    maximum: Decimal = Field(Decimal(1), alias="resultMaximum")


class Gradebook:
    """Use it within `named_failures`."""

    def __init__(self, context: LinkedContext) -> None:
        self._context, self._connector = context, Connector(context.platform)

    def columns(self) -> Iterator[Column]:
        return map(Column.model_validate, self._service(LINE_ITEM).get_lineitems())

    def read(self, line_item_url: str, sub: str) -> Decimal | None:
        """Someone's grade out of 100, whoever gave it."""
        item = LineItem().set_id(add_param_to_url(line_item_url, "user_id", sub))
        for result in map(_Result.model_validate, self._service(RESULTS, SCORE).get_grades(item)):
            if result.sub == sub and result.score is not None:
                return result.score * SCORE_MAXIMUM / (result.maximum or SCORE_MAXIMUM)
        return None

    def write(
        self, line_item_url: str, sub: str, value: Decimal | None, at: datetime, is_first: bool
    ) -> None:
        """Set or clear a grade."""
        grade = Grade().set_user_id(sub).set_timestamp(at.isoformat(timespec="milliseconds"))
        if value is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            grade.set_score_given(float(value)).set_score_maximum(SCORE_MAXIMUM)
        # A new submission would use up an attempt in Canvas, and might count as late. The second
        # flag spares any grade, Pandu's own too, so a correction can't carry it.
        flags = {"new_submission": False, "prioritize_non_tool_grade": is_first}
        grade.set_extra_claims({CANVAS_SUBMISSION: flags})
        self._service(RESULTS, SCORE).put_grade(grade, LineItem().set_id(line_item_url))

    def _service(self, *scopes: str) -> AssignmentsGradesService:
        endpoint: Any = {"scope": scopes, "lineitems": self._context.line_items_url}
        return AssignmentsGradesService(self._connector, endpoint)
