"""Propose an action to the student. Nothing happens until they confirm it."""

from datetime import tzinfo
from functools import cache
from importlib.resources import files

import yaml
from django.utils import translation
from django.utils.translation import gettext as _

from assistant.core.language import reply_language
from assistant.models import Action, Proposal, ProposalState
from courses.api import normalise, split_words, when
from courses.models import Slot
from memory.api import Reply, Source
from memory.models import Turn


def propose(turn: Turn, action: Action, slot: Slot | None = None, text: str = "") -> Proposal:
    """Proposing the same again in a turn changes nothing."""
    defaults = {"text": text, "starts_at": slot.starts_at if slot else None}
    return turn.proposals.get_or_create(action=action, slot=slot, defaults=defaults)[0]


def drop_proposals(turn: Turn) -> None:
    """A new reply makes its own. What was done stays on record."""
    turn.proposals.exclude(state=ProposalState.DONE).delete()


def proposal_summary(proposal: Proposal, zone: tzinfo) -> str:
    slot = proposal.slot
    if slot is None or proposal.starts_at is None:
        return _("Ask a mentor: %(question)s") % {"question": proposal.text}
    title = slot.title
    if slot.mentor and slot.mentor.name:
        title = _("%(title)s with %(mentor)s") % {"title": title, "mentor": slot.mentor.name}
    is_booking = proposal.action == Action.BOOK
    text = _("Book %(title)s: %(when)s") if is_booking else _("Cancel %(title)s: %(when)s")
    return text % {"title": title, "when": when(proposal.starts_at, zone)}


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


def _is_assent(message: str) -> bool:
    assent, beside = _assent_words()
    # "Ya" is also a filler, which respelling drops.
    respelt = set(split_words(normalise(message)))
    return respelt <= assent | beside and not assent.isdisjoint(respelt | {*split_words(message)})


@cache
def _assent_words() -> tuple[frozenset[str], frozenset[str]]:
    lists = yaml.safe_load((files("assistant") / "data" / "assent.yml").read_bytes())
    return frozenset(lists["assent"]), frozenset(lists["beside"])
