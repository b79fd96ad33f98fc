"""Order passages and their sentences: by words and vectors first, then by the cross-encoder."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from courses.markup.kinds import Kind
from courses.search.fields import defined_by
from courses.search.query import Query, gives_example, gives_formula, without_formula_words
from courses.search.results import Candidate, Quote, Ranked
from courses.text.sentences import is_bare_lead_in, points_back

# The logit of whatever the cross-encoder didn't read, and the lowest that counts.
UNREAD = -7.0

_NUMBERING = re.compile(r"^(?:[^\w`]|\b[A-Z]?[\d.]*\d\b)+")

# A logit for each text, or None once there is no time left.
Scorer = Callable[[Sequence[str]], list[float | None]]


@dataclass(frozen=True)
class Depth:
    """How much the cross-encoder reads. It stops at the first step that leaves no doubt."""

    # How many of the best passages it has read after each step.
    passages: tuple[int, ...]
    # Across languages few words match, so a last step reads the passages nearest in meaning.
    by_meaning: int
    sentences: tuple[int, ...]


FULL = Depth(passages=(2, 4), by_meaning=2, sentences=(4, 6))
LIGHT = Depth(passages=(2,), by_meaning=0, sentences=(4,))
GIST_CHARACTERS = 400
# A text that scores this high answers the question.
SURE_PASSAGE = 2.0
SURE_SENTENCE = 2.0
# How far below the best passage another is still evidence, before division by the ratio.
WIDEST_GAP = 5.4


def first_scores(candidates: Sequence[Candidate], query: Query) -> list[Candidate]:
    """Score passages by words, vectors and place, and return them best first."""
    best_bm25 = max((each.bm25 for each in candidates), default=0) or 1.0
    for each in candidates:
        each.score = each.bm25 / best_bm25 + max(each.cosines) + _passage_fit(each, query)
    return sorted(candidates, key=lambda each: -each.score)


def rank_passages(
    candidates: Sequence[Candidate], query: Query, score: Scorer, depth: Depth
) -> list[Candidate]:
    by_score = first_scores(candidates, query)
    by_meaning = sorted(candidates, key=lambda each: -max(each.cosines))
    steps = [*(by_score[:count] for count in depth.passages), by_meaning[: depth.by_meaning]]
    for step in steps:
        unread = [each for each in step if each.logit is None]
        logits = score([_under_headings(each.quotes[0], _gist(each, query)) for each in unread])
        for each, logit in zip(unread, logits, strict=True):
            each.logit = logit
        if _counted(max(candidates, key=_passage_score).logit) >= SURE_PASSAGE:
            break
    return sorted(candidates, key=lambda each: -_passage_score(each))


def _gist(passage: Candidate, query: Query) -> str:
    """The cross-encoder's time goes by length: it gets the opening and what fits the question."""
    pieces = zip(passage.cosines, passage.terms, strict=True)
    fits = [cosine + 0.6 * query.share_of(terms) for cosine, terms in pieces]
    best, *others = sorted(range(len(fits)), key=lambda place: -fits[place])
    kept = {0, best}
    for place in others:
        if sum(len(passage.quotes[each].text) for each in {*kept, place}) <= GIST_CHARACTERS:
            kept.add(place)
    return " ".join(passage.quotes[place].text for place in sorted(kept))


def rank_sentences(
    passages: Sequence[Candidate], query: Query, score: Scorer, depth: Depth
) -> list[Ranked]:
    ranked = [each for passage in passages for each in _sentences_of(passage, query)]
    ranked = [each for each in ranked if not query.was_shown(each.quote)] or ranked
    ranked.sort(key=lambda each: -each.score)
    for start, end in pairwise((0, *depth.sentences)):
        step = ranked[start:end]
        logits = score([_under_headings(each.quote, each.quote.text) for each in step])
        ranked[start:end] = [replace(e, logit=n) for e, n in zip(step, logits, strict=True)]
        if _counted(max(ranked, key=_sentence_score).logit) >= SURE_SENTENCE:
            break
    scored = (replace(each, score=_sentence_score(each)) for each in ranked)
    return sorted(scored, key=lambda each: -each.score)


