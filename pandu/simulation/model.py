"""The scripted model behind simulated students. It has the habits of a real one, on cue."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pandu.simulation.preparer import is_preparing, write_preparation
from pandu.simulation.scripts import Behaviour, ScriptStep
from pandu.simulation.server import Call, Json
from pandu.simulation.writer import write_answer

SEARCH = "search_modules"
LOOKUPS = ("mentoring_schedule", "my_bookings", "my_progress", "list_quizzes", "course_outline")
SUMMARY_WORDS = 80


@dataclass
class ScriptedModel:
    random: Random
    # The message being answered. With none, a summary or a preparation is being asked for.
    step: ScriptStep | None = None

    def __call__(self, body: Json) -> str | Sequence[Call]:
        messages = body["messages"]
        if self.step is None and is_preparing(body):
            return write_preparation(body)
        if self.step is None:
            return "Simulated summary: " + " ".join(messages[-1]["content"].split()[:SUMMARY_WORDS])
        offered = [tool["function"]["name"] for tool in body.get("tools", ())]
        results = [message["content"] for message in messages if message["role"] == "tool"]
        if offered and offered[0] in LOOKUPS:
            return results[-1] if results else [(offered[0], {})]
        habit = self.step.habit
        searches = habit is Behaviour.LOOPS or (
            habit is Behaviour.SEARCHES_AGAIN and len(results) < 2
        )
        if searches and SEARCH in offered:
            return [(SEARCH, {"query": self.step.message})]
        return "NOT_COVERED" if habit is Behaviour.DECLINES else write_answer(body, self.random)
