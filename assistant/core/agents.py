"""The three agents, and how one hands the student to another."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

from budgets.api import ToolSpec

MOST_HANDOFFS = 2


class Agent(StrEnum):
    TUTOR = "tutor"
    QUIZ_COACH = "quiz_coach"
    SCHEDULER = "scheduler"

    @property
    def instructions(self) -> str:
        return f"{prompt_text(self.value)}\n{prompt_text('shared')}"


HAND_OVER = ToolSpec(
    "hand_over",
    "Get other tools. tutor: lessons, outline, progress, memory. "
    "quiz_coach: the student's quizzes. scheduler: classes, bookings, human mentors.",
    {
        "type": "object",
        "properties": {"to": {"type": "string", "enum": [each.value for each in Agent]}},
        "required": ["to"],
    },
)


@cache
def prompt_text(name: str) -> str:
    return (files("assistant") / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()
