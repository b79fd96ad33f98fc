from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from budgets.dashboard.selection import PERIODS, REAL, SIMULATED, SelectionForm
from budgets.figures import figures
from budgets.figures.record import as_record
from courses.rest.errors import ErrorSerializer
from courses.views import request_user


class IsOps(IsAuthenticated):
    def has_permission(self, request: Request, view: Any) -> bool:
        return super().has_permission(request, view) and request_user(request).is_ops


class ReportView(APIView):
    """The dashboard's figures, as `report --json` prints them. For ops."""

    permission_classes = [IsOps]

    @extend_schema(
        parameters=[
            OpenApiParameter("period", enum=list(PERIODS), description="Default: this month."),
            OpenApiParameter("first", OpenApiTypes.DATE),
            OpenApiParameter("last", OpenApiTypes.DATE),
            OpenApiParameter("course", description="A slug."),
            OpenApiParameter("students", enum=[REAL, SIMULATED], default=REAL),
        ],
        responses={200: OpenApiTypes.OBJECT, 400: ErrorSerializer},
    )
    def get(self, request: Request) -> Response:
        if not (form := SelectionForm(request.query_params)).is_valid():
            problems = {name: list(map(str, errors)) for name, errors in form.errors.items()}
            raise ValidationError(problems.get("__all__") or problems)
        chosen = form.selection()
        found = figures(chosen.period, chosen.course_id, chosen.is_simulated)
        return Response(as_record(found, chosen.course))
