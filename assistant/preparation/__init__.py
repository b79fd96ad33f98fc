"""Have the cheap model read a course once, and keep what it writes."""
