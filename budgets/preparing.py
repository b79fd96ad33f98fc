"""What preparing a course will cost, and what it has cost."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.conf import settings
from django.db.models import Q, Sum

from budgets.gateway.routes import routes_for
from budgets.models import LedgerEntry, Purpose, Scope, SiteBudget, Tally
from budgets.prices import Usage, to_rupiah
from text.tokens import estimate_tokens


def estimate_preparing(sent: Iterable[str], tokens_output: int) -> Decimal | None:
    """The rupiah for these messages and replies at the first model's price. None with no model."""
    usable = (route for route in routes_for(Purpose.PREPARING) if not route.obstacle)
    if not (price := next((route.price for route in usable), None)):
        return None
    dollars = price.dollars(Usage(sum(map(estimate_tokens, sent)), tokens_output=tokens_output))
    return to_rupiah(dollars, settings.PANDU_USD_IDR, SiteBudget.current().tax_percent)


def spent_on_preparing(course_id: int) -> Decimal:
    tallies = Tally.objects.filter(scope=Scope.PREPARING, owner_id=course_id)
    return tallies.aggregate(spent=Sum("spent_idr", default=0))["spent"]


def times_charged(turn_id: UUID, since: datetime) -> int:
    """How many calls cost money, or will once the sweep finds that their process died."""
    charged = Q(cost_idr__gt=0) | Q(outcome="", reserved_idr__gt=0)
    return LedgerEntry.objects.filter(charged, created_at__gte=since, turn_id=turn_id).count()
