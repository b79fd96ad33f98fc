"""Fallback templates: rung 2 of the ladder."""
