"""What the other packages use of this one, beside its models."""

from courses.access import NotAvailable, cohort_for, course_for, lesson_for, taught_cohort
from courses.connections import forget_keys, is_connection_lost, redis_client, release_connection
from courses.exporting.parts import Shipment, with_front_matter
from courses.exporting.parts import register as register_writer
from courses.faq.finding import verified_answer
from courses.faq.forms import VerifiedAnswerForm, save_verified
from courses.faq.pages import FAQ_KEY
from courses.headcount import Headcount
from courses.importing.counts import register as register_count
from courses.importing.edits import Edits
from courses.importing.errors import ImportRefused, UnreadableFile, skipped
from courses.importing.files import read_bytes, read_text
from courses.importing.folder import stated_language
from courses.importing.parts import Delivery
from courses.importing.parts import register as register_part
from courses.importing.settings import Settings, split_front_matter
from courses.importing.targets import course_named
from courses.importing.tree import title_from
from courses.learnt import learnt
from courses.mail import send_mail
from courses.markup.kinds import Kind
from courses.markup.locations import Location, Unit
from courses.markup.page import BlockRenderer
from courses.mentoring.agenda import Session, agenda
from courses.mentoring.booking import (
    BookingRefused,
    Refusal,
    book,
    cancel_booking,
    lock_person,
    move_booking,
    obstacle,
)
from courses.outline import LessonEntry, ModuleEntry, outline
from courses.pages import GLOSSARY_KEY
from courses.people.deleting import LastOwner, are_the_last_owners, delete_account, register_eraser
from courses.progress.overview import ModuleOverview, Overview, overview
from courses.progress.revision import WeakLesson, WeakQuiz, revision
from courses.publishing import as_if_published
from courses.queueing import queue_on_commit
from courses.quizzes.numbers import readings
from courses.quizzes.paper import Item, deal
from courses.quizzes.questions import FULL, Answer, Content, folded
from courses.quizzes.questions import Kind as QuestionKind
from courses.quizzes.review import Review, ReviewedQuestion, Verdict, review_for, reviewed
from courses.quizzes.sheet import label as choice_label
from courses.quizzes.standing import Standing, State, standing_in, standings
from courses.rest.errors import ErrorSerializer
from courses.search.alike import SAME_WORDS, best_alike
from courses.search.blocks import blocks_of
from courses.search.encoders import (
    Embedder,
    SearchModelError,
    Vector,
    embedder,
    load_search_models,
    prepare_search_models,
    reranker,
)
from courses.search.extraction import fill
from courses.search.fields import defined_by
from courses.search.finder import find_evidence, search_shelf
from courses.search.key_points import KeyPoint, key_points
from courses.search.material import language_of_lessons, material_of, titles_in
from courses.search.queueing import search_backlog, search_slot
from courses.search.results import (
    Coverage,
    Evidence,
    Excerpt,
    Question,
    Quote,
    Reranking,
    Section,
    reading_order,
)
from courses.search.shelf import Shelf
from courses.tables.reading import Column, Row, missing_columns, read_table
from courses.tables.storing.mentors import HONORIFICS
from courses.tables.values import BadValue
from courses.tables.writing import csv_response
from courses.text.canonical import canonical
from courses.text.clean import clean
from courses.text.gist import Gist, gists
from courses.text.sentences import CODE_SPAN, points_back, sentence_starts, split_sentences
from courses.text.spelling import normalise, standard_spelling
from courses.text.terms import indonesian_root, is_stopword, language_of, split_words, stem, terms
from courses.text.thesaurus import loanword_key, synonyms
from courses.text.tokens import CHARACTERS_PER_TOKEN, estimate_tokens
from courses.times import span, when
from courses.tracing import traced
from courses.versions import rows_version
from courses.views import signed_in

__all__ = [
    "CHARACTERS_PER_TOKEN",
    "CODE_SPAN",
    "FAQ_KEY",
    "FULL",
    "GLOSSARY_KEY",
    "HONORIFICS",
    "SAME_WORDS",
    "Answer",
    "BadValue",
    "BlockRenderer",
    "BookingRefused",
    "Column",
    "Content",
    "Coverage",
    "Delivery",
    "Edits",
    "Embedder",
    "ErrorSerializer",
    "Evidence",
    "Excerpt",
    "Gist",
    "Headcount",
    "ImportRefused",
    "Item",
    "KeyPoint",
    "Kind",
    "LastOwner",
    "LessonEntry",
    "Location",
    "ModuleEntry",
    "ModuleOverview",
    "NotAvailable",
    "Overview",
    "Question",
    "QuestionKind",
    "Quote",
    "Refusal",
    "Reranking",
    "Review",
    "ReviewedQuestion",
    "Row",
    "SearchModelError",
    "Section",
    "Session",
    "Settings",
    "Shelf",
    "Shipment",
    "Standing",
    "State",
    "Unit",
    "UnreadableFile",
    "Vector",
    "Verdict",
    "VerifiedAnswerForm",
    "WeakLesson",
    "WeakQuiz",
    "agenda",
    "are_the_last_owners",
    "as_if_published",
    "best_alike",
    "blocks_of",
    "book",
    "cancel_booking",
    "canonical",
    "choice_label",
    "clean",
    "cohort_for",
    "course_for",
    "course_named",
    "csv_response",
    "deal",
    "defined_by",
    "delete_account",
    "embedder",
    "estimate_tokens",
    "fill",
    "find_evidence",
    "folded",
    "forget_keys",
    "gists",
    "indonesian_root",
    "is_connection_lost",
    "is_stopword",
    "key_points",
    "language_of",
    "language_of_lessons",
    "learnt",
    "lesson_for",
    "load_search_models",
    "loanword_key",
    "lock_person",
    "material_of",
    "missing_columns",
    "move_booking",
    "normalise",
    "obstacle",
    "outline",
    "overview",
    "points_back",
    "prepare_search_models",
    "queue_on_commit",
    "read_bytes",
    "read_table",
    "read_text",
    "reading_order",
    "readings",
    "redis_client",
    "register_count",
    "register_eraser",
    "register_part",
    "register_writer",
    "release_connection",
    "reranker",
    "review_for",
    "reviewed",
    "revision",
    "rows_version",
    "save_verified",
    "search_backlog",
    "search_shelf",
    "search_slot",
    "send_mail",
    "sentence_starts",
    "signed_in",
    "skipped",
    "span",
    "split_front_matter",
    "split_sentences",
    "split_words",
    "standard_spelling",
    "standing_in",
    "standings",
    "stated_language",
    "stem",
    "synonyms",
    "taught_cohort",
    "terms",
    "title_from",
    "titles_in",
    "traced",
    "verified_answer",
    "when",
    "with_front_matter",
]
