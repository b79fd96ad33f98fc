"""What the packages above use of this one, beside its models."""

from memory.history import previous_turn, recent_turns, transcript_tokens
from memory.replies import Citation, Reply, Source, dump_citation, load_citation
from memory.turns import (
    ConversationBusy,
    ConversationGone,
    IdTaken,
    NotNewest,
    abandoned_turns,
    delete_conversation,
    restart,
    save_progress,
    stop,
    store_message,
    take_over,
)

__all__ = [
    "Citation",
    "ConversationBusy",
    "ConversationGone",
    "IdTaken",
    "NotNewest",
    "Reply",
    "Source",
    "abandoned_turns",
    "delete_conversation",
    "dump_citation",
    "load_citation",
    "previous_turn",
    "recent_turns",
    "restart",
    "save_progress",
    "stop",
    "store_message",
    "take_over",
    "transcript_tokens",
]
