from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import mixins, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import GenericViewSet

from assistant.rest.serializers import ConversationSerializer, NewConversationSerializer
from assistant.runtime.conversations import conversation_for, start_conversation
from courses.access import course_for
from courses.rest.errors import ErrorSerializer
from courses.views import request_user
from memory.api import delete_conversation
from memory.models import Conversation


@extend_schema_view(
    list=extend_schema(parameters=[OpenApiParameter("course", description="A slug.")])
)
class ConversationViewSet(
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    GenericViewSet[Conversation],
):
    """Your own conversations, the most recently used first."""

    queryset = Conversation.objects.none()
    serializer_class = ConversationSerializer
    lookup_value_converter = "uuid"
    http_method_names = ["get", "post", "patch", "delete", "head"]

    def get_queryset(self) -> QuerySet[Conversation]:
        user = request_user(self.request)
        rows = Conversation.objects.readable_by(user).select_related("course")
        slug = self.request.query_params.get("course")
        return rows.filter(course=course_for(user, slug)) if slug else rows

    def get_object(self) -> Conversation:
        return conversation_for(request_user(self.request), self.kwargs["pk"])

    @extend_schema(
        request=NewConversationSerializer,
        responses={201: ConversationSerializer, "4XX": ErrorSerializer},
    )
    def create(self, request: Request) -> Response:
        """Start a conversation in a course."""
        given = NewConversationSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        user = request_user(request)
        course = course_for(user, given.validated_data["course"])
        conversation = start_conversation(user, course, given.validated_data["id"])
        return Response(ConversationSerializer(conversation).data, status.HTTP_201_CREATED)

    def perform_update(self, serializer: BaseSerializer[Conversation]) -> None:
        conversation = serializer.instance
        assert conversation is not None
        conversation.title = serializer.validated_data.get("title", conversation.title)
        # Saving the whole row would bring back a conversation that was deleted meanwhile.
        Conversation.objects.filter(pk=conversation.pk).update(title=conversation.title)

    def perform_destroy(self, instance: Conversation) -> None:
        delete_conversation(instance)
