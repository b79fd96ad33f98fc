from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from assistant.privacy.notice import notice_for, set_uses_model
from budgets.api import Purpose
from courses.rest.errors import ErrorSerializer
from courses.views import request_user


class RecipientSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    host = serializers.CharField()
    is_local = serializers.BooleanField()
    purposes = serializers.ListField(child=serializers.ChoiceField(Purpose.values))


class PrivacySerializer(serializers.Serializer[Any]):
    uses_model = serializers.BooleanField()
    providers = RecipientSerializer(many=True, read_only=True)
    conversation_days = serializers.IntegerField(allow_null=True, read_only=True)


class PrivacyView(APIView):
    @extend_schema(responses={200: PrivacySerializer, "4XX": ErrorSerializer})
    def get(self, request: Request) -> Response:
        """Where your messages go, and how long they are kept. Show it before the first one."""
        return Response(PrivacySerializer(notice_for(request_user(request))).data)

    @extend_schema(
        request=PrivacySerializer, responses={200: PrivacySerializer, "4XX": ErrorSerializer}
    )
    def put(self, request: Request) -> Response:
        """With `uses_model` false, nothing of yours is sent to any provider."""
        given = PrivacySerializer(data=request.data)
        given.is_valid(raise_exception=True)
        set_uses_model(request_user(request), given.validated_data["uses_model"])
        return self.get(request)
