"""Match sessions to words such as "sama kak Dina sabtu sore" (with Dina on Saturday afternoon)."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from django.utils import timezone

from assistant.understand.periods import Period, period_in
from assistant.understand.time_phrases import EXCEPTING
from assistant.understand.time_words import is_time_word
from courses.mentoring.agenda import Session
from courses.models import Cohort
from text.spelling import normalise
from text.terms import is_stopword, split_words, stem, terms
from transfer.tables.mentors import HONORIFICS

_CLASS = frozenset(terms("live kelas class webinar"))
_LINK = frozenset(terms("link tautan zoom meet gmeet gabung join"))
_MENTORING = frozenset(terms("mentoring konsultasi"))
_GENERIC = _CLASS | _MENTORING | frozenset(terms("mentor sesi session jadwal booking minggu"))

_TITLES = f"{HONORIFICS}|kakak|kk|ka|mba|bang"
_WITH = "sama|sm|ama|dengan|dgn|dg|bareng|with"
# "Kak" alone addresses the assistant, so it takes a "with" before it to announce a name.
_INTRODUCED = re.compile(
    rf"\b(?:{_WITH}) +(?:(?:{_TITLES})\.? +)+([^\W\d_]+)",
    re.IGNORECASE,
)
_EXCEPTED = re.compile(
    rf"\b(?:{EXCEPTING}) +(?:(?:yang|{_WITH}|{_TITLES})\.? +)*([^\W\d_]+)", re.IGNORECASE
)


def matching_sessions(
    sessions: Sequence[Session], about: str, *, any_time: bool = False, is_missed: bool = False
) -> list[Session]:
    """Filter sessions by the time asked for, and by mentor, kind or title if any fits.

    What the words rule out stays out, also for `any_time`. `is_missed` is as for `period_in`.
    """
    words = set(terms(normalise(about)))

    def has_kind(session: Session) -> bool:
        return bool(words & (_CLASS if session.slot.is_class else _MENTORING))

    def has_title(session: Session) -> bool:
        return bool((words - _GENERIC).intersection(terms(session.slot.title)))

    def has_link(session: Session) -> bool:
        return bool(session.link and words & _LINK)

    period = period_in(about, timezone.localdate(), is_missed=is_missed)
    if any_time:
        period = Period(excluded=period.excluded)
    unwanted = _mentored_by(sessions, _excepted_names(about))
    sessions = [session for session in sessions if session not in unwanted]
    named = _mentored_by(sessions, _possible_names(about)) or sessions
    timely = [s for s in named if period.holds(timezone.localtime(s.slot.starts_at))]
    return reduce(_prefer, [has_title, has_kind, has_link], timely)


def lacks_mentor(sessions: Sequence[Session], about: str, cohort: Cohort) -> bool:
    """Whether the words ask for a person who holds none of these sessions."""
    names = _possible_names(about)
    if not names or _mentored_by(sessions, names):
        return False
    if _name_like(split_words(normalise(" ".join(_introduced_names(about) & names)))):
        return True
    mentors = cohort.slots.exclude(mentor=None).values_list("mentor__name", flat=True)
    return any(names.intersection(split_words(name)) for name in mentors.order_by().distinct())


def _mentored_by(sessions: Sequence[Session], names: set[str]) -> list[Session]:
    return [s for s in sessions if s.slot.mentor and names & set(split_words(s.slot.mentor.name))]


def _possible_names(about: str) -> set[str]:
    """The words that may be names: "mei" in "sama kak Mei" (with Mei), but not in a date."""
    return (_name_like(split_words(about)) | _introduced_names(about)) - _excepted_names(about)


def _excepted_names(about: str) -> set[str]:
    return _name_like(split_words(" ".join(_EXCEPTED.findall(normalise(about)))))


def _introduced_names(about: str) -> set[str]:
    return set(split_words(" ".join(_INTRODUCED.findall(about))))


def _name_like(words: Iterable[str]) -> set[str]:
    return {
        word
        for word in words
        if len(word) > 2
        and stem(word) not in _GENERIC
        and not (is_stopword(word) or is_time_word(word) or re.fullmatch(_TITLES, word))
    }


def _prefer(sessions: list[Session], fits: Callable[[Session], bool]) -> list[Session]:
    return list(filter(fits, sessions)) or sessions
