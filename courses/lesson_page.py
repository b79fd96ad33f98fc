"""Put a lesson's text together with its pictures and links."""

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

from django.urls import reverse
from django.utils.safestring import SafeString

from content.markup.document import Document, Heading, heading_anchor
from content.markup.links import path_in_folder
from content.markup.render import Picture, render_lesson
from courses.models import Lesson


@dataclass(frozen=True)
class LessonText:
    html: SafeString
    contents: list[Heading]


def lesson_text(lesson: Lesson, body: str, keys: Collection[str]) -> LessonText:
    """`keys` are of the lessons that the reader may open."""
    document = Document(body)
    pictures = {
        each.name: Picture(each.get_absolute_url(), each.width, each.height)
        for each in lesson.images.all()
    }
    files = {each.name: each.get_absolute_url() for each in lesson.attachments.all()}

    def url_of(name: str) -> str | None:
        if name in files:
            return files[name]
        return reverse("lesson", args=[lesson.course.slug, name]) if name in keys else None

    html = render_lesson(document, pictures, partial(resolve_link, lesson.key, url_of))
    return LessonText(html, [each for each in document.headings if each.level <= 3 and each.text])


def resolve_link(own_key: str, url_of: Callable[[str], str | None], link: str) -> str | None:
    """Links between the files of a course folder lead to their lessons, or to attachments."""
    if re.match(r"(?i)https?://|mailto:|tel:|/courses/", link):
        return link
    path, _, heading = link.partition("#")
    fragment = f"#{heading_anchor(unquote(heading))}" if heading else ""
    if not path:
        return fragment or None
    target = path_in_folder(own_key, link)
    url = url_of(target) or url_of(posixpath.splitext(target)[0])
    return url and url + fragment
