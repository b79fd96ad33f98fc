"""What the other packages use of this one, beside its models."""

from courses.access import NotAvailable, cohort_for, course_for, lesson_for
from courses.connections import release_connection
from courses.faq.finding import verified_answer
from courses.faq.forms import VerifiedAnswerForm, save_verified
from courses.faq.pages import FAQ_KEY
from courses.mail import send_mail
from courses.markup.kinds import Kind
from courses.markup.page import BlockRenderer
from courses.mentoring.agenda import Session, agenda
from courses.mentoring.booking import BookingRefused, Refusal, book, cancel_booking, obstacle
from courses.outline import LessonEntry, outline
from courses.pages import GLOSSARY_KEY
from courses.progress.overview import ModuleOverview, Overview, overview
from courses.quizzes.review import Review, ReviewedQuestion, Verdict, review_for
from courses.quizzes.standing import Standing, State, standings
from courses.rest.errors import ErrorSerializer
from courses.search.alike import SAME_WORDS, best_alike
from courses.search.candidates import Shelf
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
from courses.times import span, when
from courses.versions import material_version, rows_version
from courses.views import signed_in

__all__ = [
    "CHARACTERS_PER_TOKEN",
    "CODE_SPAN",
    "FAQ_KEY",
    "GLOSSARY_KEY",
    "SAME_WORDS",
    "BlockRenderer",
    "BookingRefused",
    "ErrorSerializer",
    "Evidence",
    "Excerpt",
    "Kind",
    "LessonEntry",
    "ModuleOverview",
    "NotAvailable",
    "Overview",
    "Question",
    "Quote",
    "Refusal",
    "Review",
    "ReviewedQuestion",
    "SearchModelError",
    "Session",
    "Shelf",
    "Standing",
    "State",
    "Verdict",
    "VerifiedAnswerForm",
    "agenda",
    "best_alike",
    "book",
    "cancel_booking",
    "canonical",
    "clean",
    "cohort_for",
    "course_for",
    "embedder",
    "estimate_tokens",
    "find_evidence",
    "indonesian_root",
    "is_stopword",
    "language_of",
    "lesson_for",
    "load_search_models",
    "material_version",
    "normalise",
    "obstacle",
    "outline",
    "overview",
    "prepare_search_models",
    "release_connection",
    "review_for",
    "rows_version",
    "save_verified",
    "send_mail",
    "sentence_starts",
    "signed_in",
    "span",
    "split_words",
    "standings",
    "stem",
    "synonyms",
    "terms",
    "verified_answer",
    "when",
]
