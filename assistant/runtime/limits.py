"""The size and rate of a student's messages."""

import unicodedata
from collections.abc import Sequence
from http import HTTPStatus
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from common.rate_limit import DAY, MINUTE, Limit
from content.pictures import CheckedPicture, read_screenshot
from courses.models import User
from text.clean import clean

MAX_MESSAGE_CHARACTERS = 4000
MAX_PICTURES = 3

_PICTURE_MESSAGES = Limit("picture-messages", 30, DAY)


def validate_message(raw: str, may_be_empty: bool = False) -> str:
    message = clean(raw).strip()
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in message):
        if may_be_empty:
            return ""
        raise Refused(HTTPStatus.BAD_REQUEST, "empty", _("The message is empty. Type a question."))
    if len(message) > MAX_MESSAGE_CHARACTERS:
        detail = _("The message is too long: %(length)d characters, and the limit is %(limit)d.")
        sizes = {"length": len(message), "limit": MAX_MESSAGE_CHARACTERS}
        raise Refused(HTTPStatus.BAD_REQUEST, "too_long", detail % sizes)
    return message


def validate_pictures(user: User, files: Sequence[IO[bytes]]) -> list[CheckedPicture]:
    if len(files) > MAX_PICTURES:
        detail = _("A message can have at most %(count)d pictures.") % {"count": MAX_PICTURES}
        raise Refused(HTTPStatus.BAD_REQUEST, "too_many_pictures", detail)
    if files:
        count_against_rate(user, "pictures")  # decoding is work, even if the message is refused
    pictures = []
    for number, file in enumerate(files, 1):
        try:
            pictures.append(read_screenshot(file))
        except ValidationError as error:
            detail = _("Picture %(number)d: %(cause)s") % {"number": number, "cause": error.message}
            raise Refused(HTTPStatus.BAD_REQUEST, "bad_picture", detail) from None
    return pictures


def count_picture_message(user: User) -> None:
    """Count a message with pictures against the daily limit, which bounds what is stored."""
    if not _PICTURE_MESSAGES.take(str(user.pk)):
        detail = _("You can send %(count)d messages with pictures a day. Type what this one shows.")
        detail %= {"count": _PICTURE_MESSAGES.most}
        wait = _PICTURE_MESSAGES.seconds_left(str(user.pk))
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_many", detail, wait)


def count_against_rate(user: User, what: str) -> None:
    """Count one action in a minute that starts with the user's first, across all processes."""
    limit = Limit(what, settings.PANDU_MESSAGES_PER_MINUTE, MINUTE)
    if not (user.is_preview or limit.take(str(user.pk))):
        wait = limit.seconds_left(str(user.pk))
        detail = _("That is too many messages in one minute. Try again in %(seconds)d seconds.")
        detail %= {"seconds": wait}
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_frequent", detail, wait)
