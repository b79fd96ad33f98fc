"""Propose an action to the student, and carry it out when they confirm."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from uuid import UUID

import yaml
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.inbox.asking import send_question
from assistant.language import reply_language
from assistant.locking import hold_finished
from assistant.models import Action, Proposal, ProposalState
from assistant.steps import note_proposals
from courses.api import BookingRefused, NotAvailable, book, cancel_booking, normalise, split_words
from courses.models import Slot
from memory.api import Reply, Source
from memory.models import Turn


def propose(turn: Turn, action: Action, slot: Slot | None = None, text: str = "") -> Proposal:
    """Proposing the same again in a turn changes nothing."""
    defaults = {"text": text, "starts_at": slot.starts_at if slot else None}
    return turn.proposals.get_or_create(action=action, slot=slot, defaults=defaults)[0]


def confirm(turn: Turn, proposal_id: UUID) -> None:
    """Act if the proposal is still open. The act and its record are one transaction."""
    with _held(turn, proposal_id) as proposal:
        if not proposal.is_pending:
            return
        try:
            _act(proposal)
        except BookingRefused as refused:
            proposal.state, proposal.refusal = ProposalState.FAILED, refused.reason
        else:
            proposal.state = ProposalState.DONE
        proposal.save(update_fields=["state", "refusal"])
        if (proposal.action, proposal.state) == (Action.BOOK, ProposalState.DONE):
            turn.proposals.pending().filter(action=Action.BOOK).update(state=ProposalState.CLOSED)


def decline(turn: Turn, proposal_id: UUID) -> None:
    with _held(turn, proposal_id) as proposal:
        turn.proposals.pending().filter(pk=proposal.pk).update(state=ProposalState.DECLINED)


def drop_proposals(turn: Turn) -> None:
    """A new reply makes its own. What was done stays on record."""
    turn.proposals.exclude(state=ProposalState.DONE).delete()


def reminder(turn: Turn) -> Reply | None:
    """A typed "ya" could mean any of the alternatives, or just "I see", so it never acts."""
    if not _is_assent(turn.message):
        return None
    earlier = turn.conversation.turns.filter(number__lt=turn.number).exclude(source=Source.RULE)
    if not Proposal.objects.pending().filter(turn__in=earlier.values("pk")[:1]).exists():
        return None
    with translation.override(reply_language(turn)):
        text = _("I haven't done anything yet. To confirm, tap the button under my earlier reply.")
    return Reply(text, Source.RULE)


@contextmanager
def _held(turn: Turn, proposal_id: UUID) -> Iterator[Proposal]:
    with transaction.atomic():
        hold_finished(turn)
        if (proposal := turn.proposals.filter(pk=proposal_id).first()) is None:
            raise NotAvailable(_("This offer is no longer there. Please ask again."))
        yield proposal
        note_proposals(turn)


def _act(proposal: Proposal) -> None:
    student = proposal.turn.conversation.student
    if proposal.slot_id is None:
        send_question(proposal.turn, proposal.text)
    elif proposal.action == Action.BOOK:
        book(student, proposal.slot_id, start=proposal.starts_at)
    else:
        cancel_booking(student, proposal.slot_id)


def _is_assent(message: str) -> bool:
    assent, beside = _assent_words()
    # "Ya" is also a filler, which respelling drops.
    respelt = set(split_words(normalise(message)))
    return respelt <= assent | beside and not assent.isdisjoint(respelt | {*split_words(message)})


@cache
def _assent_words() -> tuple[frozenset[str], frozenset[str]]:
    lists = yaml.safe_load((files("assistant") / "data" / "assent.yml").read_bytes())
    return frozenset(lists["assent"]), frozenset(lists["beside"])
