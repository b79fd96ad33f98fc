"""Read a turn's message in the light of the turns before it."""

from dataclasses import replace
from itertools import takewhile

from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.core.student import StudentContext
from assistant.understand.assignments import with_assignments
from assistant.understand.courtesies import is_only_courtesy
from assistant.understand.followups import (
    item_meant,
    question_in_thread,
    standardise,
    thread_before,
)
from assistant.understand.intents.features import without_pasted
from assistant.understand.intents.recognition import (
    LEAST_FOLLOW_UP,
    IntentGuess,
    guess_intent,
    recognise,
    speaks_of_studies,
)
from assistant.understand.time_phrases import only_rules_out
from assistant.understand.time_words import is_time_word
from assistant.understand.titles import ATTEMPT, MODULE, QUESTION, QUIZ, number_after, ordinal
from assistant.understand.two_questions import split_questions
from courses.models import Lesson
from courses.search.results import SearchRequest
from memory.api import Source, may_know_answer
from memory.models import Turn
from text.terms import is_stopword, split_words

# What a reply to the model's own question, or a plea for simpler words, counts as.
FOLLOWS = 0.9
# Their reply is one of the student's records, which "kalau besok?" or "modul 3?" narrows.
_OFFERING_TIMES = {Intent.SCHEDULE, Intent.BOOK, Intent.MOVE_BOOKING, Intent.CANCEL_BOOKING}
_NARROWED = _OFFERING_TIMES | {
    Intent.MY_BOOKINGS,
    Intent.QUIZZES,
    Intent.QUIZ_REVIEW,
    Intent.ASSIGNMENT,
    Intent.PROGRESS,
    Intent.OUTLINE,
}
_NARROWING = frozenset("|".join([MODULE, QUIZ, QUESTION, ATTEMPT]).split("|"))
# After a review, "no 5 ngitungnya gimana?" is about that quiz's fifth question.
_MAY_MEAN_AN_ITEM = frozenset({Intent.QUESTION, Intent.CALCULATE, Intent.SIMPLIFY})
# "Izin usahaku sudah sampai mana?" is shaped like "aku sudah sampai mana?".
_MAY_ASK_BACK = frozenset(
    {
        *(Intent.PROGRESS, Intent.QUIZZES, Intent.REVISE, Intent.OUTLINE, Intent.ADMIN),
        *(Intent.CERTIFICATE, Intent.SIMPLIFY),
    }
)


def understand(asker: StudentContext, previous: Turn | None) -> Message:
    text = asker.turn.message
    if asker.turn.picture_count and is_only_courtesy(text):
        # It has no words to search with, but the next message may follow it up.
        question = SearchRequest("…", open_lesson=asker.turn.open_lesson_id)
        return Message(text, Intent.SCREENSHOT, True, question, previous)
    selection, request = selection_in(text)
    if selection:
        question = SearchRequest(standardise(selection), open_lesson=asker.turn.open_lesson_id)
        return Message(text, Intent.SIMPLIFY, True, question, previous, selection=selection)
    message = _parse(text, _guess_in_context(asker.turn, previous), asker, previous)
    if len(questions := split_questions(request)) < 2:
        return message
    first, second = questions
    parts = (
        _parse(first, guess_intent(first), asker, previous),
        _parse(second, guess_intent(second), asker, None),
    )
    return replace(message, parts=parts)


def intents_in(message: Message) -> list[Intent]:
    """The intents that rules see, with those of two questions or of words after a selection."""
    after = split_questions(selection_in(message.text)[1]) if message.selection else []
    kinds = [message.intent, *(part.intent for part in message.parts), *map(recognise, after)]
    return [kind.for_rules for kind in kinds]


def intents_of_text(text: str) -> list[Intent]:
    """The kinds that rules would see in the first message of a conversation."""
    if is_only_courtesy(text):
        return []
    return [recognise(part).for_rules for part in dict.fromkeys([text, *split_questions(text)])]


def selection_in(message: str) -> tuple[str, str]:
    """The text of a lesson that a message opens with, in lines like "> …", and the rest of it."""
    lines = message.splitlines()
    quoted = list(takewhile(lambda line: line.startswith("> "), lines))
    return " ".join(line[2:] for line in quoted).strip(), "\n".join(lines[len(quoted) :]).strip()


def _parse(
    text: str, guessed: IntentGuess, asker: StudentContext, previous: Turn | None
) -> Message:
    guessed = with_assignments(guessed, text, asker, previous)
    turn, follows = asker.turn, guessed.follows
    if previous and _ends_in_question(previous) and "?" not in text:
        follows = max(follows, FOLLOWS)
    is_follow_up = previous is not None and follows >= LEAST_FOLLOW_UP
    thread = thread_before(turn) if is_follow_up else ()
    cited = [citation.quote for earlier in thread[:1] for citation in earlier.cited]
    earlier = [old.remembered for old in thread]
    # Opening a lesson that the last answer didn't cite changes the subject.
    has_moved = not thread or turn.open_lesson_id not in (
        thread[0].open_lesson_id,
        *(quote.lesson_id for quote in cited),
    )
    if follows >= LEAST_FOLLOW_UP and has_moved and (title := _open_title(asker)):
        thread, cited, earlier = (), [], [title]
    meant = [item_meant(text, last) for last in thread[:1]]
    # A text that is pasted for feedback is about the student's business, and not the course's.
    asked = without_pasted(text) if guessed.intent.for_rules is Intent.FEEDBACK else text
    question = question_in_thread(standardise(" ".join([asked, *meant])), follows, earlier, cited)
    question = replace(question, open_lesson=turn.open_lesson_id)
    return Message(text, guessed.intent, guessed.is_clear, question, previous, is_follow_up, thread)


def _guess_in_context(turn: Turn, previous: Turn | None) -> IntentGuess:
    guessed = guess_intent(turn.message)
    before = Intent(previous.intent) if previous and previous.intent else Intent.QUESTION
    words = [word for word in split_words(standardise(turn.message)) if not is_stopword(word)]
    narrows = before in _NARROWED and words and all(map(_narrows, words))
    names_item = before is Intent.QUIZ_REVIEW and number_after(QUESTION, turn.message) is not None
    rules_out = before in _OFFERING_TIMES and only_rules_out(turn.message)
    if narrows or rules_out or (names_item and guessed.intent in _MAY_MEAN_AN_ITEM):
        return replace(guessed, intent=before, is_clear=True)
    is_in_doubt = guessed.intent in _MAY_ASK_BACK or not guessed.is_clear
    sounds_alike = is_in_doubt and not speaks_of_studies(turn.message)
    if (guessed.intent is Intent.QUESTION or sounds_alike) and may_know_answer(turn):
        return replace(guessed, intent=Intent.RECALL, is_clear=False)
    return guessed


def _ends_in_question(previous: Turn) -> bool:
    """Whether a model's reply ended by asking the student something."""
    return previous.source == Source.MODEL and "?" in previous.answer.split("\n\n")[-1]


def _open_title(asker: StudentContext) -> str:
    if asker.turn.open_lesson_id is None:
        return ""
    readable = Lesson.pages.filter(asker.index.material.holds("published"))
    titles = readable.filter(pk=asker.turn.open_lesson_id).values_list("published__title")
    return " ".join(title for (title,) in titles)


def _narrows(word: str) -> bool:
    return word.isdecimal() or word in _NARROWING or ordinal(word) is not None or is_time_word(word)
