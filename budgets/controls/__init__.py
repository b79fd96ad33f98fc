"""Changing budgets safely: the log and its undo, the what-if view, and periodic proposals."""
