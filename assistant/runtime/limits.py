"""The size and rate of a student's messages."""

import unicodedata
from http import HTTPStatus

from django.conf import settings
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from common.rate_limit import MINUTE, Limit
from courses.models import User
from text.clean import clean

MAX_MESSAGE_CHARACTERS = 4000


def validate_message(raw: str) -> str:
    message = clean(raw).strip()
    if all(char.isspace() or unicodedata.category(char) == "Cf" for char in message):
        raise Refused(HTTPStatus.BAD_REQUEST, "empty", _("The message is empty. Type a question."))
    if len(message) > MAX_MESSAGE_CHARACTERS:
        detail = _("The message is too long: %(length)d characters, and the limit is %(limit)d.")
        sizes = {"length": len(message), "limit": MAX_MESSAGE_CHARACTERS}
        raise Refused(HTTPStatus.BAD_REQUEST, "too_long", detail % sizes)
    return message


def count_against_rate(user: User, what: str) -> None:
    """Count one action in a minute that starts with the user's first, across all processes."""
    limit = Limit(what, settings.PANDU_MESSAGES_PER_MINUTE, MINUTE)
    if not (user.is_preview or limit.take(str(user.pk))):
        wait = limit.seconds_left(str(user.pk))
        detail = _("That is too many messages in one minute. Try again in %(seconds)d seconds.")
        detail %= {"seconds": wait}
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_frequent", detail, wait)
