"""Choose the few sentences that are a reply by themselves."""

from collections.abc import Sequence
from itertools import filterfalse, islice

from courses.markup.kinds import Kind
from courses.search.extraction import Surroundings
from courses.search.fields import defined_by
from courses.search.query import Query
from courses.search.results import Excerpt, Quote, Ranked
from courses.text.sentences import is_bare_lead_in

MOST_CITED = 3
# Sizes in characters.
LONGEST_LIST = 900
LONGEST_CODE = 2000
LONGEST_UNASKED_CODE = 450
FULL_REPLY = 600
# An answer this short leaves the student with a bare claim, so the next sentence joins it.
THIN_REPLY = 160
# How far below the best sentence another may score and still be quoted.
CLOSE = 0.7
CLOSE_AFTER_CODE = 0.35
CLOSE_WHILE_THIN = 1.3
CLOSE_FOR_OTHER_HALF = 1.8
CODE_WITHIN = 4  # pieces


def choose_excerpts(query: Query, ranked: Sequence[Ranked], around: Surroundings) -> list[Excerpt]:
    """One excerpt a section, the best first."""
    best = ranked[0]
    cited, shown = [best.quote], _opening(best.quote, query, around)
    for other in ranked[1:]:
        if len(cited) < MOST_CITED and _adds_to(shown, other, best.score - other.score, query):
            cited.append(other.quote)
            shown += _with_neighbours(other.quote, query, around)
    excerpts: list[Excerpt] = []
    for section in dict.fromkeys(quote.section for quote in cited):
        own = [quote for quote in cited if quote.section == section]
        others = {quote.section for quote in cited} - {section}
        # The best sentence may have brought code from a subsection.
        quotes = {q for q in shown if q.section == section or not (excerpts or q.section in others)}
        excerpts.append(Excerpt(tuple(own), _trimmed(quotes, own)))
    return excerpts


def _adds_to(shown: list[Quote], other: Ranked, gap: float, query: Query) -> bool:
    quote = other.quote
    if other.logit is None or quote.is_signpost:
        return False
    if is_bare_lead_in(quote.text) or any(quote.text == each.text for each in shown):
        return False
    text = " ".join(each.text for each in shown)
    if (
        query.wants_comparison
        and query.share_in(f"{text} {quote.text}") > query.share_in(text) + 0.15
    ):
        return gap < CLOSE_FOR_OTHER_HALF
    if _has_code(shown):
        return len(text) < FULL_REPLY and gap < CLOSE_AFTER_CODE
    return len(text) < FULL_REPLY and gap < (CLOSE_WHILE_THIN if len(text) < THIN_REPLY else CLOSE)


def _opening(quote: Quote, query: Query, around: Surroundings) -> list[Quote]:
    """The best sentence, with what a student who asked this needs beside it."""
    quotes = _with_neighbours(quote, query, around)
    lead_in = around.at(quote, quote.lead_in)
    if query.wants_steps and lead_in and quote.kind is Kind.ITEM and quote.marker != "-":
        quotes += _listed(lead_in, query, around)
    before = around.at(quote, quote.position - 1)
    asks_both = query.wants_definition and query.wants_formula
    if asks_both and before and before.section == quote.section and defined_by(before.text):
        quotes.append(before)
    for following in islice(around.after(quote), 2):
        if (
            _size(quotes) < THIN_REPLY
            and following.section == quote.section
            and _explains(following)
        ):
            quotes += [following, *_listed(following, query, around)]
    if (query.wants_steps or query.wants_example) and not _has_code(quotes):
        quotes += _nearest_code(quote, query, around)
    return quotes


def _with_neighbours(quote: Quote, query: Query, around: Surroundings) -> list[Quote]:
    quotes = [*around.with_lead_in(quote), *_listed(quote, query, around)]
    following = next(around.after(quote), None)
    is_tied = following and (following.lead_in == quote.position or is_bare_lead_in(following.text))
    if following and is_tied and _explains(following) and _size(quotes) < FULL_REPLY / 2:
        quotes += [following, *_listed(following, query, around)]
    return quotes


def _listed(quote: Quote, query: Query, around: Surroundings) -> list[Quote]:
    """What a sentence leads in to. An item that ends in a colon brings what it announces."""
    quotes: list[Quote] = []
    asked_for = query.wants_steps or query.wants_example or _announces(quote)
    first_limit = LONGEST_CODE if asked_for else LONGEST_UNASKED_CODE
    listed = around.introduced_by(quote)
    if listed and listed[0].kind is Kind.ROW and not _announces(quote):
        # A table that merely follows the sentence gives only the rows that stand out.
        least = min(query.share_in(each.text) for each in listed)
        listed = [each for each in listed if query.share_in(each.text) > least]
    for each in listed:
        group = [each, *(around.introduced_by(each)[:1] if each.text.endswith(":") else [])]
        if _size(quotes + group) > (LONGEST_LIST if quotes else first_limit):
            break
        quotes += group
    return quotes


def _nearest_code(quote: Quote, query: Query, around: Surroundings) -> list[Quote]:
    below = islice(around.after(quote), CODE_WITHIN)
    above = (around.at(quote, quote.position - step) for step in range(1, CODE_WITHIN + 1))
    for each in [*below, *(q for q in above if q and q.section == quote.section)]:
        if each.kind is Kind.CODE and len(each.text) <= LONGEST_CODE and not query.was_shown(each):
            return around.with_lead_in(each)[-2:]
    return []


def _trimmed(quotes: set[Quote], cited: list[Quote]) -> tuple[Quote, ...]:
    """In reading order, without an "as follows:" whose sequel was too long or is a picture."""
    introducing = {quote.lead_in for quote in quotes}

    def dangles(quote: Quote) -> bool:
        return _announces(quote) and quote not in cited and quote.position not in introducing

    return tuple(sorted(filterfalse(dangles, quotes), key=lambda each: each.position))


def _announces(quote: Quote) -> bool:
    is_words = quote.kind in (Kind.PROSE, Kind.ITEM)
    return is_words and (quote.text.endswith(":") or is_bare_lead_in(quote.text))


def _explains(quote: Quote) -> bool:
    return quote.kind is Kind.PROSE and not quote.is_signpost


def _has_code(quotes: list[Quote]) -> bool:
    return any(quote.kind is Kind.CODE for quote in quotes)


def _size(quotes: list[Quote]) -> int:
    return sum(len(quote.text) for quote in set(quotes))
