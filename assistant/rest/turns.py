from functools import cached_property
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework.decorators import action
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from assistant.rest.events import EventStreamRenderer, event_stream
from assistant.rest.serializers import (
    NewTurnSerializer,
    NewTurnWithPicturesSerializer,
    RatingSerializer,
    TurnSerializer,
)
from assistant.runtime import conversations
from assistant.runtime.follow import wait_for
from assistant.runtime.records import may_inspect, turn_records
from courses.access import NotAvailable
from courses.models import Lesson
from courses.rest.errors import ErrorSerializer
from courses.rest.parsers import BoundedJSONParser, BoundedMultiPartParser
from courses.views import request_user
from memory.models import Conversation, Turn

RECORD: dict[Any, Any] = {
    (200, "application/json"): TurnSerializer,
    ("4XX", "application/json"): ErrorSerializer,
}
_RECORD_OR_EVENTS = {
    **RECORD,
    (200, "text/event-stream"): OpenApiResponse(
        OpenApiTypes.STR, "The turn record, or the events status, citation, text, replace and done."
    ),
}
_FORM = BoundedMultiPartParser.media_type
_NEW_TURN = {"application/json": NewTurnSerializer, _FORM: NewTurnWithPicturesSerializer}


class TurnBase(GenericViewSet[Turn]):
    queryset = Turn.objects.none()
    serializer_class = TurnSerializer
    lookup_value_converter = "uuid"

    @cached_property
    def conversation(self) -> Conversation:
        user = request_user(self.request)
        return conversations.conversation_for(user, self.kwargs["conversation"])

    def get_object(self) -> Turn:
        if turn := self.conversation.turns.filter(pk=self.kwargs["pk"]).first():
            return turn
        raise NotAvailable(_("This conversation has no such message."))

    def _record(self, turn: Turn) -> Response:
        return Response(turn_records(self.conversation, [turn], may_inspect(self.conversation))[0])


class TurnViewSet(TurnBase):
    renderer_classes = [JSONRenderer, EventStreamRenderer]
    parser_classes = [BoundedJSONParser, BoundedMultiPartParser]

    @extend_schema(responses={**RECORD, (200, "application/json"): TurnSerializer(many=True)})
    def list(self, request: Request, conversation: UUID) -> Response:
        """The conversation's turns, newest first."""
        page = self.paginate_queryset(self.conversation.turns.all()) or []
        records = turn_records(self.conversation, page, may_inspect(self.conversation))
        return self.get_paginated_response(records)

    @extend_schema(request=_NEW_TURN, responses=_RECORD_OR_EVENTS)
    def create(self, request: Request, conversation: UUID) -> HttpResponseBase:
        """Send a message and get the reply. Sending the same id again attaches to the same turn."""
        own = self.conversation
        is_form = request.content_type.startswith(_FORM)
        given = (NewTurnWithPicturesSerializer if is_form else NewTurnSerializer)(data=request.data)
        given.is_valid(raise_exception=True)
        fields = given.validated_data
        lesson = _open_lesson(own, fields["lesson"]) if fields["lesson"] else None
        files = fields.get("pictures", ())
        return self._reply(conversations.send(own, fields["id"], fields["message"], lesson, files))

    @extend_schema(responses=_RECORD_OR_EVENTS)
    def retrieve(self, request: Request, conversation: UUID, pk: UUID) -> HttpResponseBase:
        """The turn as it stands, or its events until it ends."""
        return self._reply(self.get_object(), wait=False)

    @extend_schema(request=None, responses=_RECORD_OR_EVENTS)
    @action(["post"], detail=True)
    def retry(self, request: Request, conversation: UUID, pk: UUID) -> HttpResponseBase:
        """Answer the newest message again, in place."""
        turn = self.get_object()
        conversations.retry(turn)
        return self._reply(turn)

    @extend_schema(request=None, responses=RECORD)
    @action(["post"], detail=True)
    def stop(self, request: Request, conversation: UUID, pk: UUID) -> Response:
        """End the reply with what has been written so far."""
        conversations.stop(self.get_object())
        return self._record(self.get_object())

    @extend_schema(request=RatingSerializer, responses=RECORD)
    @action(["put"], detail=True, parser_classes=[BoundedJSONParser])
    def rating(self, request: Request, conversation: UUID, pk: UUID) -> Response:
        """Rate the reply, or take the rating back with null."""
        turn = self.get_object()
        given = RatingSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        conversations.rate(turn, given.validated_data["rating"] or "")
        return self._record(turn)

    def _reply(self, turn: Turn, wait: bool = True) -> HttpResponseBase:
        if isinstance(self.request.accepted_renderer, EventStreamRenderer):
            return event_stream(turn, may_inspect(self.conversation))
        return self._record(wait_for(turn) if wait else turn)


def _open_lesson(conversation: Conversation, key: str) -> Lesson | None:
    """The lesson with this key. None if it was withdrawn, so the message still goes through."""
    student, named = conversation.student, Lesson.pages.filter(course=conversation.course, key=key)
    return named.readable_by(student).first() or named.editable_by(student).first()
