"""Have a model write down what a message's pictures show.

They are sent once, in a call of their own. What it read is then treated as the student's own words:
rules see it, the course is searched with it, and any model can answer from it. It is not stored.
"""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from uuid import uuid4

from assistant.core.context import TurnContext
from assistant.core.events import Event, Waiting
from assistant.llm.instructions import course_language, prompt_text
from budgets.api import (
    AnswerTruncated,
    CallContext,
    Message,
    ModelUnavailable,
    Picture,
    PictureObstacle,
    PictureRefused,
    Request,
    StartOver,
    learn_sight,
    picture_obstacle,
    stream,
)
from courses.models import Course, User
from memory.api import json_quote
from text.clean import clean

READING_TOKENS = 600
NO_PICTURE = "NO_PICTURE"

# A phone's screen as it is stored. No picture is billed for much more.
_USUAL = Picture(b"", 972, 2160)


def read_pictures(context: TurnContext) -> Generator[Event, None, TurnContext]:
    """Return the context with the pictures' `reading`, or with the obstacle to one."""
    if not (context.use_model and context.rules.ruling.allows_model):
        return replace(context, picture_obstacle=PictureObstacle.UNAVAILABLE)
    turn = context.turn
    pictures = [Picture(bytes(row.jpeg), row.width, row.height) for row in turn.pictures.all()]
    # The other half of the turn's time is for the answer.
    seconds, language = context.seconds_left() / 2, course_language(context.asker)
    request = _request(context.call_context, pictures, turn.message, language, seconds)
    try:
        reading = clean((yield from _complete(request))).strip()
    except ModelUnavailable as error:
        if isinstance(error, PictureRefused):
            learn_sight(error.route_id)
        reading = ""
    if reading and NO_PICTURE not in reading:
        return replace(context, reading=reading)
    obstacle = picture_obstacle(request) or PictureObstacle.UNAVAILABLE
    return replace(context, picture_obstacle=obstacle)


def foreseen_obstacle(student: User, course: Course, count: int = 1) -> PictureObstacle | None:
    """What would keep a model from reading this many pictures, if they were sent now."""
    context = CallContext.of(student, course.pk, uuid4(), uuid4())
    return picture_obstacle(_request(context, [_USUAL] * count))


def picture_note(context: TurnContext) -> str:
    """What the answering model is told of the message's pictures."""
    if context.reading:
        return f"The student's pictures, as read for you: {json_quote(context.reading)}"
    if context.picture_obstacle:
        return (
            "The student's pictures could not be read, and they will be told. Don't guess at them."
        )
    return ""


def _request(
    context: CallContext,
    pictures: Sequence[Picture],
    message: str = "",
    language: str = "",
    seconds: float = 0,
) -> Request:
    messages = [
        Message("system", prompt_text("read_pictures").format(language=language)),
        Message("user", f"Student's message: {json_quote(message)}", pictures=tuple(pictures)),
    ]
    return Request(context, messages, READING_TOKENS, seconds)


def _complete(request: Request) -> Generator[Event, None, str]:
    """Return a reply's text, even if it is cut short. Meanwhile the turn can be stopped."""
    text = ""
    with suppress(AnswerTruncated), closing(stream(request)) as parts:
        for part in parts:
            if isinstance(part, StartOver):
                text = ""
            elif part == "":
                yield Waiting()
            elif isinstance(part, str):
                text += part
    return text
