from django import template

from assistant.voice.persona import voice_for

register = template.Library()
register.simple_tag(voice_for)
