"""A student who is upset needs more of the course and of the conversation, not less."""

from assistant.core.intents import Intent
from memory.api import earlier_turns
from memory.models import Rating, Turn

TURNS_HEEDED = 3
GENTLEST_RATIO, LEAST_GENTLE_RATIO = 1.5, 2.0
EASING = 0.6


def ratio_for(turn: Turn, usual: float) -> float:
    """The compaction ratio of a turn whose intent has been noted."""
    gentle = min(max(usual * EASING, GENTLEST_RATIO), LEAST_GENTLE_RATIO)
    return min(usual, round(gentle, 1)) if _is_upset(turn) else usual


def _is_upset(turn: Turn) -> bool:
    earlier = list(earlier_turns(turn).values_list("intent", "rating")[:TURNS_HEEDED])
    intents = [turn.intent, *(intent for intent, _rating in earlier)]
    return (
        Intent.DISCOURAGED in intents
        or Intent.DISTRESS in intents
        or intents.count(Intent.SIMPLIFY) > 1
        or any(rating == Rating.DOWN for _intent, rating in earlier)
    )
