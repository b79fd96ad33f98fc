"""Make an assignment of one in a live Canvas course."""

from collections.abc import Iterator

from content.rubrics import Criterion
from formats.packages.assignments import as_assignment, criterion, even_levels
from formats.packages.pages import html_text
from formats.packages.plan import ItemLeftOut, PackagePlan, Page, skip_reason
from lms.sync.canvas.api import Assignment, Rating

# Canvas also lists these as assignments.
_STAND_INS = {"online_quiz": "quiz", "discussion_topic": "forum", "external_tool": "tool"}


def live_assignment(page: Page, assignment: Assignment, plan: PackagePlan) -> Page:
    """Give a page its dates and its rubric. Raises `ItemLeftOut`."""
    if kinds := _STAND_INS.keys() & set(assignment.submission_types):
        raise ItemLeftOut(assignment.name, skip_reason(_STAND_INS[min(kinds)]))
    return as_assignment(
        page,
        plan,
        due_at=assignment.due_at,
        cutoff_at=assignment.lock_at,
        needed=None,
        most=None,
        criteria=_criteria(assignment),
        mentor_notes="",
    )


def _criteria(assignment: Assignment) -> Iterator[Criterion]:
    for row in assignment.rubric:
        if not row.ignore_for_scoring:
            levels = [(rating.points, _text(rating)) for rating in row.ratings]
            is_free = assignment.free_form_criterion_comments or not levels
            about = html_text(row.long_description)
            yield criterion(row.description, about, even_levels(row.points) if is_free else levels)


def _text(rating: Rating) -> str:
    return ": ".join(filter(None, [rating.description, html_text(rating.long_description)]))
