"""`{{ moment|when }}`, `{{ moment|day }}` and `{{ start|span:end }}`, in the viewer's zone."""

from django import template

from common import times

register = template.Library()
register.filter("when", times.when)
register.filter("day", times.day)
register.filter("span", times.span)
