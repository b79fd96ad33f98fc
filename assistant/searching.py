"""Find the evidence for a turn."""

from dataclasses import dataclass

from assistant.smalltalk import without_courtesies
from courses.api import Evidence, Question, find_evidence, normalise
from memory.models import Turn


@dataclass(frozen=True)
class Found:
    evidence: Evidence
    question: str
    topic: str
    previous: Turn | None = None


def search(turn: Turn) -> Found:
    text = without_courtesies(normalise(turn.message))
    conversation = turn.conversation
    return Found(
        find_evidence(conversation.course, conversation.student, Question(text)), text, text
    )
