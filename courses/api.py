"""What the other packages use of this one, beside its models."""

from courses.access import NotAvailable, course_for, lesson_for
from courses.markup.kinds import Kind
from courses.markup.page import BlockRenderer
from courses.outline import outline
from courses.rest.errors import ErrorSerializer
from courses.search.encoders import (
    SearchModelError,
    embedder,
    load_search_models,
    prepare_search_models,
)
from courses.search.finder import find_evidence
from courses.search.results import Evidence, Excerpt, Question, Quote
from courses.text.canonical import canonical
from courses.text.clean import clean
from courses.text.sentences import CODE_SPAN, sentence_starts
from courses.text.spelling import normalise
from courses.text.terms import indonesian_root, is_stopword, language_of, split_words, stem, terms
from courses.text.thesaurus import synonyms
from courses.text.tokens import CHARACTERS_PER_TOKEN, estimate_tokens
from courses.views import signed_in

__all__ = [
    "CHARACTERS_PER_TOKEN",
    "CODE_SPAN",
    "BlockRenderer",
    "ErrorSerializer",
    "Evidence",
    "Excerpt",
    "Kind",
    "NotAvailable",
    "Question",
    "Quote",
    "SearchModelError",
    "canonical",
    "clean",
    "course_for",
    "embedder",
    "estimate_tokens",
    "find_evidence",
    "indonesian_root",
    "is_stopword",
    "language_of",
    "lesson_for",
    "load_search_models",
    "normalise",
    "outline",
    "prepare_search_models",
    "sentence_starts",
    "signed_in",
    "split_words",
    "stem",
    "synonyms",
    "terms",
]
