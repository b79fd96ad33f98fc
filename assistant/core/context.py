"""What every step of a turn is given."""

from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.utils import timezone

from assistant.core.events import TurnDetails
from assistant.core.message import Message
from assistant.core.state import RunState
from assistant.core.student import StudentContext
from budgets.api import (
    CallContext,
    NameMasker,
    PictureObstacle,
    ReplayGuard,
    context_window,
    has_model,
)
from memory.api import History, TurnRules, history_of
from memory.models import Turn

# Kept back from the turn's lease, for the reply without a model.
RESERVE_SECONDS = 3
MAX_ANSWER_TOKENS = 800


@dataclass(frozen=True)
class TurnContext:
    """A turn with its student, rules and state. What costs a query is fetched on first use."""

    turn: Turn
    asker: StudentContext
    rules: TurnRules
    # False for a turn whose process died: the student has waited long enough.
    use_model: bool = True
    state: RunState = field(default_factory=RunState)
    # What a model read in the message's pictures, or else why none did.
    reading: str = ""
    picture_obstacle: PictureObstacle | None = None

    @cached_property
    def call_context(self) -> CallContext:
        return call_context_of(self.turn)

    @cached_property
    def guard(self) -> ReplayGuard:
        return ReplayGuard(self.call_context)

    @cached_property
    def has_model(self) -> bool:
        is_allowed = self.use_model and self.rules.ruling.allows_model
        return is_allowed and has_model() and self.call_context.may_use_model

    @cached_property
    def material(self) -> str:
        """The material version, as it was when the turn first needed it."""
        return self.asker.material()

    @cached_property
    def masker(self) -> NameMasker:
        return NameMasker.of(self.asker.student, self.asker.course)

    @cached_property
    def history(self) -> History:
        return history_of(self.turn)

    @cached_property
    def window(self) -> int:
        return context_window()

    @property
    def answer_tokens(self) -> int:
        return min(MAX_ANSWER_TOKENS, self.window // 4)

    def seconds_left(self) -> float:
        return (self.turn.lease_until - timezone.now()).total_seconds() - RESERVE_SECONDS

    def for_part(self, part: Message) -> "TurnContext":
        """A context for one of two questions: its own results, the same rules and budgets."""
        turn, asker = copy(self.turn), copy(self.asker)
        turn.message, turn.intent, asker.turn = part.text, part.intent, turn
        context = replace(self, turn=turn, asker=asker, state=RunState())
        vars(context)["guard"] = self.guard
        return context

    def uncompacted_tokens(self) -> int:
        """The size of the context without compaction: five whole passages and the transcript."""
        whole = sum(search.tokens_before for search in self.state.searches[:1])
        return whole + self.turn.transcript_tokens

    def measured_call_context(self) -> CallContext:
        """The call context, with the prompt context's size before and after compaction."""
        return replace(
            self.call_context,
            context_tokens_before=self.uncompacted_tokens(),
            context_tokens_after=self.state.packed.get("tokens_after", 0),
        )

    def details(self) -> TurnDetails:
        state = self.state
        searches = sorted(state.searches, key=lambda search: not search.is_partial)
        return TurnDetails(
            {
                "agent": state.agent,
                "rules": self.rules.decisions(),
                "evidence": [{"lesson": q.lesson_key, "text": q.text} for q in state.quotes],
                "tools": [
                    {"name": call.tool, "outcome": call.outcome}
                    | ({"working": call.working} if call.working else {})
                    for call in state.calls
                ],
                "reranking": next((search.reranking for search in searches), ""),
                "packed": state.packed,
                "packets": state.packets,
            }
        )


def call_context_of(turn: Turn) -> CallContext:
    conversation = turn.conversation
    context = CallContext.of(conversation.student, conversation.course_id, conversation.pk, turn.pk)
    return replace(context, may_use_model=False) if turn.is_private else context
