from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from courses.access import cohort_for, course_for
from courses.models import Course
from courses.outline import outline
from courses.views import request_user


class LessonEntrySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()
    release_at = serializers.DateTimeField(allow_null=True)
    is_readable = serializers.BooleanField()
    finished_at = serializers.DateTimeField(allow_null=True)


class ModuleEntrySerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    lessons = LessonEntrySerializer(many=True)
    began_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class CourseSerializer(serializers.ModelSerializer[Course]):
    class Meta:
        model = Course
        fields = ["slug", "title", "description", "language", "timezone"]


class CourseOutlineSerializer(CourseSerializer):
    modules = serializers.SerializerMethodField()

    class Meta(CourseSerializer.Meta):
        fields = [*CourseSerializer.Meta.fields, "modules"]

    @extend_schema_field(ModuleEntrySerializer(many=True))
    def get_modules(self, course: Course) -> Any:
        user = request_user(self.context["request"])
        return ModuleEntrySerializer(outline(user, cohort_for(user, course)), many=True).data


class CourseViewSet(ReadOnlyModelViewSet[Course]):
    """The courses that you are in."""

    queryset = Course.objects.none()
    lookup_field = "slug"

    def get_queryset(self) -> QuerySet[Course]:
        return Course.objects.readable_by(request_user(self.request))

    def get_object(self) -> Course:
        return course_for(request_user(self.request), self.kwargs["slug"])

    def get_serializer_class(self) -> type[CourseSerializer]:
        return CourseSerializer if self.action == "list" else CourseOutlineSerializer
