"""What a turn yields as it is answered."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from budgets.api import CallContext
from budgets.models import Cause
from memory.api import Reply


@dataclass(frozen=True)
class TurnDetails:
    """Fields of the turn that say how it is being answered."""

    fields: dict[str, Any]
    # The end follows at once, and they are stored with it.
    is_final: bool = False


@dataclass(frozen=True)
class Draft:
    """The reply so far. A later draft or the end replaces it."""

    reply: Reply


@dataclass(frozen=True)
class Waiting:
    """A heartbeat, which gives the writer a chance to notice that the turn was stopped."""


@dataclass(frozen=True)
class FellBack:
    """The turn takes the fallback ladder."""

    cause: Cause


@dataclass(frozen=True)
class Done:
    reply: Reply
    # Set if no model call stands for this turn in the metrics.
    unrecorded: CallContext | None = None
    # The version of the material that a question was answered from.
    material: str = ""


Event = TurnDetails | Draft | Waiting | FellBack | Done
Events = Generator[Event, None, None]
