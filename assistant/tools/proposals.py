"""Propose an action to the student. Nothing happens until they confirm it."""

from datetime import tzinfo
from functools import cache
from importlib.resources import files

import yaml
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.student import reply_language
from assistant.models import Action, Proposal, ProposalState
from common.times import when
from courses.models import Slot
from memory.api import Reply, Source
from memory.models import Conversation, Turn
from text.spelling import normalise
from text.terms import split_words

_CAUTIONS = {
    Action.BOOK: gettext_lazy("Nothing is booked until you tap a button below."),
    Action.CANCEL: gettext_lazy("Nothing is cancelled until you tap a button below."),
    Action.MOVE: gettext_lazy("Nothing is moved until you tap a button below."),
    Action.ASK_MENTOR: gettext_lazy("Nothing is sent until you tap a button below."),
    Action.FORGET: gettext_lazy("Nothing is forgotten until you tap a button below."),
}


def propose(
    turn: Turn,
    action: Action,
    slot: Slot | None = None,
    text: str = "",
    *,
    origin: Slot | None = None,
    statement_id: int | None = None,
) -> Proposal:
    """Store a proposal. The same again changes nothing, unless an earlier attempt's was done."""
    if action is Action.ASK_MENTOR:
        text = text or default_question(turn)
    same = {"action": action, "slot": slot, "origin": origin, "statement_id": statement_id}
    if turn.attempt > 1 and action is not Action.ASK_MENTOR:
        turn.proposals.filter(state=ProposalState.DONE, **same).delete()
    defaults = {"text": text, "starts_at": slot.starts_at if slot else None}
    return turn.proposals.get_or_create(defaults=defaults, **same)[0]


def default_question(turn: Turn) -> str:
    """What a mentor is asked, unless the student words it. A picture may come with no words."""
    with translation.override(reply_language(turn)):
        return turn.message or _("Could you help me with what this picture shows?")


def drop_proposals(turn: Turn) -> None:
    """Delete a turn's proposals before a new reply, except those that were carried out."""
    turn.proposals.exclude(state=ProposalState.DONE).delete()


def pending_notices(turn: Turn) -> list[str]:
    """The sentences that say that a turn's open proposals are not done yet."""
    actions = set(turn.proposals.pending().values_list("action", flat=True))
    with translation.override(reply_language(turn)):
        due = [str(text) for action, text in _CAUTIONS.items() if action in actions]
        if Action.BOOK in actions and _holds_a_seat(turn.conversation):
            due.append(_("This would be an extra seat: what you have already booked stays."))
    return due


def _holds_a_seat(conversation: Conversation) -> bool:
    held = conversation.student.bookings.held().filter(slot__cohort__course=conversation.course_id)
    return held.filter(slot__is_cancelled=False, slot__starts_at__gt=timezone.now()).exists()


def proposal_summary(proposal: Proposal, zone: tzinfo) -> str:
    """Describe a proposal in one line. It may go into a prompt, so it never quotes a statement."""
    if proposal.action == Action.FORGET:
        if proposal.statement_id is None:
            return _("Forget everything about me, in all my courses")
        return _("Forget one thing that I said")
    slot = proposal.slot
    if slot is None or proposal.starts_at is None:
        return _("Ask a mentor: %(question)s") % {"question": proposal.text}
    title = slot.title
    if slot.mentor and slot.mentor.name:
        title = _("%(title)s with %(mentor)s") % {"title": title, "mentor": slot.mentor.name}
    values = {"title": title, "when": when(proposal.starts_at, zone)}
    if proposal.origin:
        values["before"] = when(proposal.origin.starts_at, zone)
        return _("Move my booking of %(before)s to %(title)s: %(when)s") % values
    if proposal.action == Action.BOOK:
        return _("Book %(title)s: %(when)s") % values
    return _("Cancel %(title)s: %(when)s") % values


def confirm_reminder(turn: Turn) -> Reply | None:
    """Answer a typed "ya" (yes) by pointing to the button. It is ambiguous, so it never acts."""
    if not _is_assent(turn.message):
        return None
    earlier = turn.conversation.turns.filter(number__lt=turn.number).exclude(source=Source.RULE)
    if not Proposal.objects.pending().filter(turn__in=earlier.values("pk")[:1]).exists():
        return None
    with translation.override(reply_language(turn)):
        text = _("I haven't done anything yet. To confirm, tap the button under my earlier reply.")
    return Reply(text, Source.RULE)


def _is_assent(message: str) -> bool:
    assent, beside = _assent_words()
    # "Ya" is also a filler, which respelling drops.
    respelt = set(split_words(normalise(message)))
    return respelt <= assent | beside and not assent.isdisjoint(respelt | {*split_words(message)})


@cache
def _assent_words() -> tuple[frozenset[str], frozenset[str]]:
    lists = yaml.safe_load((files("assistant") / "data" / "assent.yml").read_bytes())
    return frozenset(lists["assent"]), frozenset(lists["beside"])
