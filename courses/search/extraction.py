"""Choose the blocks that go into a prompt, and those that are a reply by themselves.

Sizes are in characters.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from content.markup.kinds import PieceKind
from courses.search.blocks import (
    Block,
    blocks_of,
    has_steps,
    is_step_heading,
    missing_lead_ins,
    whole_procedures,
)
from courses.search.index import CourseIndex
from courses.search.ranking import RankedPassage
from courses.search.results import Excerpt, Quote, reading_order, size_of
from courses.search.sides import sides_of
from text.terms import terms

SHORT_SECTION = 1300
LONGEST_INTRODUCTION, LONGEST_WITH_SUBSECTIONS = 400, 2000
MOST_PASSAGES, MOST_ROWS = 10, 8
# A block is left out if a thousand characters like it are less likely than this to be needed.
LEAST_WORTH = 0.01
# How much of a passage's chance is spread over all of it, for what an answer needs around it.
SPREAD = 0.5
# A block's heading and numbers take room too.
BLOCK_OVERHEAD = 60
LAST_ROOM = 150
# A question is about a heading if this much of each is in the other.
NAMED = 0.4
# Another section of the best one's lesson joins the reply if it has this share of its chance.
CLOSE = 0.35


class Extraction:
    def __init__(self, ranked: Sequence[RankedPassage], index: CourseIndex) -> None:
        self._ranked, self._index = ranked[:MOST_PASSAGES], index
        self.sides = sides_of(self._ranked)
        quotes = [quote for hit in self._ranked for quote in hit.passage.quotes]
        self._known = {q.place: q for q in [*quotes, *index.at(missing_lead_ins(quotes))]}

    def excerpts(self) -> tuple[Excerpt, ...]:
        """The best section, and others if the question names them too or they go together."""
        best, *others = self._ranked
        if len(self.sides) > 1:
            room = SHORT_SECTION * 4 // 3 // len(self.sides)
            return tuple(self._excerpt(hit, room) for hit in self.sides)
        close = [other for other in others[:2] if _is_close_behind(other, best)][:1]
        introduced = (other for other in others if _introduces_steps(best, other))
        close = close or sorted(introduced, key=lambda hit: hit.passage.id)[:1]
        for hit in [best, *close]:
            if family := self._subsections(hit):
                whole = _make_excerpt(hit, reading_order([*family, *self._block_of(hit)]))
                return (whole,) if hit is best else (self._excerpt(best, SHORT_SECTION), whole)
        return tuple(self._excerpt(hit, SHORT_SECTION) for hit in [best, *close])

    def blocks(self) -> list[Block]:
        """All the blocks that bear on the question, the likeliest for their size first."""
        worths = [
            (hit.chance * worth, block)
            for hit in self._ranked
            for worth, block in self._by_worth(hit)
        ]
        worths.sort(key=lambda pair: -pair[0])
        return [block for worth, block in worths if 1000 * worth >= LEAST_WORTH]

    def _excerpt(self, ranked: RankedPassage, room: int) -> Excerpt:
        """The section whole if it is short or a procedure, and else its best blocks."""
        quotes, first = ranked.passage.quotes, self._block_of(ranked)
        blocks = [block for _worth, block in self._by_worth(ranked)]
        if size_of(quotes) > room and ranked.best.kind is PieceKind.ROW:
            # The other rows are about other things.
            least = ranked.pieces[ranked.best] / 2
            blocks = [block for block in blocks if ranked.pieces[block[-1]] >= least][:MOST_ROWS]
        steps = [quote for block in filter(has_steps, blocks) for quote in block]
        if steps:
            steps += whole_procedures(steps, self._index.under(ranked.passage.section))
        return _make_excerpt(ranked, pack_blocks([*first, *steps], blocks, room))

    def _block_of(self, ranked: RankedPassage) -> Block:
        return next(block for block in self._blocks(ranked) if ranked.best in block)

    def _blocks(self, ranked: RankedPassage) -> list[Block]:
        """The blocks, less lone lead-ins: a table brings its own, or it led to a picture."""
        blocks = blocks_of(ranked.passage.quotes, self._known)
        return [b for b in blocks if ranked.best in b or not _is_lead_in(b)]

    def _by_worth(self, ranked: RankedPassage) -> list[tuple[float, Block]]:
        """Blocks by worth, best first: the chance, per character, that the answer needs one."""
        spread = SPREAD / size_of(ranked.passage.quotes)

        def worth(block: Block) -> float:
            chance = sum(ranked.pieces.get(quote, 0) for quote in block)
            return spread + (1 - SPREAD) * chance / (size_of(block) + BLOCK_OVERHEAD)

        return sorted(((worth(b), b) for b in self._blocks(ranked)), key=lambda pair: -pair[0])

    def _subsections(self, best: RankedPassage) -> Sequence[Quote]:
        """The subsections, or their openings, of a heading that is named or only introduced."""
        (lesson, headings), query = best.passage.section, best.pool.own.query
        is_introduction = size_of(best.passage.quotes) <= LONGEST_INTRODUCTION
        # A lesson's title counts as such a heading if its sections are the steps of a procedure.
        top = 1 if any(map(is_step_heading, headings[1:2])) else 2
        for depth in range(len(headings), top - 1, -1):
            heading = headings[depth - 1]
            is_named = min(query.covers(heading), query.share_of(set(terms(heading)))) >= NAMED
            if is_named or (depth == len(headings) and is_introduction):
                family = self._index.under((lesson, headings[:depth]))
                sections = [list(run) for _, run in groupby(family, lambda quote: quote.section)]
                if len(sections) > 1:
                    blocks = [blocks_of(section, self._known) for section in sections]
                    return pack_blocks((), _interleave(blocks), LONGEST_WITH_SUBSECTIONS)
                if is_named:
                    break
        return ()


def pack_blocks(first: Iterable[Quote], blocks: Iterable[Block], room: int) -> tuple[Quote, ...]:
    """Fill `room` with `first`, whatever it costs, and then each whole block that still fits.

    The last of the room opens no further section, which would be one stray sentence.
    """
    kept = dict.fromkeys(first)
    left = room - size_of(kept)
    for block in blocks:
        new = [quote for quote in block if quote not in kept]
        is_stray = kept and left < LAST_ROOM and all(q.section != block[-1].section for q in kept)
        if size_of(new) <= left and not is_stray:
            kept |= dict.fromkeys(new)
            left -= size_of(new)
    return reading_order(kept)


def _is_lead_in(block: Block) -> bool:
    return all(quote.kind is PieceKind.PROSE for quote in block) and block[-1].text.endswith(":")


def _make_excerpt(ranked: RankedPassage, quotes: tuple[Quote, ...]) -> Excerpt:
    """Make an excerpt that cites its best sentence, and the next if that is nearly as likely."""
    chances = {quote: ranked.pieces.get(quote, 0) for quote in quotes}
    likeliest = sorted(quotes, key=lambda quote: -chances[quote])[:2]
    return Excerpt(tuple(q for q in likeliest if 2 * chances[q] >= chances[likeliest[0]]), quotes)


def _is_close_behind(other: RankedPassage, best: RankedPassage) -> bool:
    """Whether it nearly ties with the best, in one lesson. Glossary and FAQ entries never do."""
    key = best.best.lesson_key
    is_same_lesson = other.best.lesson_key == key and not key.startswith("@")
    return is_same_lesson and other.chance >= CLOSE * best.chance


def _introduces_steps(best: RankedPassage, other: RankedPassage) -> bool:
    """Whether the best only opens a lesson that the question names, and the other has its steps."""
    (lesson, headings), quotes = best.passage.section, best.passage.quotes
    is_opening = len(headings) == 1 and size_of(quotes) <= LONGEST_INTRODUCTION
    is_of_lesson = other.passage.section[0] == lesson and has_steps(other.passage.quotes)
    return is_opening and is_of_lesson and best.pool.own.query.covers(headings[0]) >= NAMED


def _interleave(sections: Sequence[Sequence[Block]]) -> Iterator[Block]:
    """The first block of each section, then the second of each, and so on."""
    for place in range(max(map(len, sections))):
        yield from (blocks[place] for blocks in sections if place < len(blocks))
