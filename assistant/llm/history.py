"""What the model gets to remember in a turn: packed history, or after a handoff a packet."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.state import Handoff
from assistant.llm import packets
from assistant.replies.citations import without_marks
from budgets.models import HandoffMetric
from courses.search.results import Quote
from memory import api as memory
from memory.api import HistoryQuery, Item, Part, Section
from memory.models import Turn
from text.tokens import estimate_tokens

_HANDOFF_INTRO = "You take over from another agent. Don't ask the student again for any of this:"

# Tokens of an earlier reply: one that is followed up, one of several that are, and the last one
# before a new question. Its code and numbered steps come first.
FOLLOWED_TOKENS, RECAP_TOKENS, LAST_TOKENS = 450, 200, 80
MOST_CARRIED = 8  # pieces


class PromptMemory:
    """An agent's memory items: gathered once, and packed again whenever the room changes."""

    def __init__(self, context: TurnContext, message: Message, plan: Plan) -> None:
        self._context, self._message, self._plan = context, message, plan
        handover = context.state.handover
        # The first message of a conversation is taken over from nobody.
        is_first = handover and handover.is_routed and not context.history.exchanges
        self.handover = None if is_first or plan.is_for_everyone else handover
        self._items = self._packet_items(self.handover) if self.handover else self._history_items()

    def pack(self, room: int, results: Sequence[Item]) -> list[Item]:
        """Fit the items to `room`. `results` are other agents' in this turn, newest first."""
        asker = self._context.asker
        if self.handover:
            budget = min(asker.budget.handoff_tokens, room) - estimate_tokens(f"{_HANDOFF_INTRO}\n")
            return memory.pack_handoff([*results, *self._items], budget)
        ceiling = memory.history_ceiling(asker.turn.transcript_tokens, asker.ratio)
        return memory.pack_history(self._items, ceiling, room)

    def text_of(self, items: Sequence[Item]) -> str:
        text = memory.render(items)
        return f"{_HANDOFF_INTRO}\n{text}" if text and self.handover else text

    def record_packet(self, kept: Sequence[Item], results: Sequence[Item]) -> None:
        """Record a handoff packet: its figures for the dashboard, and its text with the turn."""
        if self.handover is None:
            return
        context, tokens = self._context, memory.section_tokens(kept)
        route = {
            "sender": self.handover.sender,
            "receiver": context.state.agent,
            "is_routed": self.handover.is_routed,
        }
        context.state.note_packet({**route, "tokens": tokens, "text": self.text_of(kept)})
        HandoffMetric.objects.create(
            course=context.asker.course,
            turn_id=context.turn.pk,
            budget=context.asker.budget.handoff_tokens,
            items_dropped=len(self._items) + len(results) - len(kept),
            **route,
            **{f"tokens_{section}": tokens[section] for section in Section},
        )

    def _history_items(self) -> list[Item]:
        if self._plan.is_for_everyone:
            return []
        history = self._conversation()
        return [*memory.recalled_items(self._recall_facts(history)), *history]

    def _packet_items(self, handover: Handoff) -> list[Item]:
        context, turn, state = self._context, self._context.turn, handover.state
        renewed = {call.tool for call in context.state.calls}
        history = self._conversation()
        with context.asker.localised():
            others = [
                *packets.task_items(turn, state, history),
                *packets.note_items(turn, state, self._message.question.text, renewed),
                *packets.lesson_items(turn, state.references),
                *packets.pending_items(turn, state),
            ]
        facts = [*self._recall_facts(history), *map(self._mask, memory.profile_facts(turn))]
        masked = (replace(item, text=self._mask(item.text)) for item in others)
        return [*history, *map(packets.shorten_item, [*packets.profile_items(facts), *masked])]

    def _recall_facts(self, history: Sequence[Item]) -> list[str]:
        question = self._message.question
        query = f"{question.context} {question.text}" if question.follows else self._message.text
        # Old turns are recalled too, and one that goes in whatever the ceiling needs no copy.
        required = " ".join(item.text for item in history if item.is_required)
        facts = map(self._mask, memory.recall(self._context.turn, query))
        return [fact for fact in facts if fact not in required]

    def _conversation(self) -> list[Item]:
        context, past = self._context, self._context.history
        followed = _followed_turns(context, self._message, self._plan)
        # What is followed up may lie behind many turns about the schedule.
        candidates = [*map(memory.exchange_of, followed), *past.exchanges]
        known = {exchange.number: exchange for exchange in candidates}
        withdrawn = _withdrawn_turns(context, list(known))
        exchanges = [
            replace(
                exchange,
                message=self._mask(exchange.message),
                reply="" if number in withdrawn else self._mask(without_marks(exchange.reply)),
            )
            for number, exchange in sorted(known.items(), reverse=True)
        ]
        past = replace(past, summary=self._mask(past.summary), exchanges=tuple(exchanges))
        room = RECAP_TOKENS if self._plan.looks_back else FOLLOWED_TOKENS
        rooms = {turn.number: room for turn in followed}
        last = FOLLOWED_TOKENS if self._message.is_follow_up else LAST_TOKENS
        rooms |= {exchange.number: last for exchange in exchanges[:1]}
        evidence = " ".join(quote.text for quote in context.state.quotes)
        query = HistoryQuery(self._message.question.text, rooms, evidence)
        return memory.conversation_items(past, query)

    def _mask(self, text: str) -> str:
        return text and self._context.masker.hide(text)


def cited_before(context: TurnContext, message: Message, plan: Plan) -> tuple[Quote, ...]:
    """The evidence of the replies that are followed up, as far as the student may still read it."""
    turns = [] if plan.is_for_everyone else _followed_turns(context, message, plan)
    quotes = [cited.quote for turn in reversed(turns) for cited in turn.cited[:MOST_CARRIED]]
    readable = context.asker.index.at((q.version_id, q.position) for q in quotes) if quotes else []
    by_place = {quote.place: quote for quote in readable}
    return tuple(by_place[quote.place] for quote in quotes if quote.place in by_place)


def has_personal_items(items: Sequence[Item]) -> bool:
    """Whether any item is personal. Results don't count: `RunState` checked them on arrival."""
    return any(item.part is not Part.RESULT for item in items)


def _followed_turns(context: TurnContext, message: Message, plan: Plan) -> Sequence[Turn]:
    return memory.recent_turns(context.turn) if plan.looks_back else message.thread[:1]


def _withdrawn_turns(context: TurnContext, numbers: Sequence[int]) -> set[int]:
    """The numbers of the turns whose reply quotes a lesson that is no longer readable."""
    turns = context.turn.conversation.turns.filter(number__in=numbers)
    turns = turns.only("number", "conversation", "citations")
    cited = {turn.number: {c.quote.lesson_id for c in turn.cited} for turn in turns}
    if not (lessons := set().union(*cited.values())):
        return set()
    readable = {lesson for lesson, _headings in context.asker.index.outline(lessons).values()}
    return {number for number, ids in cited.items() if ids - readable}
