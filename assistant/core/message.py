"""A student's message, as it was understood."""

from dataclasses import dataclass

from assistant.core.intents import Intent
from courses.search.results import SearchRequest
from memory.models import Turn


@dataclass(frozen=True)
class Message:
    # The student's own words.
    text: str
    # A guess. It chooses what is fetched in advance, and what is said without a model.
    intent: Intent
    # Whether it is plainly of that kind, and so hardly a question about the course.
    is_clear: bool
    # What the course is searched with.
    question: SearchRequest
    previous: Turn | None = None
    # Whether it may lean on the reply before it.
    is_follow_up: bool = False
    # The questions that it follows up, newest first.
    thread: tuple[Turn, ...] = ()
    # Two questions are two messages.
    parts: tuple["Message", ...] = ()
    # The text of a lesson that it opens with.
    selection: str = ""
