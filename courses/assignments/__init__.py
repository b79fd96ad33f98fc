"""Assignments: handing work in, and marking it."""
