"""Messages and replies as their student saw them, for a member of staff."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from assistant.runtime.records import turn_records
from assistant.staff.inspection.access import OpenedConversation
from memory.api import Source
from memory.models import Turn

_SOURCES: dict[str, object] = {
    Source.MODEL: _("Written by AI from the course"),
    Source.REUSED: _("An earlier AI answer to the same question"),
    Source.VERIFIED: _("Verified by the course team"),
    Source.TEMPLATE: _("A prepared answer"),
    Source.EXTRACT: _("Quoted from the course"),
    Source.NOT_FOUND: _("Not found in the course"),
    Source.RULE: _("A fixed reply"),
}


@dataclass(frozen=True)
class Exchange:
    # A copy, with the student's name hidden if need be.
    turn: Turn
    html: SafeString
    source: object
    offers: list[str]


def exchanges(opened: OpenedConversation, turns: Sequence[Turn]) -> list[Exchange]:
    copies = [copy(turn) for turn in turns]
    for turn in copies:
        turn.message, turn.answer = opened.redact(turn.message), opened.redact(turn.answer)
    records = turn_records(opened.conversation, copies, inspect=False)
    return [
        Exchange(
            turn,
            mark_safe(record["answer_html"]),
            _source(turn),
            [opened.redact(proposal["summary"]) for proposal in record["proposals"]],
        )
        for turn, record in zip(copies, records, strict=True)
    ]


def _source(turn: Turn) -> object:
    if not turn.is_sure:
        return _("Related, but maybe not the answer")
    if turn.source == Source.EXTRACT and not turn.citations:
        return _("From the course’s records")
    return _SOURCES.get(turn.source, "")
