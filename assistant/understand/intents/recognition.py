"""Decide on a message's kind. A question taken for anything else is the worst mistake."""

import re

from assistant.core.intents import Intent
from assistant.understand.intents.features import asks, gist, themes_in
from assistant.understand.intents.training import classifier
from courses.api import clean, normalise, split_words

LEAST_SCORE = 0.2
# By how much another kind must beat an ordinary question.
MARGIN = 0.15
# A cry for help needs no margin, but has to fit well.
LEAST_DISTRESS = 0.35
# Out of its context a clause misleads more easily.
LEAST_DISTRESS_IN_CLAUSE = 0.65
MOST_CLAUSES_HEARD = 6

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


def recognise(message: str) -> Intent:
    """The kind of a student's message, as it was typed. When unsure, `Intent.QUESTION`."""
    text = gist(message)
    if not split_words(text):
        return Intent.QUESTION
    scores = classifier().scores(text)
    distress = scores.pop(Intent.DISTRESS)
    if distress >= max(LEAST_DISTRESS, *scores.values()) or _hides_distress(message):
        return Intent.DISTRESS
    if asks(text):
        del scores[Intent.STATEMENT]
    as_question = scores.pop(Intent.QUESTION)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= max(LEAST_SCORE, as_question + MARGIN) else Intent.QUESTION


def speaks_of_studies(message: str) -> bool:
    """Whether it names anything that the course's own records are about."""
    return not _STUDY_THEMES.isdisjoint(themes_in(gist(message)))


def prepare_intents() -> None:
    """Load the classifier, first training it if this version hasn't been on this machine."""
    classifier()


def _hides_distress(message: str) -> bool:
    """One clause of a long story, or of a message about something else, may be the cry."""
    standard = normalise(clean(message).lower().replace("\n", ". "))
    clauses = [*_CLAUSE_END.split(standard), *_WISH.findall(standard)]
    grave = [
        text
        for text in map(gist, clauses)
        if len(text.split()) >= _LEAST_CLAUSE_WORDS and themes_in(text) & _GRAVE_THEMES
    ]
    return any(
        classifier().scores(text)[Intent.DISTRESS] >= LEAST_DISTRESS_IN_CLAUSE
        for text in grave[-MOST_CLAUSES_HEARD:]
    )
