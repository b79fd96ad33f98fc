"""Staff's view of conversations, and "Why this answer?"."""
