from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from courses.markup.kinds import Kind

READ_ON = 8  # pieces


@dataclass(frozen=True)
class Question:
    """What to search for, in standard spelling."""

    text: str
    # Lessons that win a near tie: the open one, or those of the answer that is followed up.
    near: frozenset[int] = frozenset()
    # Replies that the student has just read, and wants more than.
    shown: str = ""
    # The place that the last of them cited first. "Contohnya?" is best answered just below it.
    reached: tuple[int, int] | None = None

    def continues_at(self, quote: "Quote") -> bool:
        lesson_id, position = self.reached or (None, 0)
        return quote.lesson_id == lesson_id and 0 < quote.position - position <= READ_ON


@dataclass(frozen=True)
class Quote:
    """A piece of a lesson, with all that is needed to cite it after the lesson has changed."""

    lesson_id: int
    lesson_key: str
    version_id: int
    headings: tuple[str, ...]
    position: int
    lead_in: int | None
    kind: Kind
    text: str
    marker: str
    anchor: str
    is_signpost: bool = False
    location: str = ""

    @property
    def place(self) -> tuple[int, int]:
        return self.lesson_id, self.position

    @property
    def section(self) -> tuple[int, tuple[str, ...]]:
        return self.lesson_id, self.headings


@dataclass(eq=False)
class Candidate:
    """A passage that may hold the answer, and the scores that it gathers on the way."""

    bm25: float
    quotes: list[Quote] = field(default_factory=list)
    # For each of them.
    cosines: list[float] = field(default_factory=list)
    terms: list[frozenset[str]] = field(default_factory=list)
    score: float = 0.0
    logit: float | None = None

    def add(self, quote: Quote, cosine: float, terms: Iterable[str]) -> None:
        self.quotes.append(quote)
        self.cosines.append(cosine)
        self.terms.append(frozenset(terms))

    @property
    def text(self) -> str:
        return " ".join(quote.text for quote in self.quotes)


@dataclass(frozen=True)
class Ranked:
    quote: Quote
    passage: Candidate
    score: float
    cosine: float
    logit: float | None = None


@dataclass(frozen=True)
class Excerpt:
    """Sentences that answer, best first, and with the neighbours they need, in reading order."""

    cited: tuple[Quote, ...]
    quotes: tuple[Quote, ...]


class Reranking(StrEnum):
    """How much the cross-encoder read. A busy server reads less."""

    FULL = "full"
    LIGHT = "light"
    # Nothing, or not all that it meant to before the deadline.
    NONE = "none"


@dataclass(frozen=True)
class Evidence:
    # The best passage first, and each passage in reading order.
    quotes: tuple[Quote, ...] = ()
    # The part of them that is a reply by itself, for when there is no model.
    excerpts: tuple[Excerpt, ...] = ()
    confidence: float = float("-inf")
    is_covered: bool = False
    # What five whole passages would have cost.
    tokens_before: int = 0
    reranking: Reranking = Reranking.FULL

    @property
    def is_partial(self) -> bool:
        return self.reranking is Reranking.NONE
