"""What a student does about a finished reply: settle a proposal, or ask a mentor."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from assistant.rest.serializers import DraftSerializer, NewQuestionSerializer, SeenSerializer
from assistant.rest.turns import RECORD, TurnBase
from assistant.runtime import confirmations
from assistant.runtime.mentor_brief import mentor_brief
from assistant.runtime.mentor_questions import mark_read, send_question, suggested_question


class TurnActionViewSet(TurnBase):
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
