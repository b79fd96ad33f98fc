from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from courses.models import School


def school(request: HttpRequest) -> dict[str, object]:
    return {"school": SimpleLazyObject(School.objects.current)}
