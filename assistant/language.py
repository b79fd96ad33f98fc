from courses.api import language_of
from memory.models import Turn


def reply_language(turn: Turn) -> str:
    """The language that the student wrote in, or the course's if the message doesn't show one."""
    return language_of(turn.message, default=turn.conversation.course.language)
