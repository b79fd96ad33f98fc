"""Split "yg sabtu ganti ke minggu" (move Saturday's to Sunday) into the old and the new time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from assistant.understand.periods import period_in
from assistant.understand.time_phrases import Stance, as_line, time_phrases
from assistant.understand.time_words import TIME_WORD

_VERB = (
    r"(?:di|me[mn]?g?)?(?:p?indah|ganti|geser|t?ukar|tuker|ubah|m?undur|maju)(?:kan|in)?"
    r"|move|change|switch|swap|shift|push|postpone"
)
_RESCHEDULE = r"(?:di|me)?re ?s[ck]h?edul\w*|(?:di)?jadwal(?:kan|in)? ulang"
_BOOKING = r"(?:booking|jadwal|sesi|slot|mentoring|konsul|session|appointment|reservation)\w*"
_FILLER = "ke|k|jadi|dari|yang|saja|saya|aku|to|from|it|my|the|our|this|bisa|boleh|mau|ingin|tolong"
_OWN = f"{_FILLER}|{TIME_WORD}|{_BOOKING}"
# With an object of its own it is what the session is to be about: "bahas ubah jadwal posting".
_NO_OBJECT = rf"(?! (?!(?:{_OWN}|tidak|sama|dengan|with|please)\b)[a-z])"
_REQUEST = re.compile(
    rf"\b(?:{_RESCHEDULE}|instead"
    rf"|(?:{_VERB})(?: (?:{_FILLER})){{0,4}} "
    rf"(?:{TIME_WORD}|jadwal\b{_NO_OBJECT}|(?!jadwal\b){_BOOKING})"
    rf"|{_BOOKING}(?: (?:{_OWN})){{0,6}} (?:{_VERB})\b{_NO_OBJECT})\b"
)
_FROM = "dari|daripada|from|instead of"
_TO = (
    "(?:ke|k|(?<!tidak )jadi|menjadi|dengan|to|until|with)"
    rf"(?=(?: (?:yang|the|this|a|{_BOOKING})){{0,3}} (?:(?:{TIME_WORD})\b|\d))"
)
_BOUNDARY = re.compile(
    rf" [,.;!?](?! (?:dan|atau|and|or)\b)"
    rf"| (?=(?:{_TO}|{_FROM}|{_VERB}|{_RESCHEDULE}|karena|soalnya|because)\b)"
)
# "Can't come to Thursday's session" has no new time in it.
_ATTENDING = re.compile(r"\b(datang|hadir|come|make it|able|unable) (?:ke|to)\b")


@dataclass(frozen=True)
class Move:
    old: str
    new: str


def asks_to_move(text: str) -> bool:
    return bool(_REQUEST.search(as_line(text)))


def cannot_attend(text: str, today: date, booked: Sequence[datetime]) -> list[str]:
    """The times at which the student says that they can't come, though they have a booking."""
    unable = (phrase.text for phrase in time_phrases(text) if phrase.stance is Stance.UNABLE)
    periods = {phrase: period_in(phrase, today) for phrase in unable}
    return [time for time, period in periods.items() if period and any(map(period.holds, booked))]


def move_in(text: str, today: date, booked: Sequence[datetime]) -> Move:
    """Split a request into the old and the new time. `booked` has the bookings' local starts.

    A time with no "dari" (from) or "ke" (to) is the old one if it is booked or a new one follows.
    """
    parts = [part.strip() for part in _BOUNDARY.split(_ATTENDING.sub(r"\1", as_line(text)))]
    goals = [n for n, part in enumerate(parts) if _opens(_TO, part)]
    old: list[str] = []
    new: list[str] = []
    for n, part in enumerate(parts):
        period = period_in(part, today)
        is_unsaid = not period_in(" , ".join(old), today, is_missed=True)
        # After the new day, bare hours narrow it: "ke kamis, kalau bisa sore".
        names_one = period.days or (period.hours and not goals)
        is_booked = is_unsaid and names_one and any(map(period.holds, booked))
        if _opens(_FROM, part):
            old.append(re.sub(rf"^(?:{_FROM})", "", part))
        elif n in goals or period.excluded:
            old += cannot_attend(part, today, booked)
            new.append(part)
        else:
            (old if is_booked or (goals and n < goals[0]) else new).append(part)
    return Move(" , ".join(old), " , ".join(new))


def _opens(words: str, part: str) -> bool:
    return bool(re.match(rf"(?:{words})\b", part))
