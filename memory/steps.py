"""The kinds of step, and the working state that the last few of them amount to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from memory.models import StepKind

LONGEST_NOTE = 800  # characters
MOST_REFERENCES = 3
MOST_PENDING = 9


@dataclass(frozen=True)
class CallStep:
    """A tool call that left nothing to note. Why one failed is never kept."""

    kind: ClassVar = StepKind.CALL
    turn: int
    tool: str
    outcome: str
    # The lesson that it quoted first.
    lesson_id: int | None = None


@dataclass(frozen=True)
class NoteStep:
    """A tool call and the text that it returned."""

    kind: ClassVar = StepKind.NOTE
    turn: int
    tool: str
    text: str

    def __post_init__(self) -> None:
        # By whole lines, because half a name or link would not be recognised and masked.
        if len(self.text) > LONGEST_NOTE:
            object.__setattr__(self, "text", self.text[: LONGEST_NOTE + 1].rpartition("\n")[0])


@dataclass(frozen=True)
class HandoffStep:
    kind: ClassVar = StepKind.HANDOFF
    turn: int
    sender: str
    receiver: str
    # The turn that the sender was last working on, or 0.
    left_at: int


@dataclass(frozen=True)
class ProposalsStep:
    """The proposals that await the student from now on."""

    kind: ClassVar = StepKind.PROPOSAL
    turn: int
    ids: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "ids", tuple(self.ids[:MOST_PENDING]))


Step = CallStep | NoteStep | HandoffStep | ProposalsStep

TYPES: dict[str, type[Step]] = {
    step.kind: step for step in (CallStep, NoteStep, HandoffStep, ProposalsStep)
}
# How many of each kind bear on the state. It is this that bounds its size and its rebuilding.
KEPT: dict[str, int] = {
    CallStep.kind: 8,
    NoteStep.kind: 6,
    HandoffStep.kind: 8,
    ProposalsStep.kind: 1,
}


@dataclass(frozen=True)
class PausedTask:
    """What an agent was working on when it handed over."""

    agent: str
    turn: int


@dataclass(frozen=True)
class WorkingState:
    step: int = 0
    # Empty until the first handoff.
    agent: str = ""
    # These three are newest first.
    tasks: tuple[PausedTask, ...] = ()
    scratchpad: tuple[NoteStep, ...] = ()
    references: tuple[int, ...] = ()
    pending: tuple[str, ...] = ()


def state_after(number: int, steps: Iterable[Step]) -> WorkingState:
    """Fold steps, oldest first, into the working state."""
    agent, pending = "", WorkingState.pending
    tasks: list[PausedTask] = []
    notes: dict[str, NoteStep] = {}
    lessons: list[int] = []
    for step in steps:
        match step:
            case CallStep(lesson_id=int(lesson_id)):
                lessons.append(lesson_id)
            case NoteStep():
                notes.pop(step.tool, None)
                notes[step.tool] = step
            case HandoffStep():
                agent = step.receiver
                tasks = [task for task in tasks if task.agent not in (step.sender, agent)]
                tasks += [PausedTask(step.sender, step.left_at)] if step.left_at else []
            case ProposalsStep():
                pending = step.ids
    references = tuple(dict.fromkeys(reversed(lessons)))[:MOST_REFERENCES]
    scratchpad = tuple(reversed(notes.values()))
    return WorkingState(number, agent, tuple(reversed(tasks)), scratchpad, references, pending)
