"""Find two separate questions in one message. When in doubt, it is one."""

import re

from assistant.core.intents import Intent
from assistant.understand.intents.features import asks, gist
from assistant.understand.intents.recognition import recognise
from assistant.understand.subjects import content_words, listed, points
from courses.api import split_words, stem

LONGEST_SPLIT = 400
MOST_SEAMS = 4

# These announce another topic, while "dan" or "terus" may as well go on with the same one.
_ANOTHER = r"(?:oh? ?i?ya|btw|(?:sama |dan )?satu lagi|selain itu|also|by the way)\b"
_THEN = r"(?:dan|terus|trus|trs|lalu|and)\b"
_SEAM = re.compile(
    rf"(?:(?<=\?)\s+|[,.;\n]\s*(?=\D)|\s+(?={_THEN}|{_ANOTHER}))"
    rf"(?:{_THEN}[ ,]*)?(?P<another>{_ANOTHER}[ ,:]*)?(?=\w)",
    re.IGNORECASE,
)
_PASTED = re.compile(r"[`\"“=(]|:\s")
_COMMAND = re.compile(r"(?:tolong )?(?:jelaskan|rangkum|ringkas|explain|summari[sz]e)")
_NAMES_ITS_SUBJECT = re.compile(
    r"(?:apa itu|apa yang dimaksud|jelaskan|explain|(?:apa )?rumus(?! apa)) .+|.+ itu apa"
    r"|(?:bagaimana )?cara \w+ (?!bagaimana).+|(?:apa )?perbedaan \S+ .+"
    r"|(?:kapan|kenapa|mengapa|berapa|apa saja|apakah|bagaimana)(?: \S+){3,}"
    r"|what (?:is|are) (?:an? )?\S+(?: \S+)?|what is the difference between .+"
    r"|how (?:do \w+|can \w+|to) \w+ .+"
)
# Two of a family are one concern.
_FAMILIES = [
    {Intent.SCHEDULE, Intent.MY_BOOKINGS, Intent.BOOK, Intent.CANCEL_BOOKING},
    {Intent.QUIZ_REVIEW, Intent.REVISE},
    {Intent.BOT, Intent.HUMAN},
]
# These need the rest of the message.
_WHOLE = {
    *(Intent.DISTRESS, Intent.DISCOURAGED, Intent.SIMPLIFY, Intent.FEEDBACK, Intent.APPLY),
    *(Intent.CALCULATE, Intent.DRAFT, Intent.ASK_MENTOR, Intent.SCREENSHOT),
}


def split_questions(message: str) -> list[str]:
    """Two parts as they were typed, each of which can be answered alone, or else `[message]`."""
    if len(message) > LONGEST_SPLIT or _PASTED.search(message):
        return [message]
    seams = sorted(_SEAM.finditer(message), key=lambda seam: message[seam.start() - 1] != "?")
    for seam in seams[:MOST_SEAMS]:
        first, second = message[: seam.start()].strip(), message[seam.end() :].strip()
        if _are_separate(first, second, is_announced=bool(seam["another"])):
            return [message] if recognise(message) is Intent.DISTRESS else [first, second]
    return [message]


def _are_separate(first: str, second: str, is_announced: bool) -> bool:
    # A final question mark may belong to the whole: "Apa itu riset dan pengembangan?"
    one, other = gist(first), gist(second if first.endswith("?") else second.rstrip("?"))
    if not (_requests(one) and _requests(other) and content_words(one)):
        return False
    kinds = recognise(first), recognise(second)
    if not _WHOLE.isdisjoint(kinds) or any(set(kinds) <= family for family in _FAMILIES):
        return False
    if kinds[1] is not Intent.QUESTION:
        return kinds[0] is not kinds[1] and (is_announced or not _opens_midway(other))
    return _stands_alone(other, is_announced) and not _shares_subject(one, other)


def _requests(text: str) -> bool:
    return len(text.split()) > 1 and (asks(text) or bool(_COMMAND.match(text)))


def _stands_alone(text: str, is_announced: bool) -> bool:
    words = split_words(text)
    if any(map(points, words)) or not listed("pointing").isdisjoint(words):
        return False
    return is_announced or bool(_NAMES_ITS_SUBJECT.fullmatch(text.rstrip("?")))


def _opens_midway(text: str) -> bool:
    """As "bisa diubah?" and "kalau gagal?" do."""
    return text.split()[0] in listed("opening") | {"kalau", "atau", "if", "or"}


def _shares_subject(one: str, other: str) -> bool:
    """A question's subject tends to come last, in both languages."""
    subject = content_words(other)[-1:]
    return set(map(stem, subject)) <= set(map(stem, content_words(one)))
