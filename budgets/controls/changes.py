"""The one way in which a budget setting changes, so that each change is logged and undoable."""

import json
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from budgets.models import (
    CompletionWatch,
    Origin,
    ProposalState,
    Setting,
    SettingChange,
    SettingProposal,
)
from budgets.models.changes import LONGEST_REASON
from budgets.replay.limits import TOOLS, ToolLimits, default_limits, limits_in
from common.times import when
from courses.models import User
from text.clean import clean

REPLAYS, RATIO = "replays", "compaction_ratio"
SWITCH = Setting("is_stopped")


class Conflict(Exception):
    """Nothing was changed. The message says why, in words for ops."""


@dataclass(frozen=True)
class Author:
    origin: Origin
    user: User | None = None


TASK = Author(Origin.TASK)


@transaction.atomic
def change(
    setting: Setting, value: Any, by: Author, reason: str, undoes: SettingChange | None = None
) -> SettingChange | None:
    """None if it has that value already. A value outside its limits raises `ValidationError`."""
    row = hold(setting)
    before = plain(getattr(row, setting.name))
    exact = str(value) if isinstance(value, float) else value
    setattr(row, setting.name, setting.field.clean(exact, row))
    after = plain(getattr(row, setting.name))
    _store(setting, row)
    if after == before:
        return None
    proposals = SettingProposal.objects.filter(**vars(setting), state=ProposalState.OPEN)
    proposals.update(state=ProposalState.WITHDRAWN, closed_at=timezone.now())
    made = SettingChange.objects.create(
        **vars(setting),
        before=before,
        after=after,
        inherited=inherited(setting),
        origin=by.origin,
        author=by.user,
        reason=" ".join(clean(reason).split())[:LONGEST_REASON],
        undoes=undoes,
    )
    if undoes is None and _lowers_a_replay_budget(made):
        CompletionWatch.objects.create(change=made)
    return made


@transaction.atomic
def undo(made: SettingChange, by: Author, reason: str = "") -> SettingChange:
    """Raises `Conflict` sooner than overwrite what was set since."""
    setting = made.setting
    now = plain(getattr(hold(setting), setting.name))
    if SettingChange.objects.filter(undoes=made).exists():
        raise Conflict(_("That change has been undone already."))
    if later := superseded_by(made):
        text = _("Not undone: %(who)s changed it again on %(when)s (%(what)s). Undo that first.")
        raise Conflict(text % {"who": later.who, "when": when(later.created_at), "what": later})
    if now != made.after:
        text = _("Not undone: it has since been set to %(value)s outside Pandu.")
        raise Conflict(text % {"value": setting.shown(now)})
    undone = change(setting, made.before, by, reason, undoes=made)
    assert undone is not None
    return undone


def superseded_by(made: SettingChange) -> SettingChange | None:
    """The newest later change of its setting that still stands."""
    standing: list[SettingChange] = []
    for later in log_of(made.setting).filter(pk__gt=made.pk).order_by("pk"):
        if standing and later.undoes_id == standing[-1].pk:
            standing.pop()
        else:
            standing.append(later)
    return standing[-1] if standing else None


def log_of(setting: Setting) -> QuerySet[SettingChange]:
    return SettingChange.objects.filter(**vars(setting))


def hold(setting: Setting) -> Any:
    """Its row, locked until the transaction ends. The admin takes the same lock."""
    return setting.model.objects.select_for_update(no_key=True).get_or_create(**setting.row_key)[0]


def stored(setting: Setting) -> Any:
    row = setting.model.objects.filter(**setting.row_key).first() or setting.model()
    return plain(getattr(row, setting.name))


def in_force(setting: Setting) -> Any:
    value = stored(setting)
    return inherited(setting) if value is None else value


def inherited(setting: Setting) -> int | None:
    """What a blank field of a tool's budget stands for."""
    if setting.tool not in TOOLS:
        return None
    is_sites = setting.course_id is None
    limits = default_limits(TOOLS[setting.tool]) if is_sites else limits_in(None)[setting.tool]
    return getattr(limits, setting.name)


def plain(value: Any) -> Any:
    """As JSON holds it."""
    return float(value) if isinstance(value, Decimal) else value


def token(value: Any) -> str:
    """For a form to say which value it showed."""
    return json.dumps(plain(value))


def _store(setting: Setting, row: Any) -> None:
    # A tool's row that states nothing would only stand in the way of adding one in the admin.
    if setting.tool and all(getattr(row, each.name) is None for each in fields(ToolLimits)):
        row.delete()
    else:
        row.save(update_fields=[setting.name])


def _lowers_a_replay_budget(made: SettingChange) -> bool:
    before, after = (made.inherited if each is None else each for each in (made.before, made.after))
    return made.name == REPLAYS and made.tool in TOOLS and (after or 0) < (before or 0)
