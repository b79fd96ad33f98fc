"""Conversations that are stored as real ones are, with replies given and not searched for."""

from uuid import uuid4

from memory import api as memory
from memory.api import Reply, Source
from memory.models import Status


def say(conversation, message, reply="Begitu caranya.", source=Source.MODEL, **fields):
    turn, _ = memory.store_message(conversation, uuid4(), message, None, admit=lambda: None)
    fields = {"intent": "question", "question": message, "status": Status.DONE, **fields}
    memory.save_progress(turn, Reply(reply, source), **fields)
    return turn


def chatter(conversation, count, reply="Begitu caranya."):
    first = conversation.turns.count() + 1
    return [say(conversation, f"Apa itu topik{n}?", reply) for n in range(first, first + count)]
