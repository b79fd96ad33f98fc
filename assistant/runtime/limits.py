"""The size and rate of a student's messages."""

import time
import unicodedata
from http import HTTPStatus

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from courses.api import clean
from courses.models import User

MAX_MESSAGE_CHARACTERS = 4000


def checked_message(raw: str) -> str:
    message = clean(raw).strip()
    if all(each.isspace() or unicodedata.category(each) == "Cf" for each in message):
        raise Refused(HTTPStatus.BAD_REQUEST, "empty", _("The message is empty. Type a question."))
    if len(message) > MAX_MESSAGE_CHARACTERS:
        detail = _("The message is too long: %(length)d characters, and the limit is %(limit)d.")
        sizes = {"length": len(message), "limit": MAX_MESSAGE_CHARACTERS}
        raise Refused(HTTPStatus.BAD_REQUEST, "too_long", detail % sizes)
    return message


def count_against_rate(user: User, what: str) -> None:
    """Count one action in a minute that starts with the user's first, across all processes."""
    if user.is_preview:
        return
    now = int(time.time())
    key = f"rate:{what}:{user.pk}"
    cache.add(key, now, 60)
    opened = cache.get(key, now)
    cache.add(f"{key}:{opened}", 0, 120)
    try:
        count = cache.incr(f"{key}:{opened}")
    except ValueError:  # Redis was flushed or went down this very moment
        return
    if count > settings.PANDU_MESSAGES_PER_MINUTE:
        wait = max(opened + 60 - now, 1)
        detail = _("That is too many messages in one minute. Try again in %(seconds)d seconds.")
        raise Refused(
            HTTPStatus.TOO_MANY_REQUESTS, "too_frequent", detail % {"seconds": wait}, wait
        )
