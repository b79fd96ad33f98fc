"""What the assistant can look up or propose. Importing a module registers its tools."""

from assistant.tools import (
    assignments,
    bookings,
    certificates,
    forget,
    lessons,
    mentoring,
    practice,
    quizzes,
    recall,
    studies,
    sums,
)

__all__ = [
    "assignments",
    "bookings",
    "certificates",
    "forget",
    "lessons",
    "mentoring",
    "practice",
    "quizzes",
    "recall",
    "studies",
    "sums",
]
