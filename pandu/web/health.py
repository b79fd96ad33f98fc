from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from courses.models import Course


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 once a question can be answered. The models are loaded before any request is taken."""
    try:
        Course.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
