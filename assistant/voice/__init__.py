"""The name and tone that a course team gives its assistant."""
