"""A message with pictures: understood from what was read in them, or else offered to a mentor."""

from contextlib import closing
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.context import TurnContext
from assistant.core.events import Done, Events
from assistant.core.intents import Intent
from assistant.core.message import Message
from assistant.handlers.question import offer_mentor
from assistant.models import Action
from assistant.replies.citations import with_code_closed
from assistant.replies.markdown import paragraphs
from assistant.understand.followups import standardise
from budgets.api import PictureObstacle
from courses.search.results import SearchRequest
from memory.api import Reply, Source

LONGEST_QUERY = 300  # characters

OBSTACLES = {
    PictureObstacle.NO_MODEL: gettext_lazy("No AI reads pictures on this site."),
    PictureObstacle.DECLINED: gettext_lazy(
        "You chose answers without outside AI, so no AI reads your pictures."
    ),
    PictureObstacle.CANNOT_SEE: gettext_lazy("The AI on this site can’t see pictures."),
    PictureObstacle.CAP: gettext_lazy("The AI budget has no room for reading pictures just now."),
    PictureObstacle.UNAVAILABLE: gettext_lazy("The AI can’t read your pictures just now."),
}
# Words of these kinds only point at the picture.
_POINTING = (Intent.SCREENSHOT, Intent.OPENER)


def with_reading(message: Message, reading: str) -> Message:
    """The message as one question, searched for with the first line of what was read, if any."""
    intent = Intent.QUESTION if message.intent in _POINTING else message.intent
    if not reading:
        return message if message.is_clear else replace(message, intent=intent)
    query = standardise(f"{reading.splitlines()[0][:LONGEST_QUERY]} {message.text}")
    return replace(
        message,
        intent=intent,
        is_clear=False,
        question=SearchRequest(query, open_lesson=message.question.open_lesson),
        parts=(),
    )


def answer_unread(context: TurnContext, message: Message, answering: Events) -> Events:
    """Answer any words that stand alone, say why the pictures weren't read, and offer a mentor."""
    with closing(answering):
        if message.intent in _POINTING:
            yield Done(Reply(_unread_notice(context), Source.RULE), context.call_context)
            return
        for event in answering:
            if isinstance(event, Done):
                text = paragraphs(with_code_closed(event.reply.text), _unread_notice(context))
                event = replace(event, reply=replace(event.reply, text=text))
            yield event


def _unread_notice(context: TurnContext) -> str:
    assert context.picture_obstacle is not None
    with context.asker.localised():
        advice = _("Type what the picture shows, such as the figures or the exact error text.")
        notice = f"{OBSTACLES[context.picture_obstacle]} {advice}"
        is_offered = context.turn.proposals.filter(action=Action.ASK_MENTOR).exists()
        return paragraphs(notice, "" if is_offered else offer_mentor(context))
