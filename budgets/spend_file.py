"""Each month's spend, kept in a file beside the backups so that a restore can't forget it."""

import os
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db.models import F
from pydantic import TypeAdapter

from budgets.caps import day_of
from budgets.metrics import CallContext, record_call
from budgets.models import CallOutcome, LedgerEntry, Purpose, Scope, SiteBudget, Tally
from budgets.periods import Period, start_of
from courses.journal import locked_file, site_stamp
from courses.models import Cohort, Course

# Rupiah by the month's first day, and then by a course's id, or a cohort's id negated.
Totals = dict[date, dict[int, Decimal]]

# In place of a course's id: the whole site in the totals, and no course in the ledger.
SITE = 0
# In place of a provider and a model.
RESTORED = "(restored)"

_TOTALS = TypeAdapter(Totals)


def spend_file_name() -> str:
    return f"spend-{site_stamp()}.json"


def read_spend(path: Path) -> Totals:
    """Raises `ValueError` if the file is damaged."""
    return _TOTALS.validate_json(path.read_bytes())


def merged(*sources: Totals) -> Totals:
    """The highest of each total, since spend only grows."""
    totals: Totals = {}
    for month, amounts in (item for source in sources for item in source.items()):
        known = totals.setdefault(month, {})
        known |= {owner: max(idr, known.get(owner, idr)) for owner, idr in amounts.items()}
    return totals


def note_spend(moment: datetime) -> None:
    """Bring the file up to date with the tallies of the month of `moment`."""
    month = Period.month_of(day_of(moment)).first
    save_spend({month: _tallied(month)})


def save_spend(totals: Totals) -> None:
    path = settings.PANDU_BACKUP_FOLDER / spend_file_name()
    with locked_file(path.with_name(".spend.lock")):
        try:
            stored = read_spend(path)
        except (FileNotFoundError, ValueError):
            stored = {}
        draft = path.with_name(".spend.draft")
        with locked_file(draft) as file:
            file.truncate(0)
            file.write(_TOTALS.dump_json(merged(stored, totals)))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def charge_missing(totals: Totals, since: datetime) -> Decimal:
    """Enter what the tallies lack of `totals` in the ledger, and return its sum."""
    slugs, charged = dict(Course.objects.values_list("pk", "slug")), Decimal(0)
    for month, amounts in totals.items():
        tallied, moment = _tallied(month), max(since, start_of(month))
        if day_of(moment) not in Period.month_of(month):
            continue
        missing = {owner: idr - tallied.get(owner, 0) for owner, idr in amounts.items()}
        left = missing.get(SITE, Decimal(0))
        for cohort in Cohort.objects.all():
            unpaid = (missing.get(owner, Decimal(0)) for owner in (cohort.course_id, -cohort.pk))
            if (cost := min(left, *unpaid)) > 0:
                _charge(cohort.course_id, slugs[cohort.course_id], cost, moment, cohort)
                missing[cohort.course_id] -= cost
                left, charged = left - cost, charged + cost
        # What no restored course accounts for was spent by one that was made after the backup.
        for owner in [*slugs, SITE]:
            if (cost := min(left, missing.get(owner, Decimal(0)))) > 0:
                _charge(owner, slugs.get(owner, ""), cost, moment)
                left, charged = left - cost, charged + cost
    return charged


def _tallied(month: date) -> dict[int, Decimal]:
    tallies = Tally.objects.filter(scope__in=[Scope.SITE, Scope.COURSE, Scope.COHORT], period=month)
    return {
        -owner if scope == Scope.COHORT else owner: spent
        for scope, owner, spent in tallies.values_list("scope", "owner_id", "spent_idr")
    }


def _charge(
    course_id: int, slug: str, cost: Decimal, moment: datetime, cohort: Cohort | None = None
) -> None:
    context, tax = CallContext(course_id, uuid4(), uuid4()), SiteBudget.current().tax_percent
    entry = LedgerEntry.objects.create(
        created_at=moment,
        expires_at=moment,
        course_id=course_id,
        course_slug=slug,
        cohort_id=cohort.pk if cohort else None,
        cohort_name=cohort.name if cohort else "",
        session_id=context.session_id,
        turn_id=context.turn_id,
        purpose=Purpose.ANSWER,
        provider=RESTORED,
        model=RESTORED,
        outcome=CallOutcome.LOST,
        **dict.fromkeys(["tokens_input", "tokens_output"], 0),
        **dict.fromkeys(["price_input", "price_cached", "price_output"], Decimal(0)),
        usd_idr=settings.PANDU_USD_IDR,
        tax_percent=tax,
        cost_idr=cost,
        cost_usd=cost / (settings.PANDU_USD_IDR * (1 + Decimal(tax) / 100)),
    )
    record_call(context, entry)
    month = Period.month_of(day_of(moment)).first
    owners = {Scope.COURSE: course_id, Scope.COHORT: entry.cohort_id or 0}
    for scope, owner in [(Scope.SITE, SITE), *(pair for pair in owners.items() if pair[1])]:
        tally = Tally.objects.get_or_create(scope=scope, period=month, owner_id=owner)[0]
        Tally.objects.filter(pk=tally.pk).update(spent_idr=F("spent_idr") + cost)
