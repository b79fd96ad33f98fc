"""Reserve a call's worst case under every cap, and settle it at what it really cost."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from budgets.caps import allowances, cohort_cap, day_of, paced_cap, preparing_share, room_to_prepare
from budgets.cohorts import paying_cohort
from budgets.metrics import CallContext, record_call
from budgets.models import (
    CallOutcome,
    CohortBudget,
    CourseBudget,
    LedgerEntry,
    Purpose,
    Scope,
    SiteBudget,
    Tally,
)
from budgets.prices import Price, Usage, to_rupiah
from budgets.refusals import record_refusal
from common.precompiled import precompiled
from courses.models import Course

# How long after its deadline a call may still be settling.
GRACE = timedelta(minutes=2)
STUDENT_TALLY_DAYS = 40
# In place of a course's id, for a call that only the site's cap pays for.
NO_COURSE = 0

_ADD_TO_TALLIES = """
INSERT INTO budgets_tally AS tally (scope, period, owner_id, reserved_idr, spent_idr)
SELECT *, %(reserved)s, %(spent)s
FROM unnest(%(scope)s::int[], %(period)s::date[], %(owner_id)s::bigint[]) ORDER BY 1, 3
ON CONFLICT (scope, period, owner_id) DO UPDATE SET
    reserved_idr = tally.reserved_idr + excluded.reserved_idr,
    spent_idr = tally.spent_idr + excluded.spent_idr
RETURNING scope, period, owner_id, reserved_idr - %(reserved)s, spent_idr - %(spent)s
"""


class CapReached(Exception):
    pass


@dataclass(frozen=True)
class ReservationRequest:
    """A call that is about to be made."""

    context: CallContext
    purpose: Purpose
    provider: str
    model: str
    price: Price
    seconds: float
    # No tokeniser counts more than the first. The second is a fair guess.
    most_input: int
    likely_input: int
    most_output: int


def reserve(request: ReservationRequest) -> LedgerEntry:
    """Reserve a call's worst case or raise `CapReached`. Free calls pass caps and the switch."""
    site = SiteBudget.current()
    entry = _new_entry(request, site.tax_percent)
    if request.context.is_simulated:
        return entry  # never saved: the ledger and the caps know only real money
    is_paid = not request.price.is_free
    if is_paid and site.is_stopped:
        raise CapReached("paid calls are stopped")
    course = CourseBudget.of(entry.course_id)
    allowed = _allowances(entry, site, course)
    # Durable: inside a caller's transaction, the lock would last as long as the call.
    with transaction.atomic(durable=True):
        tallies = _add_to_tallies(entry, reserved=entry.reserved_idr, spent=Decimal(0))
        caps = [tally for tally in tallies if tally.scope in allowed]
        full = [Scope(tally.scope) for tally in caps if not _has_room(tally, allowed, entry)]
        is_preparing = is_paid and entry.purpose == Purpose.PREPARING
        if is_preparing and not _may_prepare(entry, tallies, site, course):
            raise CapReached("the share for preparing is used up, or answers need the rest")
        if not (is_paid and full):
            entry.save()
            return entry
        transaction.set_rollback(True)
    record_refusal(entry, {scope: allowed[scope] for scope in full})
    raise CapReached(f"the {full[0].name.lower()}'s cap is reached")


def has_room(request: ReservationRequest) -> bool:
    """Whether `reserve` would pass an answer just now. Nothing is locked, reserved or recorded."""
    if request.price.is_free:
        return True
    site = SiteBudget.current()
    entry = _new_entry(request, site.tax_percent)
    allowed = _allowances(entry, site, CourseBudget.of(entry.course_id))
    keys = (key for key in _tally_keys(entry) if key["scope"] in allowed)
    tallies = (Tally.objects.filter(**key).first() or Tally(**key) for key in keys)
    return not site.is_stopped and all(_has_room(tally, allowed, entry) for tally in tallies)


def settle(
    entry: LedgerEntry, context: CallContext, outcome: CallOutcome, usage: Usage, is_estimate: bool
) -> None:
    """Record a call's real cost. If the sweep took the call for lost, this corrects its guess."""
    if context.is_simulated:
        record_call(context, _set_cost(entry, outcome, usage, is_estimate))
        return
    with transaction.atomic():
        locked = LedgerEntry.objects.select_for_update().get(pk=entry.pk)
        if locked.outcome in ("", CallOutcome.LOST):
            _close(locked, context, outcome, usage, is_estimate)


def sweep() -> None:
    """Settle what dead processes reserved, as if each reply had run to its limit."""
    lost = LedgerEntry.objects.filter(outcome="", expires_at__lt=timezone.now())
    while True:
        with transaction.atomic():
            entry = lost.select_for_update(skip_locked=True).order_by("expires_at").first()
            if entry is None:
                break
            context = CallContext(entry.course_id, entry.session_id, entry.turn_id)
            usage = entry.price.dearest(entry.tokens_input, entry.tokens_output)
            _close(entry, context, CallOutcome.LOST, usage, is_estimate=True)
    long_ago = day_of(timezone.now()) - timedelta(days=STUDENT_TALLY_DAYS)
    Tally.objects.filter(scope=Scope.STUDENT, period__lt=long_ago).delete()


