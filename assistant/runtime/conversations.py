"""What a student can do in a conversation. The API and `ask` both come through here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import IO
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from assistant.answers.reuse import stop_reusing
from assistant.answers.templates import rate_template
from assistant.core.refusals import Refused
from assistant.runtime import runner, wakeups
from assistant.runtime.limits import (
    count_against_rate,
    count_picture_message,
    validate_message,
    validate_pictures,
)
from assistant.tools.proposals import drop_proposals
from budgets.api import record_rating
from common.admission import RETRY_SECONDS
from courses.access import NotAvailable
from courses.models import Course, Lesson, User
from memory import api as memory
from memory.models import Conversation, Rating, Turn


def conversation_for(user: User, conversation_id: UUID) -> Conversation:
    rows = Conversation.objects.readable_by(user).select_related("course", "student")
    if conversation := rows.filter(pk=conversation_id).first():
        conversation.student.launched_cohort_id = user.launched_cohort_id
        return conversation
    raise not_found_error()


def start_conversation(user: User, course: Course, conversation_id: UUID) -> Conversation:
    """Create a conversation. Safe to repeat with the same id."""
    if not Conversation.objects.filter(pk=conversation_id).exists():
        count_against_rate(user, "conversations")
    conversation, _created = Conversation.objects.get_or_create(
        pk=conversation_id, defaults={"student": user, "course": course}
    )
    if (conversation.student_id, conversation.course_id) != (user.pk, course.pk):
        raise _id_taken()
    return conversation


def send(
    conversation: Conversation,
    turn_id: UUID,
    message: str,
    open_lesson: Lesson | None = None,
    files: Sequence[IO[bytes]] = (),
) -> Turn:
    """Store a message and start its answer. Sending the same id again finds the same turn."""
    message = validate_message(message, may_be_empty=bool(files))
    pictures = validate_pictures(conversation.student, files)
    admit = partial(_admit, conversation, bool(pictures))
    store = partial(
        memory.store_message, conversation, turn_id, message, open_lesson, admit, pictures
    )
    with _as_api_errors():
        try:
            turn, is_new = store()
        except memory.ConversationBusy:
            for abandoned in memory.abandoned_turns().filter(conversation=conversation):
                runner.finish_abandoned(abandoned)
            turn, is_new = store()
    if is_new:
        runner.start(turn)
    return turn


def retry(turn: Turn) -> None:
    with _as_api_errors(), transaction.atomic():
        if restarted := memory.restart_turn(turn, partial(_admit, turn.conversation)):
            drop_proposals(turn)
    if restarted:
        runner.start(turn)


def rate(turn: Turn, rating: str) -> None:
    turn.rating = rating
    Turn.objects.filter(pk=turn.pk).update(rating=rating)
    rate_template(turn)
    record_rating(turn.pk, rating)
    if rating == Rating.DOWN:
        stop_reusing(turn)


def stop(turn: Turn) -> None:
    memory.stop_turn(turn)
    wakeups.announce(turn.pk, has_ended=True)


def _admit(conversation: Conversation, has_pictures: bool = False) -> None:
    if not conversation.course.has_assistant:
        raise Refused(HTTPStatus.FORBIDDEN, "switched_off", _("This course has no assistant."))
    if runner.is_full():
        detail = _("Many people are asking right now. Please try again in a moment.")
        raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, "overloaded", detail, wait=RETRY_SECONDS)
    count_against_rate(conversation.student, "messages")
    if has_pictures:
        count_picture_message(conversation.student)


@contextmanager
def _as_api_errors() -> Iterator[None]:
    try:
        yield
    except memory.ConversationBusy:
        detail = _("The last message is still being answered. Wait for it, or stop it.")
        raise Refused(HTTPStatus.CONFLICT, "busy", detail) from None
    except memory.NotNewest:
        detail = _("Only the newest message can be answered again.")
        raise Refused(HTTPStatus.CONFLICT, "not_newest", detail) from None
    except memory.IdTaken:
        raise _id_taken() from None
    except memory.ConversationGone:
        raise not_found_error() from None


def not_found_error() -> NotAvailable:
    return NotAvailable(_("This conversation is not yours, or it was deleted."))


def _id_taken() -> Refused:
    detail = _("This id is already in use. Choose a new one.")
    return Refused(HTTPStatus.CONFLICT, "id_taken", detail)
