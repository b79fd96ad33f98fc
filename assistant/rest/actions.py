"""What a student does with a turn: see its pictures, settle a proposal, or ask a mentor."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.rest.serializers import DraftSerializer, NewQuestionSerializer, SeenSerializer
from assistant.rest.turns import RECORD, TurnBase
from assistant.runtime import confirmations
from assistant.runtime.mentor_brief import mentor_brief
from assistant.runtime.mentor_questions import mark_read, send_question, suggested_question
from assistant.runtime.pictures import picture_response
from courses.rest.errors import ErrorSerializer

_JPEG: dict[Any, Any] = {
    (200, "image/jpeg"): OpenApiTypes.BINARY,
    ("4XX", "application/json"): ErrorSerializer,
}


class TurnActionViewSet(TurnBase):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Let a client ask for a picture as what it is. Errors are JSON all the same."""
        return super().perform_content_negotiation(request, force or self.action == "picture")

    @extend_schema(responses=_JPEG)
    @action(["get"], detail=True, url_path="pictures/<int:number>")
    def picture(
        self, request: Request, conversation: UUID, pk: UUID, number: int
    ) -> HttpResponseBase:
        """A picture of the message, as it was stored."""
        return picture_response(request, self.get_object(), number)

    @extend_schema(request=None, responses=RECORD)
    @action(["post"], detail=True, url_path="proposals/<uuid:proposal>/confirm")
    def confirm(self, request: Request, conversation: UUID, pk: UUID, proposal: UUID) -> Response:
        """Carry out a proposal, once. Its `state` and `outcome` in the record say how it went."""
        turn = self.get_object()
        confirmations.confirm(turn, proposal)
        return self._record(turn)

    @extend_schema(request=None, responses=RECORD)
    @action(["post"], detail=True, url_path="proposals/<uuid:proposal>/decline")
    def decline(self, request: Request, conversation: UUID, pk: UUID, proposal: UUID) -> Response:
        """Close an open proposal without acting."""
        turn = self.get_object()
        confirmations.decline(turn, proposal)
        return self._record(turn)

    @extend_schema(responses={**RECORD, (200, "application/json"): DraftSerializer})
    @action(["get"], detail=True, url_path="mentor")
    def mentor(self, request: Request, conversation: UUID, pk: UUID) -> Response:
        """What would go to a mentor about this turn."""
        turn = self.get_object()
        return Response({"question": suggested_question(turn), "briefing": mentor_brief(turn)})

    @extend_schema(request=NewQuestionSerializer, responses=RECORD)
    @mentor.mapping.post
    def ask_mentor(self, request: Request, conversation: UUID, pk: UUID) -> Response:
        """Send a question to the mentors. Sending the same again changes nothing."""
        turn = self.get_object()
        given = NewQuestionSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        send_question(turn, given.validated_data["question"], given.validated_data.get("briefing"))
        return self._record(turn)

    @extend_schema(request=SeenSerializer, responses=RECORD)
    @action(["post"], detail=True, url_path="mentor/read")
    def read(self, request: Request, conversation: UUID, pk: UUID) -> Response:
        """Mark the mentor's replies as read."""
        turn = self.get_object()
        given = SeenSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        mark_read(turn, given.validated_data.get("replies"))
        return self._record(turn)
