"""Choose the sentences that go into the prompt."""

from collections.abc import Iterable, Iterator, Sequence

from courses.markup.kinds import Kind
from courses.search.results import Quote, Ranked
from courses.text.sentences import is_bare_lead_in
from courses.text.tokens import estimate_tokens

SMALLEST_BUDGET = 150
LONGEST_CHAIN = 2


class Surroundings:
    """The pieces at hand, by their place in their lesson."""

    def __init__(self, quotes: Iterable[Quote]) -> None:
        self._quotes = {quote.place: quote for quote in quotes}

    def at(self, quote: Quote, position: int | None) -> Quote | None:
        return None if position is None else self._quotes.get((quote.lesson_id, position))

    def with_lead_in(self, quote: Quote) -> list[Quote]:
        chain = [quote]
        while len(chain) <= LONGEST_CHAIN and (lead_in := self.at(quote, chain[0].lead_in)):
            chain.insert(0, lead_in)
            # A list item that is itself a lead-in needs its own. A sentence doesn't.
            if lead_in.kind is not Kind.ITEM:
                break
        # "Contoh:" needs the sentence that it gives an example of.
        before = self.at(quote, chain[0].position - 1)
        is_near = before and before.section == quote.section and before.kind is not Kind.CODE
        if before and is_near and is_bare_lead_in(chain[0].text):
            chain.insert(0, before)
        return chain

    def after(self, quote: Quote) -> Iterator[Quote]:
        """What follows it under the same heading, or under that heading's subheadings."""
        position = quote.position + 1
        while (each := self.at(quote, position)) and _is_within(each, quote):
            yield each
            position += 1

    def introduced_by(self, quote: Quote) -> list[Quote]:
        """The list, table, code or formula that it leads in to."""
        return [
            each
            for each in self.after(quote)
            if each.lead_in == quote.position and each.kind is not Kind.PROSE
        ]


def fill_budget(
    ranked: Sequence[Ranked], around: Surroundings, budget: int, first: Iterable[Quote] = ()
) -> list[Quote]:
    """`first` is kept whatever it costs; then sentences in rank order, each with its lead-in."""
    kept = {quote.place: quote for quote in first}
    left = max(budget, SMALLEST_BUDGET) - tokens_of(kept.values())
    for each in ranked:
        # "…as follows:" says nothing without what follows.
        announced = around.introduced_by(each.quote)[:1] if each.quote.text.endswith(":") else []
        group = [q for q in [*around.with_lead_in(each.quote), *announced] if q.place not in kept]
        if (cost := tokens_of(group)) <= left:
            kept.update({quote.place: quote for quote in group})
            left -= cost
    return reading_order(kept.values())


def reading_order(quotes: Iterable[Quote]) -> list[Quote]:
    """Sections in the order in which they first appear, each from its top down."""
    sections: dict[tuple[int, tuple[str, ...]], list[Quote]] = {}
    for quote in quotes:
        sections.setdefault(quote.section, []).append(quote)
    return [q for section in sections.values() for q in sorted(section, key=lambda q: q.position)]


def tokens_of(quotes: Iterable[Quote]) -> int:
    return sum(estimate_tokens(quote.text) for quote in quotes)


def _is_within(quote: Quote, section: Quote) -> bool:
    return quote.headings[: len(section.headings)] == section.headings
