"""The three agents, and how one hands the student to another."""

from enum import StrEnum

from budgets.api import ToolSpec

MOST_HANDOFFS = 2


class Agent(StrEnum):
    TUTOR = "tutor"
    QUIZ_COACH = "quiz_coach"
    SCHEDULER = "scheduler"


HAND_OVER = ToolSpec(
    "hand_over",
    "Get more tools. tutor: lessons, progress, memory. quiz_coach: quizzes, assignments. "
    "scheduler: classes, bookings, mentors.",
    {
        "type": "object",
        "properties": {"to": {"type": "string", "enum": [agent.value for agent in Agent]}},
        "required": ["to"],
    },
)
