"""A search from start to end."""

from functools import partial

from courses.models import Course, User
from courses.search.candidates import Shelf
from courses.search.encoders import embedder, reranker
from courses.search.excerpts import choose_excerpts
from courses.search.extraction import Surroundings, fill_budget, tokens_of
from courses.search.ranking import rank_passages, rank_sentences
from courses.search.results import Evidence, Question
from courses.search.typos import mend_typos
from courses.text.terms import terms


def find_evidence(course: Course, reader: User, question: Question, ratio: float = 3) -> Evidence:
    shelf = Shelf(course, reader)
    frequencies = shelf.frequencies(terms(question.text))
    text = mend_typos(question.text, course, frequencies.with_term.__contains__)
    if text != question.text:
        frequencies = shelf.frequencies(terms(text))
    weights = {term: frequencies.rarity(term) for term in terms(text)}
    model = embedder()
    vector = model.question(text)
    bm25 = shelf.by_words(weights, frequencies.mean_length, 200)
    ids = [*list(bm25)[:12], *shelf.by_meaning(vector, model.name, 30)[:8]]
    candidates = shelf.load({pk: bm25.get(pk, 0.0) for pk in ids}, vector, model.name)
    if not candidates:
        return Evidence()
    score = partial(reranker().score, text)
    passages = rank_passages(candidates, question, score)
    ranked = rank_sentences(passages, weights, score)
    around = Surroundings(q for each in passages for q in each.quotes)
    before = sum(tokens_of(each.quotes) for each in passages[:5])
    excerpts = choose_excerpts(question, ranked, around)
    quotes = fill_budget(
        ranked, around, int(before / ratio), [q for e in excerpts for q in e.quotes]
    )
    confidence = max(each.logit for each in passages if each.logit is not None)
    return Evidence(tuple(quotes), tuple(excerpts), confidence, confidence > -1, before)
