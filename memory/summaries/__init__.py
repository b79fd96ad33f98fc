"""The rolling summary of a conversation."""
