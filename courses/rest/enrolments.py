"""A course's cohorts and enrolments, for its editors and the systems that hold their tokens."""

import re
from datetime import datetime, tzinfo
from functools import cached_property
from typing import Any

from django.core.exceptions import ValidationError as Refusal
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers, status
from rest_framework.exceptions import PermissionDenied, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from common.times import validate_year
from courses.access import NotAvailable
from courses.models import Cohort, Course, Enrolment, Role
from courses.people import enrolments
from courses.rest.errors import ErrorSerializer
from courses.views import request_user
from text.clean import clean


class CohortSerializer(serializers.ModelSerializer[Cohort]):
    class Meta:
        model = Cohort
        fields = ["id", "name", "starts_on"]


class EnrolmentSerializer(serializers.ModelSerializer[Enrolment]):
    email = serializers.EmailField(source="user.email", allow_blank=True)
    name = serializers.CharField(source="user.name")
    is_active = serializers.BooleanField(help_text="Neither suspended nor ended.")
    has_password = serializers.BooleanField(
        source="user.has_usable_password", help_text="False until the invitation is accepted."
    )

    class Meta:
        model = Enrolment
        fields = [
            *("id", "email", "name", "role", "cohort", "is_suspended", "ends_at"),
            *("is_active", "has_password", "created_at"),
        ]


class EndField(serializers.DateTimeField):
    def default_timezone(self) -> tzinfo:
        return self.context["course"].zone

    def to_internal_value(self, value: Any) -> datetime:
        is_date = isinstance(value, str) and re.fullmatch(r"\d{4}-?\d\d-?\d\d", value)
        try:
            moment = super().to_internal_value(value)
        except OverflowError:
            self.fail("overflow")
        return moment.replace(hour=23, minute=59, second=59) if is_date else moment


class EnrolmentChangeSerializer(serializers.Serializer[Any]):
    cohort = serializers.IntegerField(required=False, help_text="The id of a cohort.")
    is_suspended = serializers.BooleanField(required=False)
    ends_at = EndField(
        required=False,
        allow_null=True,
        validators=[validate_year],
        help_text="A date alone means the end of that day. The default zone is the course's.",
    )

    def validate_cohort(self, pk: int) -> Cohort:
        if cohort := self.context["course"].cohorts.filter(pk=pk).first():
            return cohort
        raise ValidationError(_("The course has no such cohort."))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A misspelt `is_suspended` must not pass for a suspension."""
        if unknown := sorted(self.initial_data.keys() - self.fields.keys()):
            raise ValidationError({unknown[0]: _("This field is unknown or can't be set.")})
        return attrs


class NewEnrolmentSerializer(EnrolmentChangeSerializer):
    email = serializers.EmailField(max_length=254)
    name = serializers.CharField(max_length=150, allow_blank=True, default="")
    role = serializers.ChoiceField(Role.choices, default=Role.STUDENT.value)


class StudentFilterSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(required=False, source="user__email__iexact")
    cohort = serializers.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class EnrolmentFilterSerializer(StudentFilterSerializer):
    role = serializers.ChoiceField(Role.choices, required=False)


class EditedCourseViewSet(mixins.ListModelMixin, GenericViewSet[Any]):
    @cached_property
    def course(self) -> Course:
        own = Course.objects.editable_by(request_user(self.request))
        if course := own.filter(slug=clean(self.kwargs["slug"])).first():
            return course
        raise NotAvailable(_("You are not an editor of this course, or it does not exist."))

    def _read(self, shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
        given = shape(data=data, context={"course": self.course})
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)


class CohortViewSet(EditedCourseViewSet):
    """The cohorts of a course that you edit, the newest first."""

    queryset = Cohort.objects.none()
    serializer_class = CohortSerializer

    def get_queryset(self) -> QuerySet[Cohort]:
        return self.course.cohorts.all()


@extend_schema_view(list=extend_schema(parameters=[EnrolmentFilterSerializer]))
class EnrolmentViewSet(mixins.RetrieveModelMixin, EditedCourseViewSet):
    """The people of a course that you edit."""

    queryset = Enrolment.objects.none()
    serializer_class = EnrolmentSerializer
    lookup_value_converter = "int"

    def get_queryset(self) -> QuerySet[Enrolment]:
        rows = self.course.enrolments.select_related("user").order_by("pk")
        # As a plain dict, so that `?email=` with nothing after it is an error and not everyone.
        return rows.filter(**self._read(EnrolmentFilterSerializer, self.request.GET.dict()))

    def get_object(self) -> Enrolment:
        if enrolment := self.get_queryset().filter(pk=self.kwargs["pk"]).first():
            return enrolment
        raise NotAvailable(_("The course has no such enrolment."))

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Refusal):
            exc = ValidationError([*exc.messages])
        return super().handle_exception(exc)

    @extend_schema(
        request=NewEnrolmentSerializer,
        responses={200: EnrolmentSerializer, 201: EnrolmentSerializer, "4XX": ErrorSerializer},
    )
    @transaction.atomic
    def create(self, request: Request, slug: str) -> Response:
        """Enrol and invite someone, or update the enrolment that they have. Safe to repeat."""
        given = self._read(NewEnrolmentSerializer, request.data)
        email, name, role = given.pop("email"), given.pop("name"), Role(given.pop("role"))
        enrolled = enrolments.enrol(email, name, self.course, role, given.pop("cohort", None))
        enrolment = enrolled.enrolment
        if given:
            enrolment = enrolments.change_enrolment(self._changeable(enrolment), **given)
        code = status.HTTP_201_CREATED if enrolled.is_new else status.HTTP_200_OK
        return Response(EnrolmentSerializer(enrolment).data, code)

    @extend_schema(
        request=EnrolmentChangeSerializer,
        responses={200: EnrolmentSerializer, "4XX": ErrorSerializer},
    )
    def partial_update(self, request: Request, slug: str, pk: int) -> Response:
        """Suspend or resume, set or lift the end date, or move to another cohort."""
        enrolment = self._changeable(self.get_object())
        given = self._read(EnrolmentChangeSerializer, request.data)
        return Response(EnrolmentSerializer(enrolments.change_enrolment(enrolment, **given)).data)

    @extend_schema(responses={204: None, "4XX": ErrorSerializer})
    def destroy(self, request: Request, slug: str, pk: int) -> Response:
        """Take someone out of the course. Their account and progress stay."""
        enrolments.remove_enrolment(self._changeable(self.get_object()))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _changeable(self, enrolment: Enrolment) -> Enrolment:
        if not enrolments.may_change(request_user(self.request), enrolment):
            raise PermissionDenied(_("An editor can't change their own enrolment."))
        return enrolment
