"""The few helpers that every other package needs."""
