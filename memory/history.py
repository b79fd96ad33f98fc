"""What a turn gets to know of the turns before it. It doesn't grow with the conversation."""

from django.db.models import Sum
from django.db.models.functions import Length

from courses.api import CHARACTERS_PER_TOKEN
from memory.models import Turn

RECENT_TURNS = 3


def recent_turns(turn: Turn) -> list[Turn]:
    """The last few questions, newest first. Greetings and thanks don't count."""
    earlier = turn.conversation.turns.filter(number__lt=turn.number).exclude(question="")
    return list(earlier.defer("evidence")[:RECENT_TURNS])


def previous_turn(turn: Turn) -> Turn | None:
    return turn.conversation.turns.filter(number__lt=turn.number).defer("evidence").first()


def transcript_tokens(turn: Turn) -> int:
    """What resending the whole conversation would cost."""
    earlier = turn.conversation.turns.filter(number__lt=turn.number)
    size = earlier.aggregate(size=Sum(Length("message") + Length("answer"), default=0))["size"]
    return round(size / CHARACTERS_PER_TOKEN)
