"""What the database holds once the site has cleared up, as plain values."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from uuid import UUID

from django.conf import settings
from django.db.models import F, Max, QuerySet, Sum

from assistant.answers.extract import try_again_reply
from bench.common import PRICE
from bench.live.provider import BOOK, PacedProvider
from budgets.models import (
    CallOutcome,
    Cause,
    LedgerEntry,
    Purpose,
    Scope,
    SiteBudget,
    Tally,
    ToolOutcome,
    TurnMetric,
)
from budgets.prices import Price, Usage, to_rupiah
from courses.models import Booking, Slot
from memory.models import RUNNING, Conversation, Status, Turn
from memory.summaries.schedule import TURNS_A_SUMMARY


@dataclass(frozen=True)
class StoredTurn:
    id: UUID
    conversation: UUID
    message: str
    answer: str
    # It has ended, and not by asking the student to try again.
    is_answered: bool
    # How many whole answers the provider was paid for.
    paid_answers: int


@dataclass(frozen=True)
class Seats:
    capacity: int
    students: list[int]


@dataclass(frozen=True)
class Money:
    site_cap: Decimal
    student_cap: Decimal
    spent: Decimal
    most_by_a_student: Decimal
    # The running total that the cap is held against.
    tallied: Decimal
    entries: int
    # By the provider's own count.
    billed: Decimal
    calls: int
    turns_at_a_cap: int


@dataclass(frozen=True)
class Reservations:
    open: int
    reserved: Decimal
    swept: int


@dataclass(frozen=True)
class Summaries:
    due: int
    missing: int


def stored_turns() -> list[StoredTurn]:
    answers = LedgerEntry.objects.filter(purpose=Purpose.ANSWER, outcome=CallOutcome.ANSWERED)
    paid = Counter(answers.values_list("turn_id", flat=True))
    turns = Turn.objects.select_related("conversation__course", "conversation__student")
    # The round in which the model asks for a booking's buttons is no answer.
    paid.subtract(e.pk for e in turns if any(tool["name"] == BOOK for tool in e.tools))
    return [
        StoredTurn(e.pk, e.conversation_id, e.message, e.answer, is_answered(e), paid[e.pk])
        for e in turns
    ]


def is_answered(turn: Turn) -> bool:
    has_failed = any(each["outcome"] == ToolOutcome.FAILED for each in turn.tools)
    is_excuse = has_failed or turn.answer in ("", try_again_reply(turn).text)
    return turn.status == Status.DONE and not is_excuse


def seats() -> dict[int, Seats]:
    held = Booking.objects.held().values_list("student", flat=True)
    return {e.pk: Seats(e.capacity or 0, list(held.filter(slot=e))) for e in Slot.objects.all()}


def money(provider: PacedProvider) -> Money:
    site, entries, totals = SiteBudget.current(), LedgerEntry.objects.all(), provider.totals
    by_day = entries.values("student_id", "created_at__date").annotate(cost=Sum("cost_idr"))
    usage = Usage(totals.tokens_input, 0, totals.tokens_output)
    dollars = Price(PRICE[0], PRICE[0], PRICE[1]).dollars(usage)
    return Money(
        site_cap=Decimal(site.monthly_cap_idr or 0),
        student_cap=Decimal(site.student_daily_cap_idr),
        spent=_sum(entries, "cost_idr"),
        most_by_a_student=max((each["cost"] for each in by_day), default=Decimal(0)),
        tallied=_sum(Tally.objects.filter(scope=Scope.SITE), "spent_idr"),
        entries=entries.count(),
        billed=to_rupiah(dollars, settings.PANDU_USD_IDR, site.tax_percent),
        calls=provider.received,
        turns_at_a_cap=TurnMetric.objects.filter(cause=Cause.CAP).count(),
    )


def reservations() -> Reservations:
    outcomes = Counter(LedgerEntry.objects.values_list("outcome", flat=True))
    reserved = sum(map(abs, Tally.objects.values_list("reserved_idr", flat=True)), Decimal(0))
    return Reservations(outcomes[""], reserved, outcomes[CallOutcome.LOST])


def summaries() -> Summaries:
    """From each conversation's length, and not from the site's own mark that one is due."""
    lengths = Conversation.objects.annotate(turns_taken=Max("turns__number"))
    due = lengths.filter(turns_taken__gte=TURNS_A_SUMMARY)
    wanted = F("turns_taken") - F("turns_taken") % TURNS_A_SUMMARY - 1
    made = due.filter(summary__through__gte=wanted, summary__text__gt="")
    return Summaries(due.count(), due.count() - made.count())


def is_cleared_up() -> bool:
    is_running = Turn.objects.filter(status__in=RUNNING).exists()
    return not (is_running or reservations().open or summaries().missing)


def _sum(rows: QuerySet[LedgerEntry] | QuerySet[Tally], field: str) -> Decimal:
    return rows.aggregate(total=Sum(field, default=0))["total"]
