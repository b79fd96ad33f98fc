"""What a message follows up, and the question that the course is searched with."""

import re
from collections.abc import Iterable, Sequence

from assistant.core.intents import PRIVATE, Intent
from assistant.core.message import Message
from assistant.understand.courtesies import without_courtesies
from assistant.understand.intents.recognition import LEAST_FOLLOW_UP
from assistant.understand.titles import number_after
from courses.search.results import Quote, SearchRequest
from memory.api import exchange_of, gist_of, recent_turns
from memory.models import Turn
from text.spelling import normalise
from text.terms import terms

# How much a student's own words count when a model searches in other words.
ORIGINAL_WEIGHT = 0.4

_COURSE_INTENTS = frozenset(
    {
        *(Intent.COACHING, Intent.DO_MY_WORK),
        *(Intent.SUMMARY, Intent.SIMPLIFY, Intent.APPLY, Intent.FEEDBACK, Intent.DRAFT),
        *(Intent.CALCULATE, Intent.STATEMENT, Intent.OPENER, Intent.SCREENSHOT, Intent.ADMIN),
        Intent.CERTIFICATE,
    }
)
_THEN = " → "
_ITEM = "nomor|no|langkah|tahap|poin|yang|number|step|point|one"
# A numbered step, or an item that is no link to a lesson.
_STEP, _BULLET = re.compile(r"^(\d+)[.)] (.+)", re.MULTILINE), re.compile(r"^[-*] ([^\[].*)", re.M)
_AFTER_A_NAME = re.compile(r"[,:] | [-–—] ")


def thread_before(turn: Turn) -> tuple[Turn, ...]:
    """The last questions, newest first, back to the one that opened their topic."""
    thread = []
    for earlier in recent_turns(turn):
        thread.append(earlier)
        if not (earlier.topic and _THEN in earlier.question):
            break
    return tuple(thread)


def standardise(message: str) -> str:
    """Respell a message, and strip its greetings and thanks."""
    return without_courtesies(normalise(message))


def item_meant(text: str, earlier: Turn) -> str:
    """The name of the item in an earlier reply that "yang nomor 4" (number 4) points to, if any.

    Its whole text would find only the list that the student has just read.
    """
    if (number := number_after(_ITEM, text)) is None:
        return ""
    reply = exchange_of(earlier).reply
    steps = {int(marker): item for marker, item in reversed(_STEP.findall(reply))}
    items = steps or dict(enumerate(_BULLET.findall(reply), 1))
    item = gist_of(items.get(number or max(items, default=0), ""))
    return next((part for part in _AFTER_A_NAME.split(item) if terms(part)), "")


def question_in_thread(
    text: str, follows: float, earlier: Sequence[str], cited: Iterable[Quote]
) -> SearchRequest:
    """Make a search request with the thread's first and last message. `earlier` is newest first."""
    context = " ".join(dict.fromkeys(map(standardise, [*earlier[-1:], *earlier[:1]])))
    if follows < LEAST_FOLLOW_UP or not context:
        return SearchRequest(text)
    return SearchRequest(text, context, follows, frozenset(quote.section for quote in cited))


def is_errand(message: Message) -> bool:
    """Whether it plainly asks for a record, an action or a contact, and nothing of the course."""
    return message.is_clear and message.intent not in _COURSE_INTENTS


def recorded_fields(message: Message) -> dict[str, str]:
    """A turn's `question` and `topic`. An errand has neither, and interrupts no thread."""
    if is_errand(message):
        return {"question": "", "topic": ""}
    if not message.thread:
        return {"question": message.question.text, "topic": ""}
    opening = message.thread[-1]
    topic = standardise(opening.remembered)
    prefix = "…" if opening.intent in PRIVATE else topic
    return {"question": f"{prefix}{_THEN}{standardise(message.text)}", "topic": topic}


def reworded_request(query: str, asked: SearchRequest) -> SearchRequest:
    """Make a model's search request, with the student's words as context in case it lost them."""
    text, lesson = normalise(query), asked.open_lesson
    return SearchRequest(text, asked.text, ORIGINAL_WEIGHT, open_lesson=lesson, is_reworded=True)
