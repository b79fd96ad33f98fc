"""Put a lesson's text together with its pictures and links."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

from django.utils.safestring import SafeString

from courses.markup.document import Document, Heading, heading_anchor
from courses.markup.links import path_in_folder
from courses.markup.page import Picture, render_lesson
from courses.models import Lesson


@dataclass(frozen=True)
class LessonText:
    html: SafeString
    contents: list[Heading]


def lesson_text(lesson: Lesson, body: str, urls: Mapping[str, str]) -> LessonText:
    """`urls` has the address of each lesson that the reader may open, by its key."""
    document = Document(body)
    pictures = {
        each.name: Picture(each.get_absolute_url(), each.width, each.height)
        for each in lesson.images.all()
    }
    files = {each.name: each.get_absolute_url() for each in lesson.attachments.all()}
    html = render_lesson(document, pictures, partial(resolve_link, lesson.key, {**urls, **files}))
    return LessonText(html, [each for each in document.headings if each.level <= 3 and each.text])


def resolve_link(own_key: str, urls: Mapping[str, str], link: str) -> str | None:
    """Links between the files of a course folder lead to their lessons, or to attachments."""
    if re.match(r"(?i)https?://|mailto:|tel:|/courses/", link):
        return link
    path, _, heading = link.partition("#")
    fragment = f"#{heading_anchor(unquote(heading))}" if heading else ""
    if not path:
        return fragment or None
    target = path_in_folder(own_key, link)
    url = urls.get(target) or urls.get(posixpath.splitext(target)[0])
    return url and url + fragment
