"""Whether a message is about an assignment, and which one, given what the student has open."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.core.intents import Intent
from assistant.core.student import StudentContext
from assistant.understand.intents.features import (
    MOST_WORDS,
    standard_text,
    themes_in,
    without_pasted,
)
from assistant.understand.intents.recognition import LEAST_FOLLOW_UP, IntentGuess
from assistant.understand.titles import (
    ASSIGNMENT,
    MODULE,
    match_title,
    module_named,
    number_after,
)
from courses.assignments.entries import AssignmentEntry
from memory.api import earlier_turns
from memory.models import Turn
from text.spelling import normalise
from text.terms import terms

TURNS_LOOKED_BACK = 4
# A title of fewer words, like "Caption", is also what anyone calls such a text.
LEAST_TITLE_TERMS = 2

# What each kind is when it is about an assignment.
_OF_AN_ASSIGNMENT = {
    Intent.QUIZZES: Intent.ASSIGNMENT,
    Intent.QUIZ_REVIEW: Intent.ASSIGNMENT,
    Intent.FEEDBACK: Intent.COACHING,
    Intent.DRAFT: Intent.DO_MY_WORK,
}
_OWN_KINDS = frozenset(_OF_AN_ASSIGNMENT.values())
# What an assignment's record holds, and its instructions may not.
_RECORD_THEMES = frozenset({"due", "excuse", "grade", "rubric", "remark"})
# What a draft is taken for when it is pasted with no request.
_LIKE_PROSE = (Intent.QUESTION, Intent.STATEMENT, Intent.APPLY, Intent.CALCULATE)


def with_assignments(
    guessed: IntentGuess, text: str, asker: StudentContext, previous: Turn | None
) -> IntentGuess:
    """Correct a guess by the course's assignments: "kenapa nilaiku 60?" may be about either."""
    kind = guessed.intent
    if kind in _LIKE_PROSE and len(text.split()) > MOST_WORDS and "?" not in text:
        return replace(guessed, intent=Intent.COACHING) if _on_screen(asker) else guessed
    if kind is Intent.QUESTION and _may_ask_of_the_record(text, asker):
        return replace(guessed, intent=Intent.ASSIGNMENT)
    if kind not in _OWN_KINDS and kind not in _OF_AN_ASSIGNMENT:
        return guessed
    if not asker.assignments:
        return replace(guessed, intent=kind.for_rules)
    asked = without_pasted(text)
    themes = themes_in(standard_text(asked))
    if "quiz" in themes:
        return replace(guessed, intent=Intent.QUIZZES) if kind is Intent.ASSIGNMENT else guessed
    if kind in _OWN_KINDS:
        return guessed
    is_of_scores = _OF_AN_ASSIGNMENT[kind] is Intent.ASSIGNMENT
    if is_of_scores and "item" in themes and "task" not in themes:
        return guessed
    goes_on = previous and previous.intent in _OWN_KINDS
    is_meant = (
        "task" in themes
        or _on_screen(asker)
        or (goes_on and (kind is not Intent.QUIZZES or guessed.follows >= LEAST_FOLLOW_UP))
        or any(_has_title(e, asked) for e in asker.assignments if _is_at_stake(e, is_of_scores))
        or (kind is Intent.QUIZ_REVIEW and _means_a_mark(asker, asked))
    )
    return replace(guessed, intent=_OF_AN_ASSIGNMENT[kind]) if is_meant else guessed


def assignments_named(asker: StudentContext, text: str) -> list[AssignmentEntry] | None:
    """The assignments that the words name by module, number or title, or else None."""
    every = asker.assignments
    if number_after(MODULE, text) is not None:
        module = module_named(asker.overview().modules, text)
        return [entry for entry in every if module and entry.module_id == module.entry.id]
    if number := number_after(ASSIGNMENT, text):
        titled = [entry for entry in every if number_after(ASSIGNMENT, entry.title) == number]
        if found := titled or every[number - 1 : number]:
            return found
    entry = match_title(
        every, lambda entry: re.sub(rf"(?i)\b(?:{ASSIGNMENT})\b", "", entry.title), text
    )
    return [entry] if entry else None


def assignments_meant(asker: StudentContext, text: str) -> list[AssignmentEntry]:
    """Those that are named, or else on the screen, with that score or just spoken of; or all."""
    asked = without_pasted(text)
    if (named := assignments_named(asker, asked)) is not None:
        return named
    if found := _on_screen(asker) or _with_score(asker.assignments, asked):
        return found
    for earlier in earlier_turns(asker.turn)[:TURNS_LOOKED_BACK]:
        if earlier.intent not in _OWN_KINDS:
            break
        if named := assignments_named(asker, without_pasted(earlier.message)):
            return named
    return asker.assignments


def _may_ask_of_the_record(text: str, asker: StudentContext) -> bool:
    """Whether a question like "deadlinenya kapan?" has an assignment for its subject."""
    themes = themes_in(standard_text(text))
    if themes.isdisjoint(_RECORD_THEMES) or "quiz" in themes or not asker.assignments:
        return False
    if themes >= {"mentor", "remark"} and any(entry.marked for entry in asker.assignments):
        return True
    is_named = "task" in themes or any(_has_title(entry, text) for entry in asker.assignments)
    return is_named or bool(_on_screen(asker))


def _on_screen(asker: StudentContext) -> list[AssignmentEntry]:
    lesson = asker.turn.open_lesson
    entries = asker.assignments if lesson and lesson.is_assignment else []
    return [entry for entry in entries if entry.id == asker.turn.open_lesson_id]


def _is_at_stake(entry: AssignmentEntry, is_of_scores: bool) -> bool:
    return is_of_scores or (entry.is_open and entry.status.can_hand_in)


def _has_title(entry: AssignmentEntry, text: str) -> bool:
    title = set(terms(entry.title)) - set(terms(ASSIGNMENT.replace("|", " ")))
    return len(title) >= LEAST_TITLE_TERMS and title <= set(terms(normalise(text)))


def _means_a_mark(asker: StudentContext, text: str) -> bool:
    """Whether a mark fits better than a quiz's attempt: by the score named, and then by date."""
    figures = _figures(text)
    marks = (entry.marked.mark for entry in asker.assignments if entry.marked)
    results = [(m.score, m.released_at, True) for m in marks if m]
    if not results:
        return False
    attempts = asker.student.attempts.counted().filter(quiz__course=asker.course)
    results += [(score, at, False) for score, at in attempts.values_list("score", "finished_at")]
    return max((int(score or 0) in figures, at, is_mark) for score, at, is_mark in results)[2]


def _with_score(entries: Sequence[AssignmentEntry], text: str) -> list[AssignmentEntry]:
    marks = ((entry, entry.marked and entry.marked.mark) for entry in entries)
    return [
        entry for entry, mark in marks if mark and mark.score and int(mark.score) in _figures(text)
    ]


def _figures(text: str) -> set[int]:
    return set(map(int, re.findall(r"\b\d{1,3}\b", text)))
