"""Signed messages that tell other systems of enrolments, progress and certificates."""
