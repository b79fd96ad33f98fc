"""Carry out a proposal once the student confirms it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from assistant.core.locks import lock_finished_turn
from assistant.models import Action, Proposal, ProposalState
from assistant.runtime.mentor_questions import send_question
from assistant.tools.step_log import note_proposals
from courses.access import NotAvailable
from courses.mentoring.bookings import (
    BookingRefused,
    book,
    cancel_booking,
    lock_person,
    move_booking,
)
from memory.api import delete_fact, erase_memory
from memory.models import Turn

_TAKING_A_SEAT = (Action.BOOK, Action.MOVE)


def confirm(turn: Turn, proposal_id: UUID) -> None:
    """Act if the proposal is still open. The act and its record are one transaction."""
    with _locked_proposal(turn, proposal_id) as proposal:
        if not proposal.is_pending:
            return
        try:
            _carry_out(proposal)
        except BookingRefused as refused:
            proposal.state, proposal.refusal = ProposalState.FAILED, refused.reason
        else:
            proposal.state = ProposalState.DONE
        proposal.save(update_fields=["state", "refusal"])
        if proposal.action in _TAKING_A_SEAT and proposal.state == ProposalState.DONE:
            alternatives = turn.proposals.pending().filter(action__in=_TAKING_A_SEAT)
            alternatives.update(state=ProposalState.CLOSED)


def decline(turn: Turn, proposal_id: UUID) -> None:
    with _locked_proposal(turn, proposal_id) as proposal:
        turn.proposals.pending().filter(pk=proposal.pk).update(state=ProposalState.DECLINED)


@contextmanager
def _locked_proposal(turn: Turn, proposal_id: UUID) -> Iterator[Proposal]:
    with transaction.atomic():
        # The student before the conversation, as every change of their memory locks them.
        lock_person(turn.conversation.student)
        lock_finished_turn(turn)
        if (proposal := turn.proposals.filter(pk=proposal_id).first()) is None:
            raise NotAvailable(_("This offer is no longer there. Please ask again."))
        yield proposal
        note_proposals(turn)


def _carry_out(proposal: Proposal) -> None:
    student = proposal.turn.conversation.student
    if proposal.action == Action.FORGET and proposal.statement_id is not None:
        delete_fact(student, proposal.statement_id)
    elif proposal.action == Action.FORGET:
        erase_memory(student, proposal.turn.conversation)
    elif proposal.slot_id is None:
        send_question(proposal.turn, proposal.text)
    elif proposal.origin_id is not None:
        move_booking(student, proposal.origin_id, proposal.slot_id, proposal.starts_at)
    elif proposal.action == Action.BOOK:
        book(student, proposal.slot_id, start=proposal.starts_at)
    else:
        cancel_booking(student, proposal.slot_id)
