"""Read one Markdown file as a lesson, or as an assignment's page and settings."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from content.limits import LAST_DAY, MAX_LESSON_CHARACTERS
from content.markup.document import Document
from content.markup.links import path_in_folder
from content.markup.parser import check_nesting
from formats.base.decode import read_text
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.settings import TRUTH, Settings, split_front_matter
from formats.base.tree import FileTree, title_from
from formats.documents.sandbox import ScratchFolder
from formats.folder import assignments
from text.clean import clean

MAX_KEY = 255
MAX_TITLE = 200
# Ours, and then those of site generators.
_ORDERS = ("order", "sidebar_position", "nav_order", "weight")
SETTINGS = (
    *("title", *_ORDERS, "release", "draft", "published", "archived"),
    *("original", "attachments"),
)

_FIRST_HEADING = re.compile(r"\s*+(?:#[ \t][^\n]+|[^\n]+\n=+[ \t]*)(?:\n|\Z)")
_FOOTNOTE_MARK = re.compile(r"(?<!\\)\[\^\w+\](?=\s*$)")
_NAMES_A_FILE = re.compile(r"(?i)\][(:]|<img")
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
    settings: Settings
    # Files to download, by their path in the folder. `original` is the name of one, or empty.
    attachments: dict[str, Path] = field(default_factory=dict)
    original: str = ""
    # The files in the folder that its text links to.
    linked: tuple[Path, ...] = ()
    # The document that it was made from, even if that is not offered.
    document: Path | None = None
    # A document's pictures lie here for as long as the lesson is held.
    scratch: ScratchFolder | None = None
    assignment: assignments.AssignmentSettings | None = None
    is_archived: bool = False

    @property
    def module_key(self) -> str:
        return self.key.partition("/")[0] if "/" in self.key else ""


def read_lesson(tree: FileTree, file: Path, zone: ZoneInfo) -> LessonFile:
    """Read a lesson. Raises `UnreadableFile` if it isn't text, `ImportRefused` for bad settings."""
    name, key = tree.name_of(file), lesson_key(tree, file)
    check_key(name, key)
    settings, body = split_front_matter(name, _lesson_text(file))
    if not settings.values:
        assignments.refuse_stray_notes(name, body)
    own = assignments.SETTINGS if assignments.has_ending(key) else {}
    settings = settings.resolve([*SETTINGS, *own], own)
    assignment = assignments.read_assignment(settings, zone) if own else None
    key = assignments.stated_key(settings, key)
    # An assignment's `weight` is not its order.
    settings = replace(settings, values={n: e for n, e in settings.values.items() if n not in own})
    title, body = _take_title(settings.text("title", MAX_TITLE), body)
    return replace(make_lesson(tree, file, key, title, body, settings, zone), assignment=assignment)


def check_key(name: str, key: str) -> None:
    if len(key) > MAX_KEY:
        details = {"file": name, "count": MAX_KEY}
        raise ImportRefused(_("%(file)s: the path is longer than %(count)d characters.") % details)
    if key.startswith("@"):
        problem = _("%(file)s: names that start with “@” are reserved. Please rename it.")
        raise ImportRefused(problem % {"file": name})


def make_lesson(
    tree: FileTree, file: Path, key: str, title: str, body: str, settings: Settings, zone: ZoneInfo
) -> LessonFile:
    try:
        check_nesting(body)
    except ValidationError as error:
        raise UnreadableFile(error.messages[0]) from None
    release_day = settings.day("release", LAST_DAY)
    document = Document(body if _NAMES_A_FILE.search(body) else "")
    files = named_files(tree, key, settings)
    original = files.get(settings.lines("original", MAX_KEY + 1))
    linked = (tree.find(path_in_folder(key, link)) for link in document.links)
    missing = _("%(file)s: “%(name)s” is not in the folder, so it is not attached.")
    notes = [missing % {"file": settings.file, "name": n} for n, path in files.items() if not path]
    is_draft = settings.flag("draft") or TRUTH.get(settings.text("published").lower()) is False
    is_archived = settings.flag("archived")
    return LessonFile(
        key=key,
        title=title
        or title_from(assignments.without_ending(PurePosixPath(key).name))
        or key[:MAX_TITLE],
        body=body.strip("\n").rstrip() + "\n",
        order=_order(settings),
        release_at=settings.moment("release", zone),
        release_day=release_day,
        is_draft=is_draft or is_archived,
        is_archived=is_archived,
        pictures={unquote(src): _picture(tree, file, src) for src in document.image_sources},
        notes=notes,
        settings=settings,
        attachments={tree.name_of(path): path for path in files.values() if path},
        original=tree.name_of(original) if original else "",
        linked=tuple(filter(None, linked)),
    )


def _order(settings: Settings) -> float | None:
    numbers = (settings.number(name) for name in _ORDERS)
    return next((number for number in numbers if number is not None), None)


def named_files(tree: FileTree, key: str, settings: Settings) -> dict[str, Path | None]:
    """The files that `original` and `attachments` name. None for one that is not in the folder."""
    names = filter(None, [settings.lines("original", MAX_KEY + 1), *settings.names("attachments")])
    return {name: tree.find(path_in_folder(key, quote(name))) for name in names}


def lesson_key(tree: FileTree, file: Path) -> str:
    return str(PurePosixPath(tree.name_of(file)).with_suffix(""))


def _lesson_text(file: Path) -> str:
    text = read_text(file)
    # A failed export or sync leaves an empty file, which must not wipe the lesson.
    if not text.strip():
        raise UnreadableFile(_("The file is empty."))
    if len(text) > MAX_LESSON_CHARACTERS:
        raise UnreadableFile(_("The text is longer than 1,000,000 characters."))
    return text


def protect_first_heading(title: str, body: str) -> str:
    """The text to write for a body whose first heading would be taken for its title."""
    heading = body.removesuffix(_take_title(title, body)[1])
    return f"{heading}\n{body}" if heading else body


def _take_title(title: str, body: str) -> tuple[str, str]:
    """Split off a top first-level heading as the title, unless the front matter gives another."""
    top = _FIRST_HEADING.match(body)
    if top and (headings := Document(_FOOTNOTE_MARK.sub("", top[0])).headings):
        heading = headings[0].text
        if len(heading) <= MAX_TITLE and title in ("", heading):
            # A title is plain text, so a heading with a footnote stays in the lesson too.
            return heading, body if _FOOTNOTE_MARK.search(top[0]) else body[top.end() :]
    return title, body


def _picture(tree: FileTree, lesson: Path, source: str) -> Path | None:
    name = unquote(source)
    if len(name) > MAX_KEY or name != clean(name) or _ADDRESS.match(source):
        return None
    relative = unquote(re.split("[?#]", source)[0]).replace("\\", "/")
    picture = (tree.root if relative.startswith("/") else lesson.parent) / relative.lstrip("/")
    return picture if tree.holds(picture) else None
