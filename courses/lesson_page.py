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
    """Render a lesson's body and contents. `keys` name the lessons that the reader may open."""
    document = Document(body)
    pictures = {
        image.name: Picture(image.get_absolute_url(), image.width, image.height)
        for image in lesson.images.all()
    }
    files = {file.name: file.get_absolute_url() for file in lesson.attachments.all()}

    def url_of(name: str) -> str | None:
        if name in files:
            return files[name]
        return reverse("lesson", args=[lesson.course.slug, name]) if name in keys else None

    html = render_lesson(document, pictures, partial(resolve_link, lesson.key, url_of))
    return LessonText(html, [head for head in document.headings if head.level <= 3 and head.text])


def resolve_link(own_key: str, url_of: Callable[[str], str | None], link: str) -> str | None:
    """Turn a link between a course folder's files into the URL of a lesson or an attachment."""
    if re.match(r"(?i)https?://|mailto:|tel:|/courses/", link):
        return link
    path, _, heading = link.partition("#")
    fragment = f"#{heading_anchor(unquote(heading))}" if heading else ""
    if not path:
        return fragment or None
    target = path_in_folder(own_key, link)
    url = url_of(target) or url_of(posixpath.splitext(target)[0])
    return url and url + fragment
