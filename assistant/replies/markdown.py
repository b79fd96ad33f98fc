"""Markdown for replies that Pandu writes itself. What people typed stays text in it."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from django.utils.translation import gettext as _

from assistant.replies.citations import outside_backticks
from courses.models import School

_KEPT_IN_ADDRESSES = "%/:?#@!$&'()*+,;=~"
_SPECIAL = re.compile(
    r"[\\*<\[`]|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)"
    # A dollar sign that could close a formula, or open one with a space.
    r"|(?<=[\w})\]'])\$(?!\d)|(?<=\S)\$(?![^\W_])|\$(?!\S)"
)
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#>+=~-]))")


def escape_markdown(text: str) -> str:
    """Escape prose, so that a lesson's "[1]" or "*" doesn't become a citation or emphasis."""
    return escape_block_start(
        outside_backticks(text, lambda prose: _SPECIAL.sub(r"\\\g<0>", prose))
    )


def escape_block_start(escaped: str) -> str:
    return _BLOCK_START.sub(r"\1\\", escaped)


def plain(text: str) -> str:
    return escape_markdown(" ".join(text.replace("`", "").split())).replace("]", r"\]")


def link(text: str, address: str) -> str:
    return f"[{plain(text)}](<{quote(address, safe=_KEPT_IN_ADDRESSES)}>)"


def bullets(lines: Iterable[str], most: int = 30) -> str:
    every = list(lines)
    if len(every) > most:
        every[most:] = [_("and %(count)d more") % {"count": len(every) - most}]
    return "\n".join(f"- {line}" for line in every)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def school_contact() -> str:
    """A sentence on how to reach the school. Empty if it has given no contact."""
    school = School.objects.current()
    ways = [link("WhatsApp", school.whatsapp_url)] if school.whatsapp_url else []
    ways += [link(school.email, f"mailto:{school.email}")] if school.email else []
    if not ways:
        return ""
    values = {"school": plain(school.name), "ways": ", ".join(ways)}
    hours = f" ({plain(school.hours)})" if school.hours else ""
    return _("To reach the team of %(school)s: %(ways)s") % values + hours
