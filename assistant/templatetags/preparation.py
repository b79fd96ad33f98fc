from django import template
from django.db.models import QuerySet

from assistant.preparation.status import status_of
from budgets.api import Purpose, can_call
from courses.models import Course

register = template.Library()
register.simple_tag(status_of, name="preparation_of")


@register.simple_tag
def unprepared_courses() -> QuerySet[Course]:
    """The courses to offer preparing for: none, if there is no model."""
    courses = Course.objects.filter(is_published=True, has_assistant=True, preparation=None)
    return courses.order_by("title") if can_call(Purpose.PREPARING) else courses.none()
