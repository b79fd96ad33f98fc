"""A student's assignments in words: where each stands, a released mark, and the rubric."""

from decimal import Decimal

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from assistant.replies.markdown import bullets, link, paragraphs, plain
from common.times import when
from content.rubrics import Criterion, Rating, Rubric
from courses.assignments.entries import AssignmentEntry
from courses.assignments.status import WorkState


def status_line(entry: AssignmentEntry) -> str:
    if not entry.is_open:
        if entry.release_at and entry.release_at > timezone.now():
            state = _("opens %(time)s") % {"time": when(entry.release_at)}
        else:
            state = _("locked until you finish the modules before it")
        return f"{plain(entry.title)}: {state}"
    status = entry.status
    label = str(status.state.label)
    parts = [label[:1].lower() + label[1:], *_last_try(entry), *_dates(entry)]
    if status.can_hand_in and status.draft and status.state is not WorkState.RETRY:
        parts.append(_("you have a draft"))
    if status.state is not WorkState.PASSED:
        mark = status.tries[-1].mark if status.state is WorkState.FAILED else None
        parts.append(_("pass mark %(mark)d") % {"mark": (mark or entry).pass_mark})
    if not entry.is_required:
        parts.append(_("not needed to finish the module"))
    return f"{link(entry.title, entry.url)}: {'; '.join(parts)}"


def feedback_text(entry: AssignmentEntry) -> str:
    """The last released mark, under the rubric that it was given with. Empty if it says nothing."""
    if not (entry.is_open and entry.marked and (mark := entry.marked.mark)):
        return ""
    rated = zip(mark.rubric.criteria, mark.ratings, strict=True)
    lines = [_rating_line(*pair) for pair in rated if pair[1] != Rating()]
    if not (lines or mark.feedback):
        return ""
    values = {"number": entry.marked.submission.number, "title": link(entry.title, entry.url)}
    heading = _("Your mentor’s feedback on try %(number)d of %(title)s:") % values
    return paragraphs(heading, _quoted(mark.feedback), bullets(lines, len(lines)))


def rubric_text(rubric: Rubric, with_levels: bool = False) -> str:
    """Each criterion with what earns the most, or with all its levels."""
    lines = [_criterion_line(criterion, with_levels) for criterion in rubric.criteria]
    return paragraphs(_("It is marked on:"), bullets(lines, len(lines))) if lines else ""


def figure(number: object) -> str:
    """A score as the active language writes it, with no needless zeros."""
    return number_format(f"{number:.2f}".rstrip("0").rstrip("."))


def _last_try(entry: AssignmentEntry) -> list[str]:
    if not entry.status.tries:
        return []
    last = entry.status.tries[-1]
    parts = []
    if last.mark and last.mark.score is not None:
        parts.append(_("score **%(score)s**") % {"score": figure(last.mark.score)})
    if not last.mark and last.submission.submitted_at:
        parts.append(_("received %(time)s") % {"time": when(last.submission.submitted_at)})
    return [*parts, _("handed in late")] if last.submission.is_late else parts


def _dates(entry: AssignmentEntry) -> list[str]:
    status, deadlines = entry.status, entry.status.deadlines
    if status.state is WorkState.RETRY:
        return [_("your next try has no deadline")]
    if not deadlines.due_at:
        return [_("no deadline")] * status.can_hand_in
    due = _("due %(time)s, with your extension") if status.has_extension else _("due %(time)s")
    parts = [due % {"time": when(deadlines.due_at)}]
    if status.tries or status.state is WorkState.CLOSED:
        return parts
    if not deadlines.cutoff_at:
        return [*parts, _("late work is taken, and marked as late")]
    if deadlines.cutoff_at == deadlines.due_at:
        return [*parts, _("late work is not taken")]
    return [*parts, _("late work is taken until %(time)s") % {"time": when(deadlines.cutoff_at)}]


def _rating_line(criterion: Criterion, rating: Rating) -> str:
    line = f"**{plain(criterion.name)}**"
    if rating.level is not None:
        level = criterion.levels[rating.level]
        line += f" ({figure(level.points)} / {figure(criterion.most_points)})"
        line += f": {plain(level.description)}" if level.description else ""
    return " — ".join(filter(None, [line, _quoted(rating.remark)]))


def _criterion_line(criterion: Criterion, with_levels: bool) -> str:
    levels = criterion.levels if with_levels else criterion.levels[-1:]
    scale = "; ".join(f"{plain(e.description)} ({_points(e.points)})".strip() for e in levels)
    told = " — ".join(filter(None, [plain(criterion.description), scale]))
    return f"**{plain(criterion.name)}**: {told}"


def _points(points: Decimal) -> str:
    return _("points: %(points)s") % {"points": figure(points)}


def _quoted(text: str) -> str:
    return f"“{plain(text)}”" if text.strip() else ""
