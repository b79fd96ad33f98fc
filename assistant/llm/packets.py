"""What goes into a handoff packet beside the conversation, for an agent or a mentor alike."""

from collections.abc import Collection, Sequence

from assistant.models import Proposal
from assistant.tools.proposals import proposal_summary
from courses.models import Lesson
from memory import api as memory
from memory.api import Item, Part, WorkingState, relevance, shorten
from memory.models import Turn

MOST_FACTS = 10
LONGEST_ITEM = 80  # tokens
# A note of an older turn must bear on the question.
FRESH_TURNS = 2


def profile_items(facts: Sequence[str]) -> list[Item]:
    return [Item(Part.FACT, fact) for fact in list(dict.fromkeys(facts))[:MOST_FACTS]]


def task_items(turn: Turn, state: WorkingState, held: Sequence[Item]) -> list[Item]:
    """What was being worked on before earlier handoffs, unless `held` says so already."""
    numbers = {task.turn for task in state.tasks} - {e.turn for e in held if e.part is Part.STUDENT}
    set_aside = memory.earlier_turns(turn).filter(number__in=numbers)
    return [Item(Part.TASK, old.remembered, old.number) for old in set_aside if old.remembered]


def note_items(
    turn: Turn, state: WorkingState, question: str, renewed: Collection[str]
) -> list[Item]:
    """Earlier results, most relevant first. Those of the tools in `renewed` are out of date."""
    noted = memory.earlier_turns(turn).filter(number__in=[note.turn for note in state.scratchpad])
    known = set(noted.values_list("number", flat=True))
    notes = [note for note in state.scratchpad if note.tool not in renewed and note.turn in known]
    scored = [(relevance(question, note.text), note) for note in notes if note.text]
    return [
        Item(Part.NOTE, note.text, note.turn)
        for score, note in sorted(scored, key=lambda pair: -pair[0])
        if score >= 0.5 or note.turn >= turn.number - FRESH_TURNS
    ]


def lesson_items(turn: Turn, lesson_ids: Sequence[int | None]) -> list[Item]:
    known = [pk for pk in lesson_ids if pk is not None]
    readable = Lesson.pages.readable_by(turn.conversation.student).filter(pk__in=known)
    titles = dict(readable.order_by().values_list("pk", "published__title"))
    return [Item(Part.LESSON, titles[pk]) for pk in dict.fromkeys(lesson_ids) if pk in titles]


def pending_items(turn: Turn, state: WorkingState, without: str = "") -> list[Item]:
    """In the active language. A proposal may have expired, or lost its slot, with no step."""
    conversation = turn.conversation
    proposals = Proposal.objects.pending().filter(pk__in=state.pending).exclude(action=without)
    if not turn.is_private:
        proposals = proposals.filter(turn__is_private=False)
    zone = conversation.student.zone_in(conversation.course)
    texts = (proposal_summary(row, zone) for row in proposals.select_related("slot__mentor"))
    return [Item(Part.PENDING, text) for text in dict.fromkeys(texts)]


def shorten_item(item: Item) -> Item:
    """Shorten a fact, task or proposal, so that it doesn't crowd out the others."""
    if item.part not in (Part.FACT, Part.TASK, Part.PENDING):
        return item
    return Item(item.part, shorten(item.text, LONGEST_ITEM), item.turn)
