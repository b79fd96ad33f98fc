"""The ways in which a call fails, and what each means for the next one."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

from django.utils import timezone

from budgets.gateway.errors import Option, ProviderError, read_error

_NO_MONEY = re.compile(r"insufficient|billing|credit|balance|quota_exceeded")
_NO_CREDIT = re.compile(
    r"\bcredits?\b|balance|billing|\bfunds\b|payment|arrear|top.?up|insufficient.quota"
    r"|(?:usage|spend\w*).limit"
)
_DAILY_LIMIT = re.compile(r"per[ _-]?day")
_WRONG_KEY = re.compile(
    r"(?:invalid|incorrect|wrong|expired|missing|valid)[\w -]{0,12}(?:api.?key|credential)"
    r"|api.?key.{0,30}(?:invalid|not valid|incorrect|expired|revoked|not found)|authenticat"
)
_ONE_MESSAGE = re.compile(
    r"content.?(?:filter|polic|management|exists)|usage polic|moderat(?:ion|ed)|flagged|safety"
    r"|filtered|prohibited|inappropriate|sensitive|inspection|invalid_prompt|guardrail"
    r"|context.?(?:length|window|size|limit)|too.long|too many (?:input )?tokens|token count"
    r"|(?:input|prompt|message)s?\W{1,2}(?:length|tokens)|(?:request|prompt|payload).too.large"
    r"|image|picture|\bvision|harmful|unsafe|censor|\bpii\b|card.number"
    r"|(?:blocked|banned|forbidden).(?:word|term|topic|content)"
    # The model wrote a bad call this once, which doesn't mean that it takes no tools.
    r"|tool_use_failed|(?:tool|function).call.(?:validation|arguments)"
    r"|(?:pars(?:e|ing)|generated?|malformed)[ _](?:\w+ ){0,2}(?:tool|function).call"
)
_PICTURES = re.compile(r"image|picture|\bvision|multi.?modal")
_CLOSED_ACCOUNT = re.compile(r"(?:is|was|been) (?:suspended|deactivated|terminated)")
_PROMPT_PARAMS = ("messages", "prompt", "input")
_STREAM_STATUSES = {
    429: r"rate.?limit|too.many.requests|resource.exhausted|quota",
    503: r"overloaded_error|server_error|unavailable",
    400: r"invalid_request|invalid_argument|content.?filter",
}


class Fault(Enum):
    # Down or overloaded. It cost nothing, so it is tried again.
    BUSY = auto()
    # No quota or a wrong key, which no retry will mend.
    LOCKED = auto()
    # Something about this one request, which says nothing of the provider's health.
    REJECTED = auto()
    # It refused, and blamed an option or nothing. It may refuse every request.
    REFUSED = auto()
    # It hung, cut its stream, or is not what it was set up as.
    BROKEN = auto()


class ProviderFailed(Exception):
    """A failed call. Its message omits the provider's text, which may repeat the key or prompt."""

    def __init__(
        self,
        fault: Fault,
        cause: str,
        *,
        may_be_billed: bool = True,
        retry_after: float = 0,
        error: ProviderError | None = None,
    ) -> None:
        super().__init__(cause)
        self.fault = fault
        self.may_be_billed = may_be_billed
        self.retry_after = retry_after
        self.error = error

    @property
    def may_blame_pictures(self) -> bool:
        """Whether a request's pictures may be the cause. Some servers say so with 404 or 500."""
        if self.error is None or self.fault is Fault.LOCKED:
            return False
        is_refusal = self.fault in (Fault.REJECTED, Fault.REFUSED)
        return is_refusal or bool(_PICTURES.search(self.error.words))

    @property
    def reason(self) -> str:
        """The cause for ops, with the provider's own words unless they are about one message."""
        said = self.error.message if self.error and self.fault is not Fault.REJECTED else ""
        return f"{self}: {said}" if said else str(self)


class ProviderTimedOut(ProviderFailed):
    pass


class OutOfRoom(ProviderFailed):
    """The token limit was reached while the model thought."""

    def __init__(self) -> None:
        super().__init__(Fault.REFUSED, "its thinking used up the token limit")


def http_failure(
    status: int,
    headers: Mapping[str, str],
    body: object,
    request: Mapping[str, Any] = {},
    key: str = "",
) -> ProviderFailed:
    error = read_error(body, request, key)
    fault, cause = _classify(status, error)
    return ProviderFailed(
        fault,
        f"HTTP {status}: {cause}" if cause else f"HTTP {status}",
        may_be_billed=False,
        retry_after=_retry_after(headers),
        error=error,
    )


def stream_failure(
    headers: Mapping[str, str], body: object, request: Mapping[str, Any], key: str
) -> ProviderFailed:
    """The failure for an error object inside a stream, as if it had come with its own status."""
    error = read_error(body, request, key)
    stated = map(int, re.findall(r"\b[45]\d\d\b", error.codes))
    implied = (status for status, said in _STREAM_STATUSES.items() if re.search(said, error.words))
    status = next(stated, 0) or next(implied, 400 if _blames_the_message(error) else 0)
    if not status:
        return ProviderFailed(Fault.BROKEN, "an error in the stream", error=error)
    failure = http_failure(status, headers, body, request, key)
    failure.may_be_billed = status >= 500
    return failure


def _classify(status: int, error: ProviderError) -> tuple[Fault, str]:
    # Not by the message: those of plain rate limits speak of quota and billing too.
    is_spent = _NO_MONEY.search(error.codes) or _DAILY_LIMIT.search(error.words)
    if status == 402 or (status == 429 and is_spent):
        return Fault.LOCKED, "out of quota"
    if status == 401:
        return Fault.LOCKED, "wrong key"
    if status in (408, 409, 429) or status >= 500:
        return Fault.BUSY, ""
    if status == 413 or (status in (400, 403, 422, 451) and _blames_the_message(error)):
        return Fault.REJECTED, "it refused one message"
    if _WRONG_KEY.search(error.words):
        return Fault.LOCKED, "wrong key"
    if _NO_CREDIT.search(error.words) and not error.options:
        return Fault.LOCKED, "out of quota"
    # OpenRouter answers 404 when none of a model's servers takes an option.
    is_refusal = status in (400, 422) or (status == 404 and error.options)
    return Fault.REFUSED if is_refusal else Fault.BROKEN, ""


def _blames_the_message(error: ProviderError) -> bool:
    if Option.REASONING in error.options or _CLOSED_ACCOUNT.search(error.words):
        return False
    if error.param in (Option.TEMPERATURE, Option.EFFORT, Option.USAGE):
        return False
    # A role that the model doesn't take is in every request.
    is_in_prompt = error.param.startswith(_PROMPT_PARAMS) and not error.param.endswith("role")
    return is_in_prompt or bool(_ONE_MESSAGE.search(error.words))


def _retry_after(headers: Mapping[str, str]) -> float:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(headers.get(name, "")) / per_second):
                return max(seconds, 0)
    with suppress(ValueError, TypeError, OverflowError):
        until = parsedate_to_datetime(headers.get("retry-after", ""))
        return max((until - timezone.now()).total_seconds(), 0)
    return 0
