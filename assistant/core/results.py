"""What a tool gives, and the record of one call."""

from dataclasses import dataclass

from budgets.models import ToolOutcome
from courses.search.results import Evidence, Quote


@dataclass(frozen=True)
class ToolOutput:
    # Plain words in Markdown, fit for the student as they are.
    text: str = ""
    # Pieces of the course, which the model may cite.
    quotes: tuple[Quote, ...] = ()
    # Set by a search.
    evidence: Evidence | None = None
    # The text only says that there is nothing.
    is_empty: bool = False
    # A quiz question that it shows with its answer, for the course to be searched about.
    subject: str = ""
    # The student is stuck in a way that only staff can mend.
    needs_a_person: bool = False
    # The text is a sum with its result, and no record of the student's.
    is_sum: bool = False

    @property
    def is_partial(self) -> bool:
        return self.evidence is not None and self.evidence.is_partial


@dataclass(frozen=True)
class ToolCallRecord:
    tool: str
    outcome: ToolOutcome
    result: ToolOutput | None = None
    # Why its arguments were not taken.
    complaint: str = ""
    # The model call that asked for it. Zero if Pandu itself did.
    round: int = 0

    @property
    def working(self) -> str:
        """The sum that it worked out, if any."""
        return self.result.text if self.result and self.result.is_sum else ""
