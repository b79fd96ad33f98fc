"""What a mentor or an editor wrote, as HTML for the chat."""

from django.utils.safestring import SafeString, mark_safe

from assistant.replies.html import render_reply


def render_staff_text(text: str) -> SafeString:
    """Any link works, also an address that was simply pasted."""
    return mark_safe(render_reply(text, {}, links=None, linkify=True))
