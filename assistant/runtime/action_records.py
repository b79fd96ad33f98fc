"""The parts of a turn record that outlive its reply: proposals, and a question for a mentor."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import tzinfo
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.models import Action, MentorQuestion, MentorReply, Proposal, ProposalState
from assistant.replies.html import render_staff_text
from assistant.tools.proposals import proposal_summary
from common.precompiled import precompiled
from courses.mentoring.bookings import RefusalReason
from memory.models import Conversation, Statement, Turn

EXPIRED = "expired"

_DONE: dict[str, Any] = {
    Action.BOOK: gettext_lazy("Your seat is booked."),
    Action.CANCEL: gettext_lazy("Your booking is cancelled."),
    Action.MOVE: gettext_lazy("Your booking is moved."),
    Action.ASK_MENTOR: gettext_lazy("Your question is sent."),
    Action.FORGET: gettext_lazy("Pandu has forgotten it."),
}
_NOT_DONE: dict[str, Any] = {
    ProposalState.DECLINED: gettext_lazy("You declined this."),
    ProposalState.CLOSED: gettext_lazy("You chose another session."),
    EXPIRED: gettext_lazy("This offer has expired. Please ask again."),
}


def proposal_records(
    conversation: Conversation, turns: Sequence[Turn]
) -> dict[UUID, list[dict[str, Any]]]:
    """The proposals of each finished turn, by turn id."""
    if not (finished := [turn.pk for turn in turns if not turn.is_running]):
        return {}
    rows = _proposals_of(tuple(finished))
    if not rows:
        return {}
    zone = conversation.student.zone_in(conversation.course)
    seats = set(conversation.student.bookings.held().values_list("slot", flat=True))
    found = defaultdict(list)
    for row in rows:
        found[row.turn_id].append(_proposal(row, conversation, zone, row.slot_id in seats))
    return found


def question_records(turns: Sequence[Turn]) -> dict[UUID, dict[str, Any]]:
    ever_finished = [turn.pk for turn in turns if not turn.is_running or turn.attempt > 1]
    if not ever_finished:
        return {}
    return {row.turn_id: _question(row) for row in _questions_of(tuple(ever_finished))}


def _proposal(
    proposal: Proposal, conversation: Conversation, zone: tzinfo, has_seat: bool
) -> dict[str, Any]:
    is_expired = proposal.state == ProposalState.OPEN and not proposal.is_pending
    state = EXPIRED if is_expired else proposal.state
    return {
        "id": str(proposal.pk),
        "action": proposal.action,
        "summary": _statement_summary(proposal, conversation) or proposal_summary(proposal, zone),
        "state": state,
        "outcome": str(_outcome(proposal, state, has_seat)),
        "url": proposal.slot.get_absolute_url() if proposal.slot else None,
    }


def _statement_summary(proposal: Proposal, conversation: Conversation) -> str:
    """A summary that quotes the statement to forget, for as long as that is stored."""
    if proposal.statement_id is None:
        return ""
    stored = Statement.objects.known_in(conversation).filter(pk=proposal.statement_id)
    text = stored.values_list("text", flat=True).first()
    return _("Forget “%(text)s”?") % {"text": text} if text else ""


def _outcome(proposal: Proposal, state: str, has_seat: bool) -> Any:
    if state == ProposalState.FAILED:
        return RefusalReason(proposal.refusal).label
    if state == ProposalState.DONE:
        return _change_since(proposal, has_seat) or _DONE[proposal.action]
    return _NOT_DONE.get(state, "")


def _change_since(proposal: Proposal, has_seat: bool) -> Any:
    """What has become of the seat, if it is no longer as the proposal left it."""
    if (slot := proposal.slot) is None:
        return ""
    if proposal.action == Action.CANCEL:
        is_back = has_seat and not slot.is_cancelled
        return _("You have since booked this session again.") if is_back else ""
    if not has_seat:
        return _("This booking has since been cancelled or moved.")
    if slot.is_cancelled:
        return RefusalReason.CANCELLED.label
    if slot.starts_at != proposal.starts_at:
        return _("You have a seat, but the session’s time has since changed.")
    return ""


def _question(question: MentorQuestion) -> dict[str, Any]:
    return {
        "question": question.text,
        "briefing": question.briefing,
        "created_at": question.created_at.isoformat(),
        "is_unread": question.is_unread,
        "replies": [_reply(reply) for reply in question.replies.all()],
    }


def _reply(reply: MentorReply) -> dict[str, Any]:
    return {
        "author": (reply.author and reply.author.name) or _("Mentor"),
        "text": reply.text,
        "html": render_staff_text(reply.text),
        "created_at": reply.created_at.isoformat(),
    }


@precompiled
def _proposals_of(turn_ids: tuple[UUID, ...]) -> QuerySet[Proposal]:
    return Proposal.objects.filter(turn__in=turn_ids).prefetch_related("slot__mentor", "origin")


@precompiled
def _questions_of(turn_ids: tuple[UUID, ...]) -> QuerySet[MentorQuestion]:
    return MentorQuestion.objects.filter(turn__in=turn_ids).prefetch_related("replies__author")
