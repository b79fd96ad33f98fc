"""Conversations and their turns, and what of them the model gets to see."""
