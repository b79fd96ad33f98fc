"""Read one Markdown file as a lesson."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from courses.importing.errors import ImportRefused, UnreadableFile
from courses.importing.files import read_text
from courses.importing.settings import split_front_matter
from courses.importing.tree import Tree, title_from
from courses.markup.document import Document
from courses.models.cohort import LAST_DAY
from courses.models.lesson import MAX_LESSON_CHARACTERS
from courses.text.clean import clean

MAX_KEY = 255
MAX_TITLE = 200
SETTINGS = ("title", "order", "sidebar_position", "release", "draft")

_FIRST_HEADING = re.compile(r"\s*+(?:#[ \t][^\n]+|[^\n]+\n=+[ \t]*)(?:\n|\Z)")
_ADDRESS = re.compile(r"[a-zA-Z][\w+.-]*:|//")


@dataclass(frozen=True)
class LessonFile:
    key: str
    title: str
    body: str
    order: float | None
    release_at: datetime | None
    release_day: int | None
    is_draft: bool
    # By the name that the lesson's Markdown gives each. None if it is not in the folder.
    pictures: dict[str, Path | None]
    notes: list[str]

    @property
    def module_key(self) -> str:
        return self.key.partition("/")[0] if "/" in self.key else ""


def read_lesson(tree: Tree, file: Path, zone: ZoneInfo) -> LessonFile:
    """Raises `UnreadableFile` if it isn't text, and `ImportRefused` if its settings are broken."""
    name, key = tree.name_of(file), key_of(tree, file)
    if len(key) > MAX_KEY:
        details = {"file": name, "count": MAX_KEY}
        raise ImportRefused(_("%(file)s: the path is longer than %(count)d characters.") % details)
    if key.startswith("@"):
        problem = _("%(file)s: names that start with “@” are reserved. Please rename it.")
        raise ImportRefused(problem % {"file": name})
    settings, body = split_front_matter(name, _lesson_text(file))
    title, body = _take_title(settings.text("title", MAX_TITLE), body)
    order = settings.number("order")
    release_day = settings.day("release", LAST_DAY)
    return LessonFile(
        key=key,
        title=title or title_from(PurePosixPath(key).name) or key[:MAX_TITLE],
        body=body.strip("\n").rstrip() + "\n",
        order=settings.number("sidebar_position") if order is None else order,
        release_at=None if release_day else settings.moment("release", zone),
        release_day=release_day,
        is_draft=settings.flag("draft"),
        pictures={unquote(each): _picture(tree, file, each) for each in _image_sources(body)},
        notes=list(settings.misspellings(SETTINGS)),
    )


def key_of(tree: Tree, file: Path) -> str:
    return str(PurePosixPath(tree.name_of(file)).with_suffix(""))


def _lesson_text(file: Path) -> str:
    text = read_text(file)
    # A failed export or sync leaves an empty file, which must not wipe the lesson.
    if not text.strip():
        raise UnreadableFile(_("The file is empty."))
    if len(text) > MAX_LESSON_CHARACTERS:
        raise UnreadableFile(_("The text is longer than 1,000,000 characters."))
    return text


def _take_title(stated: str, body: str) -> tuple[str, str]:
    """A first-level heading at the top is the title, unless the front matter gives another."""
    if (top := _FIRST_HEADING.match(body)) and (headings := Document(top[0]).headings):
        heading = headings[0].text
        if len(heading) <= MAX_TITLE and stated in ("", heading):
            return heading, body[top.end() :]
    return stated, body


def _image_sources(body: str) -> list[str]:
    return Document(body).image_sources if "![" in body or "<img" in body.lower() else []


def _picture(tree: Tree, lesson: Path, source: str) -> Path | None:
    name = unquote(source)
    if len(name) > MAX_KEY or name != clean(name) or _ADDRESS.match(source):
        return None
    relative = unquote(re.split("[?#]", source)[0]).replace("\\", "/")
    picture = (tree.root if relative.startswith("/") else lesson.parent) / relative.lstrip("/")
    return picture if tree.holds(picture) else None
