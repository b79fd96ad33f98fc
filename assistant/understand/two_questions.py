"""Find two separate questions in one message. When in doubt, it is one."""

import re

from assistant.core.intents import Intent
from assistant.understand.intents.features import looks_like_question, standard_text
from assistant.understand.intents.recognition import LEAST_FOLLOW_UP, guess_intent, recognise
from text.terms import is_stopword, split_words, stem

LONGEST_SPLIT = 400
MOST_BOUNDARIES = 4
# A second part that is likelier than this to be a follow-up stays with the first.
MOST_FOLLOWS = 0.4

_ANOTHER = r"(?:oh? ?i?ya|btw|(?:sama |dan )?satu lagi|selain itu|also|by the way)\b"
_THEN = r"(?:dan|terus|trus|trs|lalu|and)\b"
_BOUNDARY = re.compile(
    rf"(?:(?<=\?)\s+|[,.;\n]\s*(?=\D)|\s+(?={_THEN}|{_ANOTHER}))"
    rf"(?:{_THEN}[ ,]*)?(?:{_ANOTHER}[ ,:]*)?(?=\w)",
    re.IGNORECASE,
)
_PASTED = re.compile(r"[`\"“=(]|:\s")
_COMMAND = re.compile(r"(?:tolong )?(?:jelaskan|rangkum|ringkas|explain|summari[sz]e)")
# Two of a family are one concern.
_FAMILIES = [
    {Intent.SCHEDULE, Intent.MY_BOOKINGS, Intent.BOOK, Intent.CANCEL_BOOKING, Intent.MOVE_BOOKING},
    {Intent.QUIZ_REVIEW, Intent.REVISE},
    {Intent.ASSIGNMENT, Intent.QUIZZES},
    {Intent.ASSIGNMENT, Intent.QUIZ_REVIEW},
    {Intent.PRACTICE, Intent.DUE_REVIEW},
    {Intent.BOT, Intent.HUMAN, Intent.HELP},
    {Intent.PRIVACY, Intent.FORGET},
]
# These need the rest of the message.
_WHOLE = {
    *(Intent.DISTRESS, Intent.DISCOURAGED, Intent.SIMPLIFY, Intent.FEEDBACK, Intent.APPLY),
    *(Intent.CALCULATE, Intent.DRAFT, Intent.ASK_MENTOR, Intent.SCREENSHOT, Intent.OPENER),
    *(Intent.COACHING, Intent.DO_MY_WORK),
}


def split_questions(message: str) -> list[str]:
    """Split a message into two parts that can each be answered alone, or return `[message]`."""
    if len(message) > LONGEST_SPLIT or _PASTED.search(message):
        return [message]
    gaps = sorted(_BOUNDARY.finditer(message), key=lambda gap: message[gap.start() - 1] != "?")
    for gap in gaps[:MOST_BOUNDARIES]:
        first, second = message[: gap.start()].strip(), message[gap.end() :].strip()
        if _are_separate(first, second):
            return [message] if recognise(message) is Intent.DISTRESS else [first, second]
    return [message]


def _are_separate(first: str, second: str) -> bool:
    # A final question mark may belong to the whole: "Apa itu riset dan pengembangan?"
    one, other = (
        standard_text(first),
        standard_text(second if first.endswith("?") else second.rstrip("?")),
    )
    if not (_is_request(one) and _is_request(other) and _content_stems(one)):
        return False
    opening, closing = guess_intent(first), guess_intent(second)
    kinds = {opening.intent, closing.intent}
    if kinds & _WHOLE or any(kinds <= family for family in _FAMILIES):
        return False
    if closing.intent is not Intent.QUESTION:
        return len(kinds) > 1 and (closing.is_clear or closing.follows < MOST_FOLLOWS)
    # After an errand, a bare "deadline kapan" is more likely the rest of it.
    most = LEAST_FOLLOW_UP if opening.is_clear else MOST_FOLLOWS
    return closing.follows < most and not _shares_subject(one, other)


def _is_request(text: str) -> bool:
    return len(text.split()) > 1 and (looks_like_question(text) or bool(_COMMAND.match(text)))


def _shares_subject(one: str, other: str) -> bool:
    """Whether `one` has the last content word of `other`, which tends to be its subject."""
    return set(_content_stems(other)[-1:]) <= set(_content_stems(one))


def _content_stems(text: str) -> list[str]:
    return [stem(word) for word in split_words(text) if not is_stopword(word)]
