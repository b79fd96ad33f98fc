"""Propose an action to the student, and carry it out when they confirm."""

from assistant.models import Action, Proposal
from courses.models import Slot
from memory.models import Turn


def propose(turn: Turn, action: Action, slot: Slot | None = None, text: str = "") -> Proposal:
    """Proposing the same again in a turn changes nothing."""
    defaults = {"text": text, "starts_at": slot.starts_at if slot else None}
    return turn.proposals.get_or_create(action=action, slot=slot, defaults=defaults)[0]