def worth_sending(ranked: Sequence[Ranked], query: Query, ratio: float) -> Sequence[Ranked]:
    """When one passage clearly answers, the evidence is not filled up from the others."""
    if query.wants_comparison:
        return ranked
    least = _passage_score(ranked[0].passage) - WIDEST_GAP / ratio
    return [each for each in ranked if _passage_score(each.passage) >= least]


def _sentences_of(passage: Candidate, query: Query) -> Iterator[Ranked]:
    opening = passage.terms[0]
    pieces = zip(passage.quotes, passage.terms, strict=True)
    best_row = max((query.share_of(t) for q, t in pieces if q.kind is Kind.ROW), default=0)
    for quote, cosine, terms in zip(passage.quotes, passage.cosines, passage.terms, strict=True):
        own = cosine + 0.6 * query.share_of(terms) + _sentence_fit(quote, passage, query)
        # The opening names the subject, and "Album ini dirilis …" adds what was asked of it.
        own += min(4 * (query.share_of(terms | opening) - query.share_of(opening)), 1)
        if quote.kind is Kind.ROW:  # all rows have the header's words, and only one the subject
            own -= 4 * (best_row - query.share_of(terms))
        yield Ranked(quote, passage, _passage_score(passage) + own, cosine)


def _sentence_score(sentence: Ranked) -> float:
    return sentence.score + 0.2 * _counted(sentence.logit)


def _passage_score(passage: Candidate) -> float:
    return 1.5 * passage.score + 0.2 * _counted(passage.logit)


def _passage_fit(passage: Candidate, query: Query) -> float:
    """Where a reader would look: the lesson and section named after the question, or just read."""
    first, question = passage.quotes[0], query.question
    fit = 0.5 * _named_after(first, query) + 0.3 * query.covers(
        without_numbering(first.headings[0])
    )
    fit += 0.2 * (first.lesson_id in question.near)
    fit += 0.8 * any(question.continues_at(quote) for quote in passage.quotes)
    return fit - all(quote.is_signpost for quote in passage.quotes)


def _sentence_fit(quote: Quote, passage: Candidate, query: Query) -> float:
    """What the models miss: the kind of sentence that the question asks for."""
    fit = 0.0
    if quote is passage.quotes[0]:
        fit += 0.1 + 0.6 * _named_after(quote, query)
    if query.wants_definition and query.share_in(defined_by(quote.text)) > 0.6:
        fit += 0.7
    if query.wants_example and (quote.kind is Kind.CODE or gives_example(quote)):
        fit += 0.5
    if query.wants_formula:
        fit += _formula_fit(quote, passage, query)
    fit -= query.lacks_its_figure(quote.text)
    fit += 1.0 * query.question.continues_at(quote)
    # Code comes along with the sentence that explains it.
    fit -= 0.3 if quote.kind is Kind.CODE else 0.2 * points_back(quote.text)
    teaches_nothing = quote.is_signpost or quote.text.endswith("?") or is_bare_lead_in(quote.text)
    return fit - 1.2 * teaches_nothing


def _formula_fit(quote: Quote, passage: Candidate, query: Query) -> float:
    if not gives_formula(quote):
        # A row of worked figures shows the result, and not the way to it.
        return -1.0 * (quote.kind is Kind.ROW and any(map(gives_formula, passage.quotes)))
    text, subject = map(without_formula_words, (quote.text, defined_by(quote.text)))
    if named := query.covers(subject):
        is_asked = named == 1  # "Rumus ROAS impas" is no answer to a question about ROAS
    else:
        is_asked = query.share_in(quote.text) > 0.2 and query.share_in(text) > 0
    return is_asked * (0.5 + _named_after(quote, query) + query.share_in(quote.headings[-1]))


def _named_after(quote: Quote, query: Query) -> float:
    """1 if the headings hold the whole question, and the last of them says nothing else."""
    return query.share_in(" ".join(quote.headings)) * query.covers(
        without_numbering(quote.headings[-1])
    )


def _under_headings(quote: Quote, text: str) -> str:
    headings = " - ".join(filter(None, map(without_numbering, quote.headings)))
    return (f"{headings}. {text}" if headings else text).replace("`", "")


def without_numbering(heading: str) -> str:
    return _NUMBERING.sub("", heading)


def _counted(logit: float | None) -> float:
    return UNREAD if logit is None else max(logit, UNREAD)
