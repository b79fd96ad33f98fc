"""Make proposals from a course's figures, and accept or dismiss them."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from budgets.controls import calibration
from budgets.controls.calibration import GOOD_DAYS, WEEK, Quality
from budgets.controls.changes import (
    RATIO,
    REPLAYS,
    TASK,
    Author,
    SettingConflict,
    change_log,
    change_setting,
    effective_value,
    lock_setting,
)
from budgets.controls.evidence import quality_by_day, usage_of
from budgets.figures.display import number, percent, score
from budgets.models import (
    Calibration,
    CompletionWatch,
    CourseBudget,
    Origin,
    Phase,
    ProposalState,
    Setting,
    SettingChange,
    SettingProposal,
)
from budgets.replay.limits import limits_in

CALIBRATE_EVERY = timedelta(days=7)
APPLY_EVERY = timedelta(days=28)
# For so long, the same value isn't proposed again.
AFTER_DISMISSAL, AFTER_UNDO = timedelta(days=28), timedelta(days=90)


def review_course(course_id: int) -> None:
    """Make and apply a course's proposals if due. Safe to run at any time, and twice at once."""
    with transaction.atomic():
        last = Calibration.objects.select_for_update().get_or_create(course_id=course_id)[0]
        budget = CourseBudget.of(course_id)
        _review_ratio(budget)
        if budget.phase != Phase.CALIBRATE:
            _close(_open_rows(course_id).filter(name=REPLAYS), ProposalState.WITHDRAWN)
        elif last.ran_at is None or timezone.now() - last.ran_at >= CALIBRATE_EVERY:
            _calibrate(course_id)
            last.ran_at = timezone.now()
            last.save()
    if budget.applies_proposals:
        for proposal in filter(_may_auto_apply, open_proposals(course_id)):
            with suppress(SettingConflict):  # ops came first
                accept(proposal, TASK)


def open_proposals(course_id: int | None) -> list[SettingProposal]:
    """List open proposals, except those outdated by a change of the site's budget."""
    rows = _open_rows(course_id).select_related("course").order_by("pk")
    return [proposal for proposal in rows if effective_value(proposal.setting) == proposal.before]


@transaction.atomic
def accept(proposal: SettingProposal, by: Author) -> SettingChange:
    lock_setting(proposal.setting)
    _decide(proposal, ProposalState.ACCEPTED)
    if effective_value(proposal.setting) != proposal.before:
        raise SettingConflict(_("Not applied: the setting has changed since this was proposed."))
    entry = change_setting(proposal.setting, proposal.after, by, grounds_of(proposal))
    assert entry is not None
    SettingProposal.objects.filter(pk=proposal.pk).update(change=entry)
    if proposal.name == REPLAYS:
        CompletionWatch.objects.get_or_create(change=entry)
    return entry


def dismiss(proposal: SettingProposal) -> None:
    _decide(proposal, ProposalState.DISMISSED)


def grounds_of(proposal: SettingProposal) -> str:
    found = proposal.grounds
    if proposal.name == REPLAYS:
        return _(
            "In %(days)s days, %(conversations)s conversations used this tool. Their replays have "
            "a 75th percentile of %(p75)s, and %(share)s of them went past the budget."
        ) % {
            **{name: number(found[name]) for name in ("days", "conversations", "p75")},
            "share": percent(found["hits"] / found["conversations"]),
        }
    text = (
        _("Citation quality is %(quality)s over %(judged)s recent answers, which is below 0.80.")
        if _loosens(proposal)
        else _("Citation quality has been above 0.85 for 14 days: %(quality)s, %(judged)s answers.")
    )
    return text % {"quality": score(found["quality"]), "judged": number(found["judged"])}


def _calibrate(course_id: int) -> None:
    for tool, limits in limits_in(course_id).items():
        usage = usage_of(course_id, tool, limits.replays)
        grounds = {name: getattr(usage, name) for name in ("days", "conversations", "p75", "hits")}
        wanted = calibration.proposed_budget(usage)
        _propose(Setting(REPLAYS, course_id, tool), limits.replays, wanted, grounds)


def _review_ratio(budget: CourseBudget) -> None:
    current, days = float(budget.compaction_ratio), quality_by_day(budget.course_id)
    wanted = calibration.proposed_ratio(current, days)
    quality = Quality.over(days[-(WEEK if wanted and wanted < current else GOOD_DAYS) :])
    grounds = {"quality": quality.mean, "judged": quality.judged}
    _propose(Setting(RATIO, budget.course_id), current, wanted, grounds)


def _propose(setting: Setting, before: float, after: float | None, grounds: dict[str, Any]) -> None:
    """Open a proposal. One that is open already gets the newer figures, or is withdrawn."""
    earlier = SettingProposal.objects.filter(**vars(setting))
    waiting = earlier.filter(state=ProposalState.OPEN)
    if after is not None and waiting.filter(before=before, after=after).update(grounds=grounds):
        return
    _close(waiting, ProposalState.WITHDRAWN)
    if after is not None and not _was_rejected(setting, after):
        SettingProposal.objects.create(**vars(setting), before=before, after=after, grounds=grounds)


def _was_rejected(setting: Setting, value: float) -> bool:
    now = timezone.now()
    dismissed = SettingProposal.objects.filter(
        **vars(setting), state=ProposalState.DISMISSED, closed_at__gt=now - AFTER_DISMISSAL
    )
    # Undoing a slip of one's own says nothing against the value.
    undone = change_log(setting).filter(
        Q(proposal__isnull=False) | Q(undone_by__origin=Origin.TASK),
        undone_by__created_at__gt=now - AFTER_UNDO,
    )
    return any(rows.filter(after=value).exists() for rows in (dismissed, undone))


def _may_auto_apply(proposal: SettingProposal) -> bool:
    """Whether a task may apply it: once in 28 days, or at once if quality is failing."""
    since = timezone.now() - APPLY_EVERY
    recent = change_log(proposal.setting).filter(origin=Origin.TASK, created_at__gt=since)
    return _loosens(proposal) or not recent.exists()


def _loosens(proposal: SettingProposal) -> bool:
    return proposal.name == RATIO and proposal.after < proposal.before


def _decide(proposal: SettingProposal, state: ProposalState) -> None:
    if not _close(_open_rows(None).filter(pk=proposal.pk), state):
        raise SettingConflict(_("That proposal is no longer open."))


def _open_rows(course_id: int | None) -> QuerySet[SettingProposal]:
    rows = SettingProposal.objects.filter(state=ProposalState.OPEN)
    return rows if course_id is None else rows.filter(course=course_id)


def _close(proposals: QuerySet[SettingProposal], state: ProposalState) -> int:
    return proposals.update(state=state, closed_at=timezone.now())
