"""How each kind of message is served: by which agent, and with no model by which tool."""

from dataclasses import dataclass
from itertools import takewhile

from assistant.core.agents import Agent
from assistant.core.intents import Intent
from assistant.practice.asking import answered_by
from assistant.practice.steering import steering
from assistant.tools.quizzes import question_number
from assistant.understand.intents.recognition import recognise, speaks_of_studies
from assistant.understand.subjects import content_words, ordinal
from assistant.understand.time_phrases import only_rules_out
from assistant.understand.time_words import is_time_word
from assistant.understand.two_questions import split_questions
from courses.api import QuestionKind, normalise
from memory.api import may_know_answer
from memory.models import Turn


@dataclass(frozen=True)
class Way:
    agent: Agent = Agent.TUTOR
    # Schemas cost tokens, so a round is offered only what its question may need.
    tools: tuple[str, ...] = ("search_modules",)
    # The tool whose result is the answer. With none, the course is searched before any round.
    lookup: str = ""


def _by(agent: Agent, lookup: str, *others: str) -> Way:
    return Way(agent, (lookup, *others), lookup)


WAYS = {
    Intent.SCHEDULE: _by(Agent.SCHEDULER, "mentoring_schedule", "book_mentoring"),
    Intent.MY_BOOKINGS: _by(Agent.SCHEDULER, "my_bookings", "mentoring_schedule"),
    Intent.BOOK: _by(Agent.SCHEDULER, "book_mentoring", "mentoring_schedule"),
    Intent.CANCEL_BOOKING: _by(Agent.SCHEDULER, "cancel_booking", "book_mentoring"),
    Intent.MOVE_BOOKING: _by(Agent.SCHEDULER, "move_booking", "mentoring_schedule"),
    Intent.FORGET: _by(Agent.TUTOR, "forget_memory"),
    Intent.ASK_MENTOR: _by(Agent.SCHEDULER, "ask_mentor"),
    Intent.QUIZZES: _by(Agent.QUIZ_COACH, "list_quizzes", "review_quiz_attempt"),
    Intent.QUIZ_REVIEW: _by(Agent.QUIZ_COACH, "review_quiz_attempt", "list_quizzes"),
    Intent.REVISE: _by(Agent.TUTOR, "recall_memory", "my_progress"),
    Intent.RECALL: _by(Agent.TUTOR, "recall_memory", "search_modules"),
    Intent.PRACTICE: _by(Agent.QUIZ_COACH, "practice_question"),
    Intent.PROGRESS: _by(Agent.TUTOR, "my_progress", "course_outline"),
    Intent.OUTLINE: _by(Agent.TUTOR, "course_outline", "search_modules"),
}

# "Siapa target pasarku?" is about the course only until the student has said who.
_MAY_ASK_BACK = frozenset({Intent.QUESTION, Intent.APPLY, Intent.CALCULATE})
_SOUND_ALIKE = frozenset(
    {Intent.PROGRESS, Intent.QUIZZES, Intent.REVISE, Intent.OUTLINE, Intent.ADMIN, Intent.SIMPLIFY}
)
# After a review, "no 5 ngitungnya gimana?" is about that quiz's fifth question.
_MAY_MEAN_AN_ITEM = frozenset({Intent.QUESTION, Intent.CALCULATE, Intent.SIMPLIFY})
_OFFERING_TIMES = {Intent.SCHEDULE, Intent.BOOK, Intent.MOVE_BOOKING, Intent.CANCEL_BOOKING}
_UNNARROWED = ("", "recall_memory", "practice_question")
_NARROWING = frozenset(
    {"modul", "module", "bab", "kuis", "quiz", "soal", "nomor", "no", "percobaan", "attempt"}
)


def way_of(intent: Intent) -> Way:
    return WAYS.get(intent, Way())


def intent_of(turn: Turn, previous: Turn | None) -> Intent:
    """ "Kalau besok?" and "modul 3?" ask again what was just looked up."""
    if selection_in(turn.message)[0]:
        return Intent.SIMPLIFY
    if steering(turn, previous) or is_practice_answer(turn):
        return Intent.PRACTICE
    before = Intent(previous.intent) if previous and previous.intent else Intent.QUESTION
    words = content_words(normalise(turn.message))
    if way_of(before).lookup not in _UNNARROWED and words and all(map(_narrows, words)):
        return before
    if before in _OFFERING_TIMES and only_rules_out(turn.message):
        return before
    intent = recognise(turn.message)
    names_item = before is Intent.QUIZ_REVIEW and question_number(turn.message) is not None
    if names_item and intent in _MAY_MEAN_AN_ITEM:
        return before
    return Intent.RECALL if _asks_back(turn, intent) else intent


def _asks_back(turn: Turn, intent: Intent) -> bool:
    if intent in _MAY_ASK_BACK:
        return may_know_answer(turn)
    # "Izin usahaku sudah sampai mana?" is shaped like "aku sudah sampai mana?".
    is_of_records = intent not in _SOUND_ALIKE or speaks_of_studies(turn.message)
    return not is_of_records and may_know_answer(turn)


def inner_intents(message: str) -> list[Intent]:
    """Of each of two questions, or of the words after a selection. Rules must see these too."""
    selected, rest = selection_in(message)
    parts = split_questions(rest)
    return [recognise(each) for each in parts] if selected or len(parts) > 1 else []


def is_practice_answer(turn: Turn) -> bool:
    if (answered := answered_by(turn)) is None:
        return False
    # Any few words could be a short answer, so those must not look like anything else.
    question, response = answered
    is_doubtful = response and question.item.content.kind == QuestionKind.SHORT
    looks_like = recognise(turn.message) if is_doubtful and " " in response[0] else Intent.QUESTION
    asks = is_doubtful and "?" in turn.message and len(turn.message.split()) > 2
    return looks_like in (Intent.QUESTION, Intent.STATEMENT) and not asks


def selection_in(message: str) -> tuple[str, str]:
    """The text of a lesson that a message opens with, in lines like "> …", and the rest of it."""
    lines = message.splitlines()
    quoted = list(takewhile(lambda line: line.startswith("> "), lines))
    return " ".join(line[2:] for line in quoted).strip(), "\n".join(lines[len(quoted) :]).strip()


def _narrows(word: str) -> bool:
    return word.isdecimal() or word in _NARROWING or ordinal(word) is not None or is_time_word(word)
