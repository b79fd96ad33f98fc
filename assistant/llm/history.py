"""What the model gets to remember in a turn: packed history, or after a handoff a packet."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.core.intents import Intent
from assistant.llm import packets
from assistant.replies.citations import without_marks
from assistant.tools.step_log import Handover
from assistant.work import Work
from budgets.models import HandoffMetric
from courses.api import estimate_tokens, normalise, split_words
from memory import api as memory
from memory.api import Item, Need, Part, Past, Section

_HANDED = "You take over from another agent. Don't ask the student again for any of this:"

# These work on the last reply, whatever their words.
_FOLLOW_UPS = frozenset(
    {
        Intent.SIMPLIFY,
        Intent.SUMMARY,
        Intent.APPLY,
        Intent.FEEDBACK,
        Intent.DRAFT,
        Intent.CALCULATE,
        Intent.DISCOURAGED,
    }
)
_POINTING_BACK = frozenset({"tadi", "barusan", "sebelumnya", "earlier", "previous", "above"})


class Recollection:
    """Gathered once for an agent, and packed again whenever the room for it changes."""

    def __init__(self, work: Work) -> None:
        self._work = work
        # The first message of a conversation is taken over from nobody.
        is_first = work.handover and work.handover.is_routed and not work.past.exchanges
        self.handover = None if is_first or work.is_for_everyone else work.handover
        self._items = self._for_packet(self.handover) if self.handover else self._for_history()

    def packed(self, room: int, results: Sequence[Item]) -> list[Item]:
        """`results` are what other agents' tools gave in this turn, newest first."""
        asker = self._work.asker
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
        work, tokens = self._work, memory.composition(kept)
        route = {
            "sender": self.handover.sender,
            "receiver": work.agent,
            "is_routed": self.handover.is_routed,
        }
        work.packets.append({**route, "tokens": tokens, "text": self.text_of(kept)})
        HandoffMetric.objects.create(
            course=work.asker.course,
            turn_id=work.turn.pk,
            budget=work.asker.budget.handoff_tokens,
            items_dropped=len(self._items) + len(results) - len(kept),
            **route,
            **{f"tokens_{section}": tokens[section] for section in Section},
        )

    def _for_history(self) -> list[Item]:
        if self._work.is_for_everyone:
            return []
        said = self._conversation()
        return [*memory.recalled_items(self._recalled(said)), *said]

    def _for_packet(self, handover: Handover) -> list[Item]:
        work, turn, state = self._work, self._work.turn, handover.state
        renewed = {work.way.lookup, *(each.tool for each in work.called)}
        said = self._conversation()
        with work.asker.addressed():
            others = [
                *packets.task_items(turn, state, said),
                *packets.note_items(turn, state, self._question(), renewed),
                *packets.lesson_items(turn, state.references),
                *packets.pending_items(turn, state),
            ]
        facts = [*self._recalled(said), *map(self._veiled, memory.profile(turn))]
        veiled = (replace(each, text=self._veiled(each.text)) for each in others)
        return [*said, *map(packets.brief, [*packets.profile_items(facts), *veiled])]

    def _recalled(self, said: Sequence[Item]) -> list[str]:
        work = self._work
        question = self._question() if self._leans() else work.turn.message
        # Old turns are recalled too, and one that goes in whatever the ceiling needs no copy.
        held = " ".join(each.text for each in said if each.is_required)
        facts = map(self._veiled, memory.recall(work.turn, question))
        return [each for each in facts if each not in held]

    def _conversation(self) -> list[Item]:
        work = self._work
        past, follows = self._followed(work.past)
        exchanges = (
            replace(e, message=self._veiled(e.message), reply=self._veiled(without_marks(e.reply)))
            for e in past.exchanges
        )
        past = replace(past, summary=self._veiled(past.summary), exchanges=tuple(exchanges))
        evidence = " ".join(quote.text for quote in work.quotes)
        return memory.conversation_items(past, Need(self._question(), follows, evidence))

    def _followed(self, past: Past) -> tuple[Past, set[int]]:
        """The numbers of the turns that the message refers to, and a past that holds them."""
        work = self._work
        follows = {each.number for each in past.exchanges[:1] if self._answers(each)}
        if self._leans() and (asked := work.reading.context.recent):
            # What was searched with it may lie behind some turns about the schedule.
            follows |= {asked[0].number, *(each.number for each in past.exchanges[:1])}
            if all(each.number != asked[0].number for each in past.exchanges):
                past = replace(past, exchanges=(*past.exchanges, memory.exchange_of(asked[0])))
        return past, follows

    def _answers(self, last: memory.Exchange) -> bool:
        work, message = self._work, self._work.turn.message
        was_asked = last.intent == Intent.PRACTICE or last.reply.rstrip().endswith("?")
        was_looked_up = work.previous is not None and not work.previous.question
        return bool(
            work.intent in _FOLLOW_UPS
            or (was_asked and "?" not in message)
            # A tool's result leaves no question by which to tell a follow-up from a new subject.
            or (was_looked_up and (work.way.lookup or not work.evidence.is_covered))
            or _POINTING_BACK.intersection(split_words(normalise(message)))
        )

    def _leans(self) -> bool:
        return not (self._work.way.lookup or self._work.reading.is_self_contained)

    def _question(self) -> str:
        work = self._work
        return normalise(work.turn.message) if work.way.lookup else work.reading.asked.question

    def _veiled(self, text: str) -> str:
        return text and self._work.veil.hide(text)


def is_the_students(items: Sequence[Item]) -> bool:
    """Whether a result is personal was settled when it was taken."""
    return any(each.part is not Part.RESULT for each in items)
