"""Inspect a package's HTML and files before any of it is converted."""

import re

import nh3
from django.utils.translation import gettext as _

from formats.base.decode import decode
from formats.base.errors import UnreadableFile
from formats.packages.plan import Asset, skip_reason
from formats.quizzes.lms_questions import strip_html
from text.clean import clean

MAX_PAGE_BYTES = 30 * 1024 * 1024

WEB_PAGES = (".html", ".htm", ".xhtml")
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
# These become lessons even if they are only linked. A table or a text file is more often data.
DOCUMENTS = (".pdf", ".docx", ".pptx")

_MEDIA = re.compile(r"<(?:audio|embed|iframe|img|object|video)\s", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|em|font|i|span|strong|su[bp]|u)\b[^<>]*>", re.IGNORECASE)


def html_text(html: str) -> str:
    safe = nh3.clean(html[:100_000], attributes={}, link_rel=None)
    return clean(strip_html(_INLINE_TAG.sub("", safe)))


def is_blank(html: str) -> bool:
    return not (_MEDIA.search(html) or html_text(html))


def read_html(file: Asset) -> str:
    if file.path is None:
        raise UnreadableFile(skip_reason("missing"))
    if file.path.stat().st_size > MAX_PAGE_BYTES:
        raise UnreadableFile(_("The page is larger than 30 MB."))
    return clean(decode(file.path.read_bytes()))
