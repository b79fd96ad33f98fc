"""Row locks, so that one request at a time acts on a finished turn."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from assistant.core.refusals import Refused
from courses.access import NotAvailable
from memory.models import Conversation, Turn


def lock_conversation(turn: Turn) -> None:
    """Lock the conversation until the commit. Deleting and answering again take this lock too."""
    if not Conversation.objects.select_for_update().filter(pk=turn.conversation_id).values("pk"):
        raise NotAvailable(_("This conversation is not yours, or it was deleted."))


def lock_finished_turn(turn: Turn) -> None:
    lock_conversation(turn)
    turn.refresh_from_db(fields=["status", "answer"])
    if turn.is_running:
        detail = _("The last message is still being answered. Wait for it, or stop it.")
        raise Refused(HTTPStatus.CONFLICT, "busy", detail)
