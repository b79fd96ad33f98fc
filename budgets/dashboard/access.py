from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from courses.views import request_user

View = Callable[..., HttpResponse]


def ops_required(view: View) -> View:
    """Restrict a view to ops. A visitor is asked to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request_user(request).is_ops:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return login_required(guarded)
