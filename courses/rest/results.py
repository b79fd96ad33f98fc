"""Each student's progress, marks and certificate, for a course's editors."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from courses.activities.kinds import KINDS
from courses.activities.results import activities_of, results_of, weighted_average
from courses.completion import complete_modules
from courses.mail import site_url
from courses.models import Certificate, Course, Enrolment, ModuleProgress, Role
from courses.rest.enrolments import EditedCourseViewSet, StudentFilterSerializer

_SCORE: dict[str, Any] = {"max_digits": 5, "decimal_places": 2, "coerce_to_string": False}

# Given accounts' ids, the fields of `LmsUserSerializer` for those that come from an LMS.
LmsUserLookup = Callable[[Collection[int]], Mapping[int, Mapping[str, str]]]
_lookups: list[LmsUserLookup] = []


def register_lms_user_lookup(lookup: LmsUserLookup) -> None:
    _lookups.append(lookup)


class LmsUserSerializer(serializers.Serializer[Any]):
    issuer = serializers.CharField(help_text="The platform, as LTI’s `iss`.")
    sub = serializers.CharField(help_text="Its id for the person, as LTI’s `sub`.")


class CertificateSerializer(serializers.ModelSerializer[Certificate]):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Certificate
        fields = ["number", "url", "issued_on", "revoked_at"]

    def get_url(self, certificate: Certificate) -> str:
        return site_url(certificate.get_absolute_url())


class ModuleResultSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    key = serializers.CharField()
    title = serializers.CharField()
    began_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class MarkResultSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([kind.name for kind in KINDS if kind.is_scored])
    key = serializers.CharField()
    title = serializers.CharField()
    is_required = serializers.BooleanField()
    weight = serializers.IntegerField()
    score = serializers.DecimalField(
        **_SCORE, allow_null=True, help_text="Out of 100. Null until there is a released mark."
    )
    passed = serializers.BooleanField()


class ResultSerializer(serializers.Serializer[Any]):
    enrolment = serializers.IntegerField(source="enrolment.pk")
    email = serializers.EmailField(source="enrolment.user.email", allow_blank=True)
    name = serializers.CharField(source="enrolment.user.name")
    lms_user = LmsUserSerializer(allow_null=True)
    cohort = serializers.IntegerField(source="enrolment.cohort_id")
    is_active = serializers.BooleanField(source="enrolment.is_active")
    percent = serializers.IntegerField(help_text="Of the required activities, those finished.")
    finished_at = serializers.DateTimeField(allow_null=True)
    average = serializers.DecimalField(**_SCORE, allow_null=True, help_text="As in the gradebook.")
    modules = ModuleResultSerializer(many=True)
    marks = MarkResultSerializer(many=True)
    certificate = CertificateSerializer(allow_null=True)


class ResultViewSet(EditedCourseViewSet):
    """The progress, marks and certificate of each student of a course that you edit."""

    queryset = Enrolment.objects.none()
    serializer_class = ResultSerializer

    def get_queryset(self) -> QuerySet[Enrolment]:
        students = self.course.enrolments.filter(role=Role.STUDENT).select_related("user")
        wanted = self._read(StudentFilterSerializer, self.request.GET.dict())
        return students.filter(**wanted).order_by("pk")

    @extend_schema(parameters=[StudentFilterSerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(
            ResultSerializer(_results(self.course, page), many=True).data
        )


def _results(course: Course, students: Sequence[Enrolment]) -> list[dict[str, Any]]:
    """The rows of `ResultSerializer`, in a fixed number of queries."""
    users = [student.user_id for student in students]
    progress = ModuleProgress.objects.filter(user__in=users, module__course=course)
    complete_modules(progress)
    times = {
        (row["user"], row["module"]): row
        for row in progress.values("user", "module", "began_at", "finished_at")
    }
    activities = activities_of(course.pk)
    required = [activity for activity in activities if activity.is_required]
    asking = course.modules.filter(pk__in={activity.module_id for activity in required})
    modules = list(asking.values("id", "key", "title"))
    results = results_of(users, activities)
    finished = dict(course.completions.filter(user__in=users).values_list("user", "finished_at"))
    certificates = {row.user_id: row for row in course.certificates.filter(user__in=users)}
    lms_users = {user: ids for lookup in _lookups for user, ids in lookup(users).items()}

    def row(student: Enrolment) -> dict[str, Any]:
        user, own = student.user_id, results[student.user_id]
        return {
            "enrolment": student,
            "lms_user": lms_users.get(user),
            "percent": 100 * sum(own[each.id].passed for each in required) // (len(required) or 1),
            "finished_at": finished.get(user),
            "average": weighted_average(activities, own),
            "modules": [{**module, **times.get((user, module["id"]), {})} for module in modules],
            "marks": [
                {**vars(each), **vars(own[each.id]), "kind": each.kind.name}
                for each in activities
                if each.kind.is_scored
            ],
            "certificate": certificates.get(user),
        }

    return [row(student) for student in students]
