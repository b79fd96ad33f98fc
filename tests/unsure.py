"""Turns that end in a chosen way, whatever the search makes of their message."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from assistant.core.events import Done, TurnDetails
from assistant.runtime.turn_writer import TurnWriter


@contextmanager
def ending(noted=None, **reply):
    """`reply` changes the reply's fields, and `noted` the turn's."""
    apply = TurnWriter.apply

    def changed(writer, event):
        if isinstance(event, Done):
            apply(writer, TurnDetails(noted or {}))
            event = replace(event, reply=replace(event.reply, **reply))
        return apply(writer, event)

    with patch.object(TurnWriter, "apply", changed):
        yield


def unsure(**noted):
    return ending(noted, source="extract", is_sure=False)
