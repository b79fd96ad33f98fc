"""The rolling summary of a conversation."""

from memory.summaries.schedule import rebuild_summary

__all__ = ["rebuild_summary"]
