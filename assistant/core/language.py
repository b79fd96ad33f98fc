from courses.api import language_of
from memory.api import earlier_turns
from memory.models import Turn

MESSAGES_LOOKED_BACK = 12


def reply_language(turn: Turn) -> str:
    """The student's. "B" and "ok" show none, so they keep the conversation's, or the course's."""
    if (language := language_of(turn.message, default="")) or turn.number == 1:
        return language or turn.conversation.course.language
    earlier = earlier_turns(turn).values_list("message", flat=True)[:MESSAGES_LOOKED_BACK]
    shown = (language_of(each, default="") for each in earlier)
    return next(filter(None, shown), turn.conversation.course.language)
