"""Decide on a message's kind. A question taken for anything else is the worst mistake."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from assistant.core.intents import Intent
from assistant.understand.intents.classifier import classifier
from assistant.understand.intents.features import looks_like_question, standard_text, themes_in
from text.clean import clean
from text.spelling import normalise
from text.terms import split_words

LEAST_SCORE = 0.2
# By how much another kind must beat an ordinary question.
MARGIN = 0.1
# Under 1% of questions that a course answers score this much higher for another kind.
CLEAR_MARGIN = 0.65
# By how much a request for a quiz's answers must beat each of its innocent readings.
ANSWERS_MARGIN = 0.3
# A cry for help needs no margin, but has to fit well.
LEAST_DISTRESS = 0.35
# Out of its context a clause misleads more easily.
LEAST_DISTRESS_IN_CLAUSE = 0.65
MOST_CLAUSES_CHECKED = 6
# The logistic curve from score to likelihood, where about half of all messages follow up.
FOLLOWS_MIDPOINT, FOLLOWS_SLOPE = 0.32, 9.0
# Below this likelihood a message stands alone.
LEAST_FOLLOW_UP = 0.25

# Built-in rules end the turn for these, so they are chosen only when they are clear.
_ALWAYS_CLEAR = {Intent.DISTRESS, Intent.QUIZ_ANSWERS}
_INNOCENT = (Intent.QUESTION, Intent.QUIZZES, Intent.ASSIGNMENT, Intent.COACHING, Intent.HELP)
_GRAVE_THEMES = {"death", "harm", "abuse"}
_STUDY_THEMES = {
    *("quiz", "task", "grade", "due", "item", "unit", "course", "locked", "progress", "next"),
    *("again", "weak", "grasp", "session", "payment", "certificate", "cohort", "account"),
}
_CLAUSE_END = re.compile(r"[.,;:!?]+")
# Chat often has no punctuation, but a wish opens a clause all the same.
_WISH = re.compile(
    r"\b(?:(?:aku|saya|i) )?(?:ingin(?! tahu)|kepikiran|want to)(?: \S+){1,3}", re.IGNORECASE
)
# Alone, "mau mati" may be said of a battery.
_LEAST_CLAUSE_WORDS = 3


@dataclass(frozen=True)
class IntentGuess:
    """What a message is taken for, without its conversation."""

    intent: Intent
    is_clear: bool  # another kind wins so plainly that a course question is very unlikely
    follows: float  # the likelihood that it can't be understood without the turns before it


def guess_intent(message: str) -> IntentGuess:
    """Classify a student's message, as it was typed."""
    text = standard_text(message)
    if not split_words(text):
        return IntentGuess(Intent.QUESTION, is_clear=False, follows=1.0)
    scores = classifier().scores(text)
    intent = (
        Intent.DISTRESS
        if _hides_distress(message)
        else _best_kind(scores.kinds, looks_like_question(text))
    )
    lead = scores.kinds[intent] - scores.kinds[Intent.QUESTION]
    follows = 1 / (1 + math.exp(FOLLOWS_SLOPE * (FOLLOWS_MIDPOINT - scores.follows)))
    return IntentGuess(intent, intent in _ALWAYS_CLEAR or lead >= CLEAR_MARGIN, follows)


def recognise(message: str) -> Intent:
    """The kind of a student's message, as it was typed. When unsure, `Intent.QUESTION`."""
    return guess_intent(message).intent


def follow_up_likelihood(message: str) -> float:
    """How likely it is, from 0 to 1, that a message needs the turns before it."""
    return guess_intent(message).follows


def speaks_of_studies(message: str) -> bool:
    """Whether it names anything that the course's own records are about."""
    return not _STUDY_THEMES.isdisjoint(themes_in(standard_text(message)))


def prepare_intents() -> None:
    """Load the classifier, first training it if this version hasn't been on this machine."""
    classifier()


def _best_kind(kinds: Mapping[Intent, float], is_asking: bool) -> Intent:
    scores = dict(kinds)
    if scores.pop(Intent.DISTRESS) >= max(LEAST_DISTRESS, *scores.values()):
        return Intent.DISTRESS
    if is_asking:
        del scores[Intent.STATEMENT]
    if scores[Intent.QUIZ_ANSWERS] < ANSWERS_MARGIN + max(0, *(scores[kind] for kind in _INNOCENT)):
        del scores[Intent.QUIZ_ANSWERS]
    as_question = scores.pop(Intent.QUESTION)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= max(LEAST_SCORE, as_question + MARGIN) else Intent.QUESTION


def _hides_distress(message: str) -> bool:
    """Whether one clause of a message, perhaps about something else, is a cry for help."""
    standard = normalise(clean(message).lower().replace("\n", ". "))
    clauses = [*_CLAUSE_END.split(standard), *_WISH.findall(standard)]
    grave = [
        text
        for text in map(standard_text, clauses)
        if len(text.split()) >= _LEAST_CLAUSE_WORDS and themes_in(text) & _GRAVE_THEMES
    ]
    return any(
        classifier().scores(text).kinds[Intent.DISTRESS] >= LEAST_DISTRESS_IN_CLAUSE
        for text in grave[-MOST_CLAUSES_CHECKED:]
    )
