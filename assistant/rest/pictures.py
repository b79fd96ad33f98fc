"""Tell a student, before they send pictures, whether a model would read them."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from assistant.handlers.pictures import OBSTACLES
from assistant.llm.pictures import foreseen_obstacle
from assistant.privacy.notice import notice_for
from assistant.rest.serializers import PlainSerializer
from assistant.runtime.limits import MAX_PICTURES
from budgets.api import PictureObstacle, learn_sight
from courses.access import course_for
from courses.rest.errors import ErrorSerializer
from courses.views import request_user


class PictureCheckSerializer(PlainSerializer):
    count = serializers.IntegerField(
        min_value=1, max_value=MAX_PICTURES, default=1, write_only=True
    )
    obstacle = serializers.ChoiceField(
        [obstacle.value for obstacle in PictureObstacle],
        allow_null=True,
        read_only=True,
        help_text="Null if a model would read them.",
    )
    detail = serializers.CharField(read_only=True, help_text="Show it before they are sent.")


class PictureCheckView(APIView):
    @extend_schema(
        request=PictureCheckSerializer,
        responses={200: PictureCheckSerializer, "4XX": ErrorSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Whether a model would read this many pictures, if you sent them now."""
        user = request_user(request)
        course = course_for(user, slug)
        given = PictureCheckSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        if user.uses_model and course.has_assistant:
            learn_sight()
        if obstacle := foreseen_obstacle(user, course, given.validated_data["count"]):
            advice = _("You can still send them, and then pass them to a mentor.")
            return Response({"obstacle": obstacle, "detail": f"{OBSTACLES[obstacle]} {advice}"})
        detail = _("Pictures go to AI at %(providers)s as they are. Crop out anything private.")
        detail %= {"providers": notice_for(user).provider_names}
        return Response({"obstacle": None, "detail": detail})
