"""The tutor's tool that offers to forget. Only its cards quote what is to be forgotten."""

import re

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.core.agents import Agent
from assistant.core.results import ToolOutput
from assistant.models import Action
from assistant.replies.markdown import link, paragraphs
from assistant.tools.proposals import pending_notices, propose
from assistant.tools.recall import memory_link
from assistant.tools.registry import Text, ToolContext, tool
from memory.api import previous_turn, statements_about
from memory.models import Statement, Turn
from text.spelling import normalise
from text.terms import split_words

MOST_OFFERED = 4

_EVERYTHING = re.compile(r"\b(?:semua|segala|seluruh|everything|all\b)", re.IGNORECASE)
_POINTING_BACK = re.compile(
    r"(?:lupa\w*|hapus|forget|delete)(?: (?:saja|yang|apa|aku|saya|bilang|what|i|about))*"
    r" (?:itu|tadi|barusan|that|just)(?: (?:saja|aku|saya|bilang|said|told|you|please))*$"
)


@tool(Agent.TUTOR, gettext_lazy("Propose forgetting"), lambda asker: "", cacheable=False)
def forget_memory(call: ToolContext, about: Text = "") -> ToolOutput:
    """Show the student buttons to forget what they told on `about`, in their own words, or
    everything. Nothing is forgotten until they tap one."""
    turn = call.asker.turn
    words = about or turn.message
    if meant := _just_said(turn, words) or statements_about(turn, words):
        for statement in meant[:MOST_OFFERED]:
            propose(turn, Action.FORGET, statement_id=statement.pk)
        offer = _("I can forget what is shown below.")
    else:
        propose(turn, Action.FORGET)
        offer = _("I can forget everything that you have told me. This can’t be undone.")
        privacy = {"privacy": link(_("Privacy"), reverse("privacy"))}
        offer = paragraphs(offer, _("To delete your account, see %(privacy)s.") % privacy)
        if not _EVERYTHING.search(normalise(words)):
            offer = f"{_('I found no one thing in my memory that fits.')} {offer}"
    return ToolOutput(paragraphs(offer, *pending_notices(turn), memory_link(call.asker)))


def _just_said(turn: Turn, words: str) -> list[Statement]:
    """The statements that "lupakan yang barusan" (forget what I just said) points to."""
    points_back = _POINTING_BACK.search(" ".join(split_words(normalise(words))))
    if not (points_back and (previous := previous_turn(turn))):
        return []
    return list(Statement.objects.known_in(turn.conversation).filter(turn=previous))
