"""How one model must be called, and the store of what was learnt about that."""

from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any, Self

from django.db import transaction
from django.db.models import QuerySet

from budgets.gateway.addresses import is_openai
from budgets.models import LearntOptions, ProviderModel
from budgets.models.providers import LimitField, Temperature
from common.precompiled import precompiled

NO_EFFORT = "none"
# In place of an effort: the option is not sent.
OMIT = "omit"
FIRST_THINKING_TOKENS = 2048
MOST_THINKING_TOKENS = 8192


class ReasoningReturn(StrEnum):
    """Which tool calls in the history are sent with their reasoning."""

    OWN = "own"
    ALL = "all"
    NONE = "none"


@dataclass(frozen=True)
class Dialect:
    limit_field: str = LimitField.MAX_TOKENS.value
    # The highest token limit that the model takes. 0 if it has refused none.
    highest_limit: int = 0
    temperature: str = Temperature.ZERO.value
    reasoning_effort: str = NO_EFFORT
    thinking_tokens: int = 0
    takes_tools: bool = True
    asks_usage: bool = True
    reasoning_return: str = ReasoningReturn.OWN.value
    # The most that it has billed for pictures: see `billed_percent`. 0 if it has billed none.
    picture_percent: int = 0
    # These three are None until a reply has shown which.
    thinks: bool | None = None
    omits_think_tag: bool | None = None
    sees_pictures: bool | None = None

    @classmethod
    def usual_at(cls, base_url: str) -> Self:
        # OpenAI's newer models reject `max_tokens` and `temperature`; Ollama knows only the first.
        if is_openai(base_url):
            limit = LimitField.MAX_COMPLETION_TOKENS
            return cls(limit_field=limit.value, temperature=Temperature.OMIT.value)
        return cls()

    @property
    def may_think(self) -> bool:
        if self.thinks or self.thinking_tokens:
            return True
        if self.reasoning_effort == OMIT:
            return self.thinks is None
        return self.reasoning_effort != NO_EFFORT

    @property
    def thinking_room(self) -> int:
        return self.thinking_tokens or FIRST_THINKING_TOKENS * self.may_think

    @property
    def next_room(self) -> int:
        return min(max(2 * self.thinking_room, FIRST_THINKING_TOKENS), MOST_THINKING_TOKENS)

    def overridden_by(self, row: ProviderModel) -> Self:
        return replace(
            self,
            limit_field=row.limit_field or self.limit_field,
            temperature=row.temperature or self.temperature,
            reasoning_effort=row.reasoning_effort or self.reasoning_effort,
            thinking_tokens=row.thinking_tokens or self.thinking_tokens,
            takes_tools=row.takes_tools and self.takes_tools,
            asks_usage=row.asks_usage and self.asks_usage,
            sees_pictures=row.sees_pictures and self.sees_pictures,
        )

    def changes_from(self, earlier: Self) -> dict[str, Any]:
        return {name: new for name, new in asdict(self).items() if new != getattr(earlier, name)}


def learnt_values(route_id: str) -> dict[str, Any]:
    stored = next(iter(_stored_options(route_id)), None)
    known = {field.name for field in fields(Dialect)}
    return {name: value for name, value in (stored or {}).items() if name in known}


@transaction.atomic
def remember(route_id: str, row: ProviderModel, changes: dict[str, Any]) -> None:
    """Add to what is known of a model, keeping what other processes have learnt meanwhile."""
    names = {"model": row.name, "provider": row.provider}
    learnt, _ = LearntOptions.objects.select_for_update().get_or_create(names, route=route_id)
    learnt.options |= changes
    learnt.save()


@precompiled
def _stored_options(route_id: str) -> QuerySet[LearntOptions, Any]:
    return LearntOptions.objects.filter(route=route_id).values_list("options", flat=True)
