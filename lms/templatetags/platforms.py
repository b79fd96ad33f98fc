from django import template

from lms.models import Platform

register = template.Library()


@register.simple_tag
def has_platforms() -> bool:
    return Platform.objects.filter(is_active=True).exists()