def _new_entry(request: ReservationRequest, tax_percent: Decimal) -> LedgerEntry:
    context, price, now = request.context, request.price, timezone.now()
    worst_case = price.dollars(price.dearest(request.most_input, request.most_output))
    cohort = paying_cohort(context.student_id, context.course_id, context.launched_cohort_id)
    return LedgerEntry(
        created_at=now,
        expires_at=now + timedelta(seconds=request.seconds) + GRACE,
        course_id=context.course_id,
        course_slug=next(iter(_slug_of(context.course_id)), ""),
        cohort_id=cohort.pk if cohort else None,
        cohort_name=cohort.name if cohort else "",
        student_id=context.student_id,
        session_id=context.session_id,
        turn_id=context.turn_id,
        purpose=request.purpose,
        provider=request.provider,
        model=request.model,
        tokens_input=request.likely_input,
        tokens_output=request.most_output,
        price_input=price.input,
        price_cached=price.cached_input,
        price_cache_write=price.cache_write,
        price_output=price.output,
        usd_idr=settings.PANDU_USD_IDR,
        tax_percent=tax_percent,
        reserved_idr=to_rupiah(worst_case, settings.PANDU_USD_IDR, tax_percent),
    )


def _allowances(entry: LedgerEntry, site: SiteBudget, course: CourseBudget) -> dict[Scope, Decimal]:
    day = day_of(entry.created_at)
    allowed = allowances(site, course, day)
    cohort = CohortBudget.of(entry.cohort_id) if entry.cohort_id else None
    if cohort and (cap := cohort_cap(site, cohort)) is not None:
        allowed[Scope.COHORT] = paced_cap(cap, day, cohort.is_paced)
    return allowed


def _close(
    entry: LedgerEntry, context: CallContext, outcome: CallOutcome, usage: Usage, is_estimate: bool
) -> None:
    freed = Decimal(0) if entry.outcome else entry.reserved_idr
    charged_before = entry.cost_idr
    _set_cost(entry, outcome, usage, is_estimate).save()
    record_call(context, entry)
    _add_to_tallies(entry, reserved=-freed, spent=entry.cost_idr - charged_before)


def _set_cost(
    entry: LedgerEntry, outcome: CallOutcome, usage: Usage, is_estimate: bool
) -> LedgerEntry:
    entry.tokens_input, entry.tokens_output = usage.tokens_input, usage.tokens_output
    entry.tokens_cached, entry.tokens_cache_write = usage.tokens_cached, usage.tokens_cache_write
    entry.cost_usd = entry.price.dollars(usage)
    entry.cost_idr = to_rupiah(entry.cost_usd, entry.usd_idr, entry.tax_percent)
    entry.outcome, entry.is_estimate = outcome, is_estimate
    return entry


def _tally_keys(entry: LedgerEntry) -> list[dict[str, Any]]:
    day = day_of(entry.created_at)
    month, course_id = day.replace(day=1), entry.course_id or None
    shares = (0, course_id) if entry.purpose == Purpose.PREPARING else ()
    return [
        {"scope": scope.value, "period": period, "owner_id": owner_id}
        for scope, period, owner_id in (
            (Scope.SITE, month, 0),
            (Scope.COURSE, month, course_id),
            (Scope.COHORT, month, entry.cohort_id),
            (Scope.STUDENT, day, entry.student_id),
            *((Scope.PREPARING, month, owner_id) for owner_id in shares),
        )
        if owner_id is not None
    ]


def _add_to_tallies(entry: LedgerEntry, reserved: Decimal, spent: Decimal) -> list[Tally]:
    """Add to the tallies of the day on which the call began, and return them as they were before.

    That locks them until the transaction ends, always in the same order.
    """
    keys = _tally_keys(entry)
    columns = {name: [key[name] for key in keys] for name in keys[0]}
    with connection.cursor() as cursor:
        # A process that froze while it held the site's tally must not freeze every turn.
        cursor.execute("SET LOCAL lock_timeout = '10s'")
        cursor.execute(_ADD_TO_TALLIES, {**columns, "reserved": reserved, "spent": spent})
        names = (*columns, "reserved_idr", "spent_idr")
        return [Tally(**dict(zip(names, row, strict=True))) for row in cursor.fetchall()]


def _has_room(tally: Tally, allowed: dict[Scope, Decimal], entry: LedgerEntry) -> bool:
    left = allowed[Scope(tally.scope)] - tally.spent_idr - tally.reserved_idr
    return left > 0 and entry.reserved_idr <= left


def _may_prepare(
    entry: LedgerEntry, tallies: list[Tally], site: SiteBudget, course: CourseBudget
) -> bool:
    day, share = day_of(entry.created_at), preparing_share(site)
    allowed = allowances(site, course, day)
    used = {
        (tally.scope, tally.owner_id): tally.spent_idr + tally.reserved_idr for tally in tallies
    }
    caps = ((Scope.SITE, 0, site.is_paced), (Scope.COURSE, entry.course_id, course.is_paced))
    rooms = (
        room_to_prepare(
            allowed[scope], used[scope, owner], used[Scope.PREPARING, owner], share, day, is_paced
        )
        for scope, owner, is_paced in caps
        if (scope, owner) in used
    )
    return entry.reserved_idr <= min(rooms)


@precompiled
def _slug_of(course_id: int) -> QuerySet[Course, str]:
    return Course.objects.filter(pk=course_id).values_list("slug", flat=True)
