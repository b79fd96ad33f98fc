"""What a turn writes to working memory."""

from django.db.models import Q

from assistant.core.results import ToolOutput
from assistant.models import Action, Proposal
from budgets.models import ToolOutcome
from memory import api as memory
from memory.api import steps
from memory.models import Turn

# A fact that the student deletes must not live on in the scratchpad.
_NEVER_NOTED = frozenset({"recall_memory", "forget_memory"})


def note_call(turn: Turn, tool: str, outcome: ToolOutcome, result: ToolOutput | None) -> None:
    step: steps.Step
    if result and result.text and tool not in _NEVER_NOTED:
        step = steps.NoteStep(turn.number, tool, result.text)
    else:
        step = steps.CallStep(turn.number, tool, outcome, _lesson_of(result) if result else None)
    memory.commit_step(turn.conversation, step)
    if tool in Action.values:
        note_proposals(turn)


def note_proposals(turn: Turn) -> None:
    """Record which proposals are pending, after one was made or settled."""
    before = memory.load_state(turn.conversation).pending
    still_open = Proposal.objects.pending().filter(Q(turn=turn) | Q(pk__in=before))
    # Neither another agent nor a mentor needs to hear that the student wants something forgotten.
    still_open = still_open.exclude(action=Action.FORGET)
    ids = still_open.order_by("-created_at").values_list("pk", flat=True)
    step = steps.ProposalsStep(turn.number, tuple(map(str, ids)))
    if step.ids != before:
        memory.commit_step(turn.conversation, step)


def _lesson_of(result: ToolOutput) -> int | None:
    is_weak = result.evidence and not result.evidence.is_sure
    return result.quotes[0].lesson_id if result.quotes and not is_weak else None
