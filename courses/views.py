"""What every page needs: who is asking, and what to show when the answer is no."""

from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from courses.access import NotAvailable
from courses.models import School, User


def request_user(request: Any) -> User:
    """The user of a request that has passed `login_required` or `IsAuthenticated`."""
    return cast(User, request.user)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = str(exception) if isinstance(exception, NotAvailable) else ""
    return render(request, "404.html", {"reason": reason}, status=404)


def school(request: HttpRequest) -> dict[str, object]:
    return {"school": SimpleLazyObject(School.objects.current)}
