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


class SettingConflict(Exception):
    """A change was refused. The message tells ops why."""


@dataclass(frozen=True)
class Author:
    origin: Origin
    user: User | None = None


TASK = Author(Origin.TASK)


@transaction.atomic
def change_setting(
    setting: Setting, value: Any, by: Author, reason: str, undoes: SettingChange | None = None
) -> SettingChange | None:
    """Set and log a setting. None if it has that value; `ValidationError` if out of range."""
    row = lock_setting(setting)
    before = json_value(getattr(row, setting.name))
    exact = str(value) if isinstance(value, float) else value
    setattr(row, setting.name, setting.field.clean(exact, row))
    after = json_value(getattr(row, setting.name))
    _store(setting, row)
    if after == before:
        return None
    proposals = SettingProposal.objects.filter(**vars(setting), state=ProposalState.OPEN)
    proposals.update(state=ProposalState.WITHDRAWN, closed_at=timezone.now())
    entry = SettingChange.objects.create(
        **vars(setting),
        before=before,
        after=after,
        inherited=inherited_value(setting),
        origin=by.origin,
        author=by.user,
        reason=" ".join(clean(reason).split())[:LONGEST_REASON],
        undoes=undoes,
    )
    if undoes is None and _lowers_a_replay_budget(entry):
        CompletionWatch.objects.create(change=entry)
    return entry


@transaction.atomic
def undo_change(entry: SettingChange, by: Author, reason: str = "") -> SettingChange:
    """Revert a logged change. Raises `SettingConflict` rather than overwrite what was set since."""
    setting = entry.setting
    now = json_value(getattr(lock_setting(setting), setting.name))
    if SettingChange.objects.filter(undoes=entry).exists():
        raise SettingConflict(_("That change has been undone already."))
    if later := superseded_by(entry):
        text = _("Not undone: %(who)s changed it again on %(when)s (%(what)s). Undo that first.")
        raise SettingConflict(
            text % {"who": later.who, "when": when(later.created_at), "what": later}
        )
    if now != entry.after:
        text = _("Not undone: it has since been set to %(value)s outside Pandu.")
        raise SettingConflict(text % {"value": setting.shown(now)})
    undone = change_setting(setting, entry.before, by, reason, undoes=entry)
    assert undone is not None
    return undone


def superseded_by(entry: SettingChange) -> SettingChange | None:
    """The newest later change of the same setting that has not been undone."""
    in_effect: list[SettingChange] = []
    for later in change_log(entry.setting).filter(pk__gt=entry.pk).order_by("pk"):
        if in_effect and later.undoes_id == in_effect[-1].pk:
            in_effect.pop()
        else:
            in_effect.append(later)
    return in_effect[-1] if in_effect else None


def change_log(setting: Setting) -> QuerySet[SettingChange]:
    return SettingChange.objects.filter(**vars(setting))


def lock_setting(setting: Setting) -> Any:
    """Lock and return a setting's row until the transaction ends. The admin takes the same lock."""
    return setting.model.objects.select_for_update(no_key=True).get_or_create(**setting.row_key)[0]


def stored_value(setting: Setting) -> Any:
    row = setting.model.objects.filter(**setting.row_key).first() or setting.model()
    return json_value(getattr(row, setting.name))


def effective_value(setting: Setting) -> Any:
    value = stored_value(setting)
    return inherited_value(setting) if value is None else value


def inherited_value(setting: Setting) -> int | None:
    """The default that a blank field of a tool's budget stands for."""
    if setting.tool not in TOOLS:
        return None
    is_sites = setting.course_id is None
    limits = default_limits(TOOLS[setting.tool]) if is_sites else limits_in(None)[setting.tool]
    return getattr(limits, setting.name)


def json_value(value: Any) -> Any:
    """Convert a setting's value to what JSON can hold."""
    return float(value) if isinstance(value, Decimal) else value


def value_token(value: Any) -> str:
    """Serialise a value, so that a form can say which one it showed."""
    return json.dumps(json_value(value))


def _store(setting: Setting, row: Any) -> None:
    # A tool's row that states nothing would only stand in the way of adding one in the admin.
    if setting.tool and all(getattr(row, limit.name) is None for limit in fields(ToolLimits)):
        row.delete()
    else:
        row.save(update_fields=[setting.name])


def _lowers_a_replay_budget(entry: SettingChange) -> bool:
    before, after = (entry.inherited if n is None else n for n in (entry.before, entry.after))
    return entry.name == REPLAYS and entry.tool in TOOLS and (after or 0) < (before or 0)
