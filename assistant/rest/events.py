"""A turn as server-sent events."""

import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

from django.db import Error
from django.http import StreamingHttpResponse
from rest_framework.renderers import JSONRenderer

from assistant.runtime.follow import follow
from assistant.runtime.records import Record, readable_versions, turn_records
from common.connections import is_connection_lost
from courses.access import NotAvailable
from memory.models import Turn

HEARTBEAT_SECONDS = 10


class EventStreamRenderer(JSONRenderer):
    """Accepts the event-stream media type. Errors come before any stream, and render as JSON."""

    media_type = "text/event-stream"
    format = "events"

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        if renderer_context:
            renderer_context["response"]["Content-Type"] = "application/json"
        return super().render(data)


def event_stream(turn: Turn, inspect: bool) -> StreamingHttpResponse:
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(
        _events(turn, inspect), content_type="text/event-stream; charset=utf-8", headers=headers
    )


def changes(before: Record, after: Record) -> Iterator[tuple[str, Record]]:
    """The events that take a client from one state of a turn to the next."""
    ended = after["status"] in ("done", "stopped")
    if after["status"] != before["status"] and not ended:
        yield "status", {"id": after["id"], "status": after["status"]}
    new = [citation for citation in after["citations"] if citation not in before["citations"]]
    only_added = len(after["citations"]) == len(before["citations"]) + len(new)
    if not (only_added and after["answer"].startswith(before["answer"])):
        whole = {"text": after["answer"], "html": after["answer_html"]}
        yield "replace", {**whole, "citations": after["citations"]}
    else:
        yield from (("citation", citation) for citation in new)
        if added := after["answer"][len(before["answer"]) :]:
            yield "text", {"text": added, "html": after["answer_html"]}
    if ended:
        yield "done", after


def _events(turn: Turn, inspect: bool) -> Iterator[str]:
    sent: Record = {"status": None, "answer": "", "citations": []}
    sent_at = time.monotonic()
    linked: set[int] = set()
    versions: dict[int, Any] = {}
    try:
        for state in follow(turn):
            text = ": still here\n\n" if time.monotonic() - sent_at > HEARTBEAT_SECONDS else ""
            if (state.status, state.answer) != (sent["status"], sent["answer"]):
                with_details = inspect and not state.is_running
                # A draft that cites no new lesson links only to those that were linked already.
                cited = {citation.quote.lesson_id for citation in state.cited}
                if cited != linked or not state.is_running:
                    linked, versions = cited, readable_versions(turn.conversation, [state])
                [record] = turn_records(turn.conversation, [state], with_details, versions)
                text, sent = "".join(_event(*change) for change in changes(sent, record)), record
            if text:
                yield text
                sent_at = time.monotonic()
    except NotAvailable as error:
        yield _event("error", {"code": "not_found", "detail": str(error)})
    except Error as error:
        if not is_connection_lost(error):  # if it is, the client comes back as after any cut
            raise


def _event(name: str, data: Record) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
