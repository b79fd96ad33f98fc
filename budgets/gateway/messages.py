"""What goes into the gateway, and what comes out of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from budgets.gateway.pictures import Picture
from budgets.metrics import CallContext
from budgets.models import Purpose


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # As the model wrote them, which may not be JSON.
    arguments: str
    # JSON that the provider wants back, such as Gemini's thought signature, and whose it is.
    extra: str = ""
    issuer: str = ""
    # The message's reasoning fields as JSON, on the first call of a round. The issuer wants them.
    reasoning: str = ""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str = ""
    pictures: tuple[Picture, ...] = ()


@dataclass(frozen=True)
class Request:
    context: CallContext
    messages: Sequence[Message]
    max_tokens: int
    # For the whole call, with its retries and failovers.
    seconds: float
    purpose: Purpose = Purpose.ANSWER
    tools: Sequence[ToolSpec] = ()
    # The name of the tool, with one argument `query`, that a model without tools may ask for.
    search: str = ""

    @property
    def pictures(self) -> list[Picture]:
        return [picture for message in self.messages for picture in message.pictures]


@dataclass(frozen=True)
class StartOver:
    """A signal to discard the text so far, because another attempt begins or it was thought."""


class ModelUnavailable(Exception):
    """No model gave a whole answer."""


class BudgetReached(ModelUnavailable):
    """A cap, or the switch, forbids the call."""


class PictureRefused(ModelUnavailable):
    """A model refused a request with pictures: for those pictures, or because it can't see."""

    def __init__(self, route_id: str) -> None:
        super().__init__("a picture was refused")
        self.route_id = route_id


class AnswerTruncated(ModelUnavailable):
    """The answer reached the token limit. Its whole sentences are still good."""
