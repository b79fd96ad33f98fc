"""The ways in which a call fails, and what each means for the next one."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto

from django.utils import timezone

_NO_MONEY = re.compile(r"insufficient|billing|credit|balance|quota_exceeded", re.IGNORECASE)
_DAILY_LIMIT = re.compile(r"per[ _-]?day", re.IGNORECASE)
_OPTIONS = re.compile(
    r"max_completion_tokens|max_tokens|temperature|reasoning_effort|stream_options|tools|context"
)


class Fault(Enum):
    # Down or overloaded. It cost nothing, so it is tried again.
    BUSY = auto()
    # No quota or a wrong key, which no retry will mend.
    LOCKED = auto()
    # Something about this one request, which says nothing of the provider's health.
    REJECTED = auto()
    # It hung, cut its stream, or is not what it was set up as.
    BROKEN = auto()


class ProviderFailed(Exception):
    """A failed call. Its message omits the provider's text, which may repeat the key or prompt."""

    def __init__(
        self, fault: Fault, cause: str, *, may_be_billed: bool = True, retry_after: float = 0
    ) -> None:
        super().__init__(cause)
        self.fault = fault
        self.may_be_billed = may_be_billed
        self.retry_after = retry_after


class ProviderTimedOut(ProviderFailed):
    pass


def http_failure(status: int, headers: Mapping[str, str], error: object) -> ProviderFailed:
    cause = f"HTTP {status}"
    if status == 402 or (status == 429 and _is_out_of_quota(error)):
        fault, cause = Fault.LOCKED, f"{cause}: out of quota"
    elif status == 401:
        fault, cause = Fault.LOCKED, f"{cause}: wrong key"
    elif status in (408, 409, 429) or status >= 500:
        fault = Fault.BUSY
    elif status in (400, 413, 422):
        named = ", ".join(dict.fromkeys(_OPTIONS.findall(str(error))))
        fault, cause = Fault.REJECTED, f"{cause}: {named}" if named else cause
    else:
        fault = Fault.BROKEN
    return ProviderFailed(fault, cause, may_be_billed=False, retry_after=_retry_after(headers))


def _is_out_of_quota(error: object) -> bool:
    # Not by the message: those of plain rate limits speak of quota and billing too.
    codes = f"{error.get('code')} {error.get('type')}" if isinstance(error, dict) else ""
    return bool(_NO_MONEY.search(codes) or _DAILY_LIMIT.search(str(error)))


def _retry_after(headers: Mapping[str, str]) -> float:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(headers.get(name, "")) / per_second):
                return max(seconds, 0)
    with suppress(ValueError, TypeError, OverflowError):
        until = parsedate_to_datetime(headers.get("retry-after", ""))
        return max((until - timezone.now()).total_seconds(), 0)
    return 0
