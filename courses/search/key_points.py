"""The sentences that stand for each section of a lesson."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from content.markup.kinds import PieceKind
from courses.search.fields import defined_by, without_numbering
from courses.search.results import Quote
from text.sentences import is_bare_lead_in, points_back
from text.terms import terms

READABLE_LENGTH = range(40, 260)

# Sections that send the reader elsewhere, and teach nothing themselves.
_APPENDIX = frozenset(
    terms("latihan tugas referensi catatan chapter exercise assignment references challenge quiz")
)
_LOOKS_AHEAD = re.compile(r"\b(?:berikut|di bawah|di atas|following|below|above)\b", re.IGNORECASE)
_IS_A_CASE = re.compile(
    r"^(?:contoh|misal|sebagai contoh|for example|suppose|imagine)", re.IGNORECASE
)


@dataclass(frozen=True)
class KeyPoint:
    # Empty for what comes before the first heading.
    heading: str
    subheadings: tuple[str, ...]
    # The best first.
    quotes: tuple[Quote, ...]


def key_points(lesson: Sequence[Quote]) -> list[KeyPoint]:
    """One for each top section, in order. A lesson with no headings is cut into thirds."""
    said = [
        each for each in lesson if each.kind in (PieceKind.PROSE, PieceKind.ITEM, PieceKind.ROW)
    ]
    depth = _top_depth(said)
    sections = [list(group) for _, group in groupby(said, lambda each: each.headings[: depth + 1])]
    if len(sections) == 1:
        size = max(-(-len(said) // 3), 3)
        sections = [said[start : start + size] for start in range(0, len(said), size)]
    points = [_point(each, depth) for each in sections]
    taught = [each for each in points if not _is_appendix(each)]
    # An opening that defines nothing is only there to draw the reader in.
    if len(taught) > 3 and taught[1].heading and not taught[0].heading:
        taught = taught if defined_by(taught[0].quotes[0].text) else taught[1:]
    return taught or points


def _top_depth(quotes: Sequence[Quote]) -> int:
    """A single heading over the whole lesson only repeats its title."""
    depth = 1
    while len({q.headings[depth] for q in quotes if len(q.headings) > depth}) == 1 and any(
        len(q.headings) > depth + 1 for q in quotes
    ):
        depth += 1
    return depth


def _point(section: Sequence[Quote], depth: int) -> KeyPoint:
    heading = without_numbering(" ".join(section[0].headings[depth : depth + 1]))
    named = set(terms(heading or section[0].headings[0]))
    counts = Counter(term for each in section for term in set(terms(each.text)))

    def worth(pair: tuple[int, Quote]) -> float:
        place, quote = pair
        own = set(terms(quote.text))
        typical = sum(counts[term] - 1 for term in own) / (len(section) * (len(own) + 3) ** 0.5)
        on_topic = len(own & named) / (len(named) or 1)
        defines = bool(named.intersection(terms(defined_by(quote.text))))
        return typical + 0.5 * on_topic + 0.5 * defines + 0.6 / (place + 1) - _flaws(quote)

    ranked = sorted(enumerate(section), key=worth, reverse=True)
    below = (q.headings[depth + 1] for q in section if len(q.headings) > depth + 1)
    subheadings = tuple(dict.fromkeys(map(without_numbering, below)))
    return KeyPoint(heading, subheadings, tuple(quote for _, quote in ranked))


def _flaws(quote: Quote) -> float:
    text = quote.text
    says_nothing = quote.is_signpost or is_bare_lead_in(text) or text.endswith("?")
    needs_more = text.endswith(":") or points_back(text) or bool(_LOOKS_AHEAD.search(text))
    is_detail = quote.kind is not PieceKind.PROSE or bool(_IS_A_CASE.match(text))
    return (
        2 * says_nothing + needs_more + 0.5 * is_detail + 0.5 * (len(text) not in READABLE_LENGTH)
    )


def _is_appendix(point: KeyPoint) -> bool:
    named = set(terms(point.heading))
    return point.quotes[0].is_signpost or bool(named and named <= _APPENDIX)
