"""Answer with what staff have already written, when it clearly fits."""

from collections.abc import Generator

from django.utils.translation import gettext as _

from assistant.core.events import Event, Noted
from assistant.core.intents import Intent
from assistant.replies.markdown import link, paragraphs
from assistant.work import Work
from courses.api import FAQ_KEY, SAME_WORDS, verified_answer
from courses.models import VerifiedAnswer
from memory.api import Reply, Source

# "Booking mentoring" asks for a booking, and not for the answer to "How do I book mentoring?".
_REQUESTS = {
    Intent.BOOK,
    Intent.CANCEL_BOOKING,
    Intent.MOVE_BOOKING,
    Intent.ASK_MENTOR,
    Intent.FORGET,
}


def find_verified(work: Work) -> Generator[Event, None, Reply | None]:
    turn, asker = work.turn, work.asker
    # "Answer again" asks for something else.
    if turn.attempt > 1:
        return None
    least_score = SAME_WORDS if work.intent in _REQUESTS else 0
    entry = verified_answer(asker.student, asker.course, turn.message, least_score)
    if entry is None:
        return None
    evidence = [{"lesson": entry.lesson.key if entry.lesson else FAQ_KEY, "text": entry.answer}]
    reading = work.reading
    yield Noted({"question": reading.text, "topic": reading.asked.topic, "evidence": evidence})
    with asker.addressed():
        text = paragraphs(entry.answer, _lesson_of(entry))
    return Reply(text, Source.VERIFIED, origin=f"verified:{entry.pk}")


def _lesson_of(entry: VerifiedAnswer) -> str:
    if not (entry.lesson and entry.lesson.published):
        return ""
    lesson = link(entry.lesson.published.title, entry.lesson.get_absolute_url())
    return _("More in the lesson: %(lesson)s") % {"lesson": lesson}
