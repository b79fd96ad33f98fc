"""What a mentor is told of the conversation: the handoff packet. The student sees it first."""

from dataclasses import replace
from html import unescape
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.html import strip_tags
from django.utils.translation import gettext_lazy as _

from assistant.llm import packets
from assistant.models import Action, MentorReply
from assistant.replies.html import render_reply
from budgets.models import CourseBudget
from memory import api as memory
from memory.api import HistoryQuery, Item, Part
from memory.models import Turn
from text.spelling import normalise

# A mentor reads more of Pandu's last replies than an agent needs.
EXCHANGES = 3
# In tokens: of the reply that is passed on, and of those before it.
LONGEST_OWN_REPLY, LONGEST_REPLY = 600, 150

_LABELS = {
    Part.FACT: _("About the student"),
    Part.SUMMARY: _("Summary so far"),
    Part.LESSON: _("Lesson"),
    Part.TASK: _("Set aside"),
    Part.STUDENT: _("Student"),
    Part.PANDU: "Pandu",
    Part.MENTOR: _("Mentor"),
    Part.NOTE: _("Looked up earlier"),
    Part.PENDING: _("Not confirmed yet"),
}


def mentor_brief(turn: Turn) -> str:
    """The briefing as plain text in the active language. One line an item, so none can be faked."""
    budget = CourseBudget.of(turn.conversation.course_id).handoff_tokens
    packet = memory.pack_handoff(_items(turn), budget)
    return "\n".join(f"{_LABELS[item.part]}: {' '.join(item.text.split())}" for item in packet)


def translate_labels(sent: str) -> str:
    """Translate a sent briefing's labels from any of the site's languages to the active one."""
    parts: dict[str, Any] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            parts |= {str(label): part for part, label in _LABELS.items()}
    lines = (line.partition(": ") for line in sent.split("\n"))
    return "\n".join(
        f"{_LABELS[parts[label]] if label in parts else label}{colon}{text}"
        for label, colon, text in lines
    )


def _items(turn: Turn) -> list[Item]:
    state, question = memory.load_state(turn.conversation), normalise(turn.remembered)
    history = _conversation(turn, question)
    notes = packets.note_items(turn, state, question, renewed=())
    others = [
        *packets.profile_items(memory.profile_facts(turn)),
        *packets.task_items(turn, state, history),
        *packets.lesson_items(turn, [turn.open_lesson_id, *state.references]),
        *(replace(note, text=_as_text(note.text)) for note in notes),
        *packets.pending_items(turn, state, without=Action.ASK_MENTOR),
    ]
    return [*history, *map(packets.shorten_item, others)]


def _conversation(turn: Turn, question: str) -> list[Item]:
    past = memory.history_of(turn)
    current = memory.exchange_of(turn)
    last = [
        replace(exchange, reply=memory.shorten(_as_text(exchange.reply), LONGEST_REPLY))
        for exchange in past.exchanges[: EXCHANGES - 1]
    ]
    exchanges = (
        replace(current, reply=_as_text(current.reply)),
        *last,
        *(replace(exchange, reply="") for exchange in past.exchanges[EXCHANGES - 1 :]),
    )
    rooms = {exchange.number: LONGEST_OWN_REPLY for exchange in exchanges[:EXCHANGES]}
    query = HistoryQuery(question, rooms)
    replies = MentorReply.objects.filter(
        question__turn__conversation=turn.conversation,
        question__turn__number__in=query.follows,
        question__turn__is_answer_withheld=False,
    )
    return [
        *memory.conversation_items(replace(past, exchanges=exchanges), query),
        *(
            Item(Part.MENTOR, memory.shorten(_as_text(text), LONGEST_REPLY), number)
            for number, text in replies.values_list("question__turn__number", "text")
        ),
    ]


def _as_text(markdown: str) -> str:
    return unescape(strip_tags(render_reply(markdown, {}))).strip()
