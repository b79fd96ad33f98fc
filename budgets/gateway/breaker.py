"""A circuit breaker for each model. Its state is in PostgreSQL, so all processes share it."""

from datetime import datetime, timedelta
from enum import Enum, auto

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from budgets.gateway.faults import Fault, ProviderFailed
from budgets.gateway.routes import ModelRoute
from budgets.models import Circuit
from common.precompiled import precompiled

FAILURES_TO_OPEN = 5
FIRST_PAUSE_SECONDS = 30
LONGEST_PAUSE_SECONDS = 300
# A shorter Retry-After holds up only the call that got it.
SHARED_WAIT_SECONDS = 5
CAUSE_CHARACTERS = 200


class Admission(Enum):
    REFUSED = auto()
    USUAL = auto()
    PROBE = auto()


def admit(route: ModelRoute) -> Admission:
    if not _opened(route.id):
        return Admission.USUAL
    # Of all who find the pause over, one moves its end and makes the probe.
    due = Circuit.objects.filter(route=route.id, open_until__lte=timezone.now())
    is_claimed = due.update(open_until=_after(settings.PANDU_FIRST_TOKEN_SECONDS))
    return Admission.PROBE if is_claimed else Admission.REFUSED


def is_paused(route: ModelRoute) -> bool:
    return Circuit.objects.filter(route=route.id, open_until__gt=timezone.now()).exists()


def end_pause(route: ModelRoute) -> None:
    """Let the next call probe a paused model."""
    Circuit.objects.filter(route=route.id, open_until__isnull=False).update(open_until=_after(0))


def next_failure_pauses(route: ModelRoute) -> bool:
    return Circuit.objects.filter(route=route.id, failures__gte=FAILURES_TO_OPEN - 1).exists()


def record_success(route: ModelRoute) -> None:
    Circuit.objects.filter(route=route.id).delete()


@transaction.atomic
def record_failure(route: ModelRoute, failure: ProviderFailed, admission: Admission) -> None:
    circuit, _ = Circuit.objects.select_for_update().get_or_create(route=route.id)
    is_outage = failure.fault is not Fault.REJECTED
    if is_outage or not circuit.open_until:
        circuit.cause = Truncator(failure.reason).chars(CAUSE_CHARACTERS)[:CAUSE_CHARACTERS]
    if is_outage:
        circuit.failures += 1
        if pause := min(_pause(circuit, failure, admission), LONGEST_PAUSE_SECONDS):
            circuit.pause_seconds, circuit.open_until = round(pause), _after(pause)
    circuit.save()


def _pause(circuit: Circuit, failure: ProviderFailed, admission: Admission) -> float:
    if failure.retry_after > SHARED_WAIT_SECONDS:
        return failure.retry_after
    if admission is Admission.PROBE:
        return max(2 * circuit.pause_seconds, FIRST_PAUSE_SECONDS)
    is_down = failure.fault is Fault.LOCKED or circuit.failures >= FAILURES_TO_OPEN
    return FIRST_PAUSE_SECONDS if is_down and not circuit.open_until else 0


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)


@precompiled
def _opened(route_id: str) -> QuerySet[Circuit]:
    return Circuit.objects.filter(route=route_id, open_until__isnull=False)
