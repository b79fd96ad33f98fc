"""What a finished turn asked, for those who count and group questions."""

from assistant.understand.followups import standard
from courses.api import canonical
from memory.models import Turn


def bare_form(text: str) -> str:
    """The canonical question, without greetings and thanks."""
    return canonical(standard(text))


def stands_alone(turn: Turn) -> bool:
    """Whether the turn's question is its message, with nothing taken from an earlier turn."""
    return not turn.question or bare_form(turn.question) == bare_form(turn.message)
