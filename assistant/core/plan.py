"""How a message is to be answered."""

from collections.abc import Callable
from dataclasses import dataclass

from courses.search.results import Evidence
from memory.api import Reply


@dataclass(frozen=True)
class Plan:
    """A handler's decision. Nothing in it has been shown or paid for yet."""

    evidence: Evidence
    # Given the best evidence that the turn has by then. It may propose something.
    without_model: Callable[[Evidence], Reply]
    uses_model: bool = True
    # What the model is to do, if not just to answer.
    task: str = ""
    # What Pandu itself knows of the matter, such as the school's contact. A model may retell it.
    notes: str = ""
    # Offered in the first round, beside the search.
    tools: tuple[str, ...] = ()
    # Dates, scores and proposals come from a tool, so a model's reply must rest on one.
    needs_tool: bool = False
    # The model's reply as the student gets it, or None for the reply without a model.
    polish: Callable[[Reply], Reply | None] = lambda reply: reply
    # The model gets all the recent exchanges, and not just the last.
    looks_back: bool = False
    # The reply is for the whole class, so the model is told nothing of this student.
    is_for_everyone: bool = False
