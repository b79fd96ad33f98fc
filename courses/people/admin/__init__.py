"""The admin pages for people. Importing them registers them."""

from courses.people.admin import cohorts, enrolments, outbox, users

__all__ = ["cohorts", "enrolments", "outbox", "users"]
