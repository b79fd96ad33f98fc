"""The sentences that stand for each section of a lesson."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from content.markup.kinds import PieceKind
from courses.search.fields import defined_term, without_numbering
from courses.search.results import Quote
from text.sentences import is_bare_lead_in, refers_back
from text.terms import terms

READABLE_LENGTH = range(40, 260)

# Sections that send the reader elsewhere, and teach nothing themselves.
_APPENDIX = frozenset(
    terms("latihan tugas referensi catatan chapter exercise assignment references challenge quiz")
)
_LOOKS_AHEAD = re.compile(r"\b(?:berikut|di bawah|di atas|following|below|above)\b", re.IGNORECASE)
_EXAMPLE = re.compile(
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
    """A key point for each top section, in order. A lesson with no headings is cut into thirds."""
    kinds = (PieceKind.PROSE, PieceKind.ITEM, PieceKind.ROW)
    body = [quote for quote in lesson if quote.kind in kinds]
    depth = _top_depth(body)
    sections = [list(run) for _, run in groupby(body, lambda quote: quote.headings[: depth + 1])]
    if len(sections) == 1:
        size = max(-(-len(body) // 3), 3)
        sections = [body[start : start + size] for start in range(0, len(body), size)]
    points = [_point(section, depth) for section in sections]
    kept = [point for point in points if not _is_appendix(point)]
    # An opening that defines nothing is only there to draw the reader in.
    if len(kept) > 3 and kept[1].heading and not kept[0].heading:
        kept = kept if defined_term(kept[0].quotes[0].text) else kept[1:]
    return kept or points


def _top_depth(quotes: Sequence[Quote]) -> int:
    """The depth of the top sections, skipping a lone heading that only repeats the title."""
    depth = 1
    while len({q.headings[depth] for q in quotes if len(q.headings) > depth}) == 1 and any(
        len(q.headings) > depth + 1 for q in quotes
    ):
        depth += 1
    return depth


def _point(section: Sequence[Quote], depth: int) -> KeyPoint:
    heading = without_numbering(" ".join(section[0].headings[depth : depth + 1]))
    named = set(terms(heading or section[0].headings[0]))
    counts = Counter(term for quote in section for term in set(terms(quote.text)))

    def worth(pair: tuple[int, Quote]) -> float:
        place, quote = pair
        words = set(terms(quote.text))
        typical = sum(counts[term] - 1 for term in words) / (len(section) * (len(words) + 3) ** 0.5)
        on_topic = len(words & named) / (len(named) or 1)
        defines = bool(named.intersection(terms(defined_term(quote.text))))
        return typical + 0.5 * on_topic + 0.5 * defines + 0.6 / (place + 1) - _penalty(quote)

    ranked = sorted(enumerate(section), key=worth, reverse=True)
    below = (q.headings[depth + 1] for q in section if len(q.headings) > depth + 1)
    subheadings = tuple(dict.fromkeys(map(without_numbering, below)))
    return KeyPoint(heading, subheadings, tuple(quote for _, quote in ranked))


def _penalty(quote: Quote) -> float:
    text = quote.text
    says_nothing = quote.is_signpost or is_bare_lead_in(text) or text.endswith("?")
    needs_more = text.endswith(":") or refers_back(text) or bool(_LOOKS_AHEAD.search(text))
    is_detail = quote.kind is not PieceKind.PROSE or bool(_EXAMPLE.match(text))
    is_odd_length = len(text) not in READABLE_LENGTH
    return 2 * says_nothing + needs_more + 0.5 * is_detail + 0.5 * is_odd_length


def _is_appendix(point: KeyPoint) -> bool:
    named = set(terms(point.heading))
    return point.quotes[0].is_signpost or bool(named and named <= _APPENDIX)
