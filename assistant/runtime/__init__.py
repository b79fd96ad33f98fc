"""Run a turn apart from its request, store it, and stream it."""
