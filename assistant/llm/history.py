"""What the model gets to remember in a turn: packed history, or after a handoff a packet."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.core.context import TurnContext
from assistant.core.message import Message
from assistant.core.plan import Plan
from assistant.core.state import Handover
from assistant.llm import packets
from assistant.replies.citations import without_marks
from budgets.models import HandoffMetric
from courses.search.results import Quote
from memory import api as memory
from memory.api import HistoryQuery, Item, Part, Section
from memory.models import Turn
from text.tokens import estimate_tokens

_HANDED = "You take over from another agent. Don't ask the student again for any of this:"

# Tokens of an earlier reply: one that is followed up, one of several that are, and the last one
# before a new question. Its code and numbered steps come first.
FOLLOWED, LOOKED_BACK, LAST = 450, 200, 80
MOST_CARRIED = 8  # pieces


class PromptMemory:
    """Gathered once for an agent, and packed again whenever the room for it changes."""

    def __init__(self, context: TurnContext, message: Message, plan: Plan) -> None:
        self._context, self._message, self._plan = context, message, plan
        handover = context.state.handover
        # The first message of a conversation is taken over from nobody.
        is_first = handover and handover.is_routed and not context.past.exchanges
        self.handover = None if is_first or plan.is_for_everyone else handover
        self._items = self._for_packet(self.handover) if self.handover else self._for_history()

    def packed(self, room: int, results: Sequence[Item]) -> list[Item]:
        """`results` are what other agents' tools gave in this turn, newest first."""
        asker = self._context.asker
        if self.handover:
            budget = min(asker.budget.handoff_tokens, room) - estimate_tokens(f"{_HANDED}\n")
            return memory.pack_handoff([*results, *self._items], budget)
        ceiling = memory.history_ceiling(asker.turn.transcript_tokens, asker.ratio)
        return memory.pack_history(self._items, ceiling, room)

    def text_of(self, items: Sequence[Item]) -> str:
        text = memory.render(items)
        return f"{_HANDED}\n{text}" if text and self.handover else text

    def record_packet(self, kept: Sequence[Item], results: Sequence[Item]) -> None:
        """Its figures go to the dashboard, and its text stays with the turn."""
        if self.handover is None:
            return
        context, tokens = self._context, memory.composition(kept)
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

    def _for_history(self) -> list[Item]:
        if self._plan.is_for_everyone:
            return []
        said = self._conversation()
        return [*memory.recalled_items(self._recalled(said)), *said]

    def _for_packet(self, handover: Handover) -> list[Item]:
        context, turn, state = self._context, self._context.turn, handover.state
        renewed = {each.tool for each in context.state.called}
        said = self._conversation()
        with context.asker.addressed():
            others = [
                *packets.task_items(turn, state, said),
                *packets.note_items(turn, state, self._message.question.text, renewed),
                *packets.lesson_items(turn, state.references),
                *packets.pending_items(turn, state),
            ]
        facts = [*self._recalled(said), *map(self._veiled, memory.profile(turn))]
        veiled = (replace(each, text=self._veiled(each.text)) for each in others)
        return [*said, *map(packets.brief, [*packets.profile_items(facts), *veiled])]

    def _recalled(self, said: Sequence[Item]) -> list[str]:
        question = self._message.question
        asked = f"{question.context} {question.text}" if question.follows else self._message.text
        # Old turns are recalled too, and one that goes in whatever the ceiling needs no copy.
        held = " ".join(each.text for each in said if each.is_required)
        facts = map(self._veiled, memory.recall(self._context.turn, asked))
        return [each for each in facts if each not in held]

    def _conversation(self) -> list[Item]:
        context, past = self._context, self._context.past
        followed = _followed(context, self._message, self._plan)
        # What is followed up may lie behind many turns about the schedule.
        known = {
            each.number: each for each in (*map(memory.exchange_of, followed), *past.exchanges)
        }
        withdrawn = _withdrawn(context, list(known))
        exchanges = [
            replace(
                each,
                message=self._veiled(each.message),
                reply="" if number in withdrawn else self._veiled(without_marks(each.reply)),
            )
            for number, each in sorted(known.items(), reverse=True)
        ]
        past = replace(past, summary=self._veiled(past.summary), exchanges=tuple(exchanges))
        rooms = {
            each.number: LOOKED_BACK if self._plan.looks_back else FOLLOWED for each in followed
        }
        rooms |= {e.number: FOLLOWED if self._message.is_follow_up else LAST for e in exchanges[:1]}
        evidence = " ".join(quote.text for quote in context.state.quotes)
        return memory.conversation_items(
            past, HistoryQuery(self._message.question.text, rooms, evidence)
        )

    def _veiled(self, text: str) -> str:
        return text and self._context.veil.hide(text)


def cited_before(context: TurnContext, message: Message, plan: Plan) -> tuple[Quote, ...]:
    """The evidence of the replies that are followed up, as far as the student may still read it."""
    turns = [] if plan.is_for_everyone else _followed(context, message, plan)
    quotes = [each.quote for turn in reversed(turns) for each in turn.cited[:MOST_CARRIED]]
    readable = context.asker.shelf.at((q.version_id, q.position) for q in quotes) if quotes else []
    by_place = {quote.place: quote for quote in readable}
    return tuple(by_place[quote.place] for quote in quotes if quote.place in by_place)


def is_the_students(items: Sequence[Item]) -> bool:
    """Whether a result is personal was settled when it was taken."""
    return any(each.part is not Part.RESULT for each in items)


def _followed(context: TurnContext, message: Message, plan: Plan) -> Sequence[Turn]:
    return memory.recent_turns(context.turn) if plan.looks_back else message.thread[:1]


def _withdrawn(context: TurnContext, numbers: Sequence[int]) -> set[int]:
    """Those of these turns whose reply quotes a lesson that the student may no longer read."""
    turns = context.turn.conversation.turns.filter(number__in=numbers).only(
        "number", "conversation", "citations"
    )
    cited = {turn.number: {each.quote.lesson_id for each in turn.cited} for turn in turns}
    if not (lessons := set().union(*cited.values())):
        return set()
    readable = {lesson for lesson, _headings in context.asker.shelf.outline(lessons).values()}
    return {number for number, own in cited.items() if own - readable}
