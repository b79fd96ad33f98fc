"""A turn's compaction ratio. It is lowered for an upset student, who needs more context."""

from assistant.core.intents import Intent
from memory.api import earlier_turns
from memory.models import Rating, Turn

TURNS_CHECKED = 3
MIN_UPSET_RATIO, MAX_UPSET_RATIO = 1.5, 2.0
UPSET_FACTOR = 0.6


def ratio_for(turn: Turn, usual: float) -> float:
    """The compaction ratio for a turn. Its intent must be set already."""
    lowered = min(max(usual * UPSET_FACTOR, MIN_UPSET_RATIO), MAX_UPSET_RATIO)
    return min(usual, round(lowered, 1)) if _is_upset(turn) else usual


def _is_upset(turn: Turn) -> bool:
    earlier = list(earlier_turns(turn).values_list("intent", "rating")[:TURNS_CHECKED])
    intents = [turn.intent, *(intent for intent, _rating in earlier)]
    return (
        Intent.DISCOURAGED in intents
        or Intent.DISTRESS in intents
        or intents.count(Intent.SIMPLIFY) > 1
        or any(rating == Rating.DOWN for _intent, rating in earlier)
    )
