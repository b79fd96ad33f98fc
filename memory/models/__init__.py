from memory.models.conversations import (
    RUNNING,
    TITLE_LENGTH,
    Conversation,
    Rating,
    Status,
    Turn,
)

__all__ = ["RUNNING", "TITLE_LENGTH", "Conversation", "Rating", "Status", "Turn"]
