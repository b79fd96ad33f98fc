"""What a search is asked, and what it gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from content.markup.kinds import PieceKind

# A lesson's id, and its title and headings down to one section.
Section = tuple[int, tuple[str, ...]]


@dataclass(frozen=True)
class SearchRequest:
    """What to search for, in standard spelling."""

    text: str
    # What was said before it, and from 0 to 1 how much the question depends on that.
    context: str = ""
    follows: float = 0
    # The sections that the last reply cited.
    cited: frozenset[Section] = frozenset()
    # The lesson on the student's screen, which wins a near tie.
    open_lesson: int | None = None
    # A model wrote it, because the student's own words found too little.
    is_reworded: bool = False
    # What that model has been sent already.
    in_hand: frozenset["Quote"] = frozenset()


@dataclass(frozen=True)
class Quote:
    """A piece of a lesson, with all that is needed to cite it after the lesson has changed."""

    lesson_id: int
    lesson_key: str
    version_id: int
    headings: tuple[str, ...]
    position: int
    lead_in: int | None
    kind: PieceKind
    text: str
    marker: str
    anchor: str
    is_signpost: bool = False
    location: str = ""
    # How many lists it is inside.
    depth: int = 0
    opens_paragraph: bool = False
    # If it has formulas, how a reply writes it so that they are drawn.
    markdown: str = ""

    @property
    def place(self) -> tuple[int, int]:
        return self.lesson_id, self.position

    @property
    def section(self) -> Section:
        return self.lesson_id, self.headings


@dataclass(frozen=True)
class Excerpt:
    """A part of one lesson that is a reply by itself, and the sentences of it that are cited."""

    cited: tuple[Quote, ...]
    quotes: tuple[Quote, ...]


class Coverage(IntEnum):
    """Whether the course answers a question."""

    NONE = 0
    UNSURE = 1
    SURE = 2


class Reranking(StrEnum):
    """Whether the cross-encoder read all that the question called for, which may be nothing."""

    FULL = "full"
    # The deadline came first.
    NONE = "none"


@dataclass(frozen=True)
class Evidence:
    # All that bears on the question, in reading order.
    quotes: tuple[Quote, ...] = ()
    # The part of it that a first prompt gets under the compaction ratio.
    brief: tuple[Quote, ...] = ()
    # The reply when there is no model: one section, or each that the question names.
    excerpts: tuple[Excerpt, ...] = ()
    # The best sentence of each of the best sections.
    nearest: tuple[Quote, ...] = ()
    coverage: Coverage = Coverage.NONE
    # What five whole passages would have cost.
    tokens_before: int = 0
    reranking: Reranking = Reranking.FULL

    @property
    def is_sure(self) -> bool:
        return self.coverage is Coverage.SURE

    @property
    def is_partial(self) -> bool:
        return self.reranking is Reranking.NONE


def reading_order(quotes: Iterable[Quote]) -> tuple[Quote, ...]:
    """Lessons in the order in which they first appear, each from its top down."""
    lessons: dict[int, set[Quote]] = {}
    for quote in quotes:
        lessons.setdefault(quote.lesson_id, set()).add(quote)
    return tuple(q for part in lessons.values() for q in sorted(part, key=lambda q: q.position))


def size_of(quotes: Iterable[Quote]) -> int:
    """The total length of the quotes, in characters."""
    return sum(len(quote.text) for quote in quotes)
