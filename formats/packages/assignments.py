"""Make an assignment of what a package states, whichever system made it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import cast

from django.utils.translation import gettext as _

from content.limits import LONGEST_MENTOR_NOTES
from content.rubrics import LONGEST_RUBRIC_TEXT, MAX_POINTS, Criterion, Level, Rubric
from formats.base.errors import LeftOutNote
from formats.base.yaml_reader import MAX_SETTINGS_CHARACTERS
from formats.folder.assignments import AssignmentSettings
from formats.packages.plan import PackagePlan, Page
from formats.quizzes.lms_questions import pass_mark

_STEPS = 10
# The rest is for its page's settings, and for what YAML adds.
_LONGEST_SETTINGS = MAX_SETTINGS_CHARACTERS * 3 // 5


def criterion(name: str, about: str, levels: Iterable[tuple[Decimal | None, str]]) -> Criterion:
    """A criterion of plain texts. Levels with the same points become one."""
    texts = defaultdict(list)
    for points, text in levels:
        texts[_in_cents(points or Decimal(0))].append(text.strip())
    merged = (Level(points, _cut(" / ".join(filter(None, own)))) for points, own in texts.items())
    return Criterion(_cut(" ".join(name.split())) or _("Untitled"), tuple(merged), _cut(about))


def even_levels(most: Decimal | None) -> list[tuple[Decimal, str]]:
    """Levels for a criterion in which a teacher typed any points up to `most`."""
    most = most or Decimal(0)
    steps = int(most) if 1 < most <= _STEPS and not most % 1 else _STEPS
    return [(most * step / steps, "") for step in range(steps + 1)]


def as_assignment(
    page: Page,
    plan: PackagePlan,
    *,
    due_at: datetime | None,
    cutoff_at: datetime | None,
    needed: Decimal | None,
    most: Decimal | None,
    criteria: Iterable[Criterion],
    mentor_notes: str,
) -> Page:
    """Make a page an assignment that counts for nothing yet. It passes at `needed` of `most`."""
    notes = [_("It counts for nothing until you tick “must be passed” or give it a weight.")]
    mark = pass_mark(needed, most, notes).get("pass_mark", AssignmentSettings.pass_mark)
    cutoff_at = cutoff_at and max(cutoff_at, due_at or cutoff_at)
    if any(moment and not plan.kept_date(moment) for moment in (due_at, cutoff_at)):
        notes.append(_("Its past due and cut-off dates were left out."))
    rubric, mentor_notes = Rubric(tuple(criteria)), mentor_notes.strip()[:LONGEST_MENTOR_NOTES]
    problem = next(rubric.problems(), None)
    if len(str(rubric)) + len(mentor_notes) > _LONGEST_SETTINGS:
        problem = _("This is longer than %(count)d characters.") % {"count": _LONGEST_SETTINGS}
    if problem:
        notes.append(rubric_left_out(problem))
    for note in notes:
        plan.remark(page.title, note)
    settings = AssignmentSettings(
        due_at=plan.kept_date(due_at),
        cutoff_at=plan.kept_date(cutoff_at),
        pass_mark=cast(int, mark),
        is_required=False,
        weight=0,
        mentor_notes=mentor_notes,
        rubric=Rubric() if problem else rubric,
    )
    return replace(page, assignment=settings)


def rubric_left_out(cause: object) -> LeftOutNote:
    return LeftOutNote(_("Its rubric was left out. %(cause)s") % {"cause": cause})


def _in_cents(points: Decimal) -> Decimal:
    # A larger figure is refused anyway, and may be too long to round.
    return round(points, 2) if abs(points) <= MAX_POINTS else Decimal(MAX_POINTS + 1)


def _cut(text: str) -> str:
    text = text.strip()
    return text if len(text) <= LONGEST_RUBRIC_TEXT else f"{text[: LONGEST_RUBRIC_TEXT - 1]}…"
