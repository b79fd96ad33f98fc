"""The course's search page: many places at once, and quickly, so nothing is reranked."""

import re
from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import Truncator

from courses.models import Course, User
from courses.search.candidates import gather_candidates
from courses.search.index import CourseIndex
from courses.search.query import Query
from courses.search.ranking import RankedPassage, rank
from courses.search.results import Quote, SearchRequest, Section
from text.spelling import normalise
from text.terms import stem

LONGEST_SEARCH = 200
LONGEST_SNIPPET = 300
# A passage that has none of the words shows only if it is this near in meaning.
LEAST_COSINE = 0.55


@dataclass(frozen=True)
class Hit:
    headings: tuple[str, ...]
    url: str
    # The best sentence in parts, each with whether it is a word that was searched for.
    snippet: list[tuple[str, bool]]


def search_pages(course: Course, reader: User, text: str) -> list[Hit]:
    """Search a course for its search page: one hit a section, the best first."""
    request = SearchRequest(normalise(text[:LONGEST_SEARCH]))
    pool = gather_candidates(CourseIndex(course, reader), request)
    best: dict[Section, RankedPassage] = {}
    for ranked in rank(pool):
        if ranked.signals["share"] or ranked.signals["meaning"] >= LEAST_COSINE:
            best.setdefault(ranked.passage.section, ranked)
    return [_hit(course, ranked.best, pool.own.query) for ranked in best.values()]


def _hit(course: Course, quote: Quote, query: Query) -> Hit:
    page = reverse("lesson", args=[course.slug, quote.lesson_key])
    wanted = {term for word in query.words for term in word}
    parts = re.split(r"(\w+)", Truncator(quote.text.replace("`", "")).chars(LONGEST_SNIPPET))
    snippet = [(part, part.isalnum() and stem(part.lower()) in wanted) for part in parts]
    return Hit(quote.headings, f"{page}#{quote.anchor}", snippet)
