from dataclasses import dataclass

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

    quotes: list[Quote]
    cosines: list[float]
    bm25: float
    score: float = 0.0
    logit: float | None = None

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
    # The deadline came before the cross-encoder had read all that it should.
    is_partial: bool = False
