from django import template

from assistant.privacy.notice import notice_for

register = template.Library()
register.simple_tag(notice_for)
