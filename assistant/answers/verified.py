"""Answer with what staff have already written, when it clearly fits."""

from django.utils.translation import gettext as _

from assistant.core.context import TurnContext
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.replies.markdown import link, paragraphs
from courses.faq.search import best_verified
from courses.models import VerifiedAnswer
from courses.search.question_match import SAME_WORDS
from memory.api import Reply, Source

# "Booking mentoring" asks for a booking, and not for the answer to "How do I book mentoring?".
_REQUESTS = {
    Intent.BOOK,
    Intent.CANCEL_BOOKING,
    Intent.MOVE_BOOKING,
    Intent.ASK_MENTOR,
    Intent.FORGET,
}


def find_verified(context: TurnContext, message: Message) -> VerifiedAnswer | None:
    # "Answer again" asks for something else, and the same words mean more beside a picture.
    if context.turn.attempt > 1 or context.turn.picture_count:
        return None
    least_score = SAME_WORDS if message.intent in _REQUESTS else 0
    return best_verified(context.asker.student, context.asker.course, message.text, least_score)


def as_reply(entry: VerifiedAnswer) -> Reply:
    """Turn a verified answer into a reply, in the active language."""
    text = paragraphs(entry.answer, _lesson_of(entry))
    return Reply(text, Source.VERIFIED, origin=f"verified:{entry.pk}")


def _lesson_of(entry: VerifiedAnswer) -> str:
    if not (entry.lesson and entry.lesson.published):
        return ""
    lesson = link(entry.lesson.published.title, entry.lesson.get_absolute_url())
    return _("More in the lesson: %(lesson)s") % {"lesson": lesson}
