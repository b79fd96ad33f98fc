"""The curriculum team's admin. An editor sees only their own courses."""

from courses.admin import courses, lessons, people

__all__ = ["courses", "lessons", "people"]
