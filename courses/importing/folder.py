"""Read a course folder into plain values. Nothing here touches the database."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice, pairwise
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _
from natsort import natsort_keygen, ns

from courses.importing.files import (
    ImportRefused,
    Settings,
    UnreadableFile,
    read_text,
    split_front_matter,
)
from courses.markup.document import Document
from courses.text.clean import clean

MAX_FILES = 20_000
MAX_DEPTH = 8
MAX_KEY = 255
LESSON_SUFFIXES = (".md", ".markdown")

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_SETTINGS_FILES = ("course.yml", "course.yaml", "module.yml", "module.yaml")
_LANGUAGES = {
    **dict.fromkeys(["id", "indonesia", "indonesian", "bahasa indonesia"], "id"),
    **dict.fromkeys(["en", "english", "inggris", "bahasa inggris"], "en"),
}
_ZONES = {"wib": "Asia/Jakarta", "wita": "Asia/Makassar", "wit": "Asia/Jayapura"}
_FIRST_HEADING = re.compile(r"\s*(?:#[ \t]+[^\n]+|[^\n]+\n=+[ \t]*)(?:\n|\Z)")
_natural = natsort_keygen(alg=ns.IGNORECASE)


@dataclass(frozen=True)
class LessonFile:
    key: str
    title: str
    body: str
    order: float | None
    release_at: datetime | None
    is_draft: bool
    # By the name that the lesson's Markdown gives each.
    pictures: dict[str, Path]

    @property
    def module_key(self) -> str:
        return self.key.partition("/")[0] if "/" in self.key else ""


@dataclass(frozen=True)
class ModuleFolder:
    key: str
    title: str
    lessons: list[LessonFile]


@dataclass
class CourseFolder:
    # Only what course.yml states, by the course's field names.
    settings: dict[str, str]
    default_title: str
    modules: list[ModuleFolder] = field(default_factory=list)
    # False for a single file, whose import leaves the other lessons alone.
    is_whole: bool = True
    unreadable_keys: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)


def read_folder(path: Path, default_timezone: str) -> CourseFolder:
    """Read a folder, or one Markdown file. Raises `ImportRefused` with the file and the cause."""
    if not path.exists():
        raise ImportRefused(_("There is no folder or file at %(path)s.") % {"path": path})
    path = path.resolve()
    root = path if path.is_dir() else path.parent
    settings = _course_settings(_read_settings(root, root, "course")) if path == root else {}
    folder = CourseFolder(settings, _title_from(path.stem), is_whole=path == root)
    zone = ZoneInfo(settings.get("timezone", default_timezone))
    lessons: dict[str, LessonFile] = {}
    for file in _lesson_files(root, folder) if folder.is_whole else [path]:
        if file.suffix.lower() in LESSON_SUFFIXES and (lesson := _lesson(root, file, zone, folder)):
            if lesson.key in lessons:
                raise ImportRefused(
                    _("Two files are both the lesson %(key)s.") % {"key": lesson.key}
                )
            lessons[lesson.key] = lesson
    if not lessons:
        problem = _("%(path)s holds no Markdown lesson that can be read.") % {"path": path}
        raise ImportRefused(" ".join([problem, *folder.notes[:3]]))
    folder.modules = _modules(root, list(lessons.values()))
    return folder


def _course_settings(settings: Settings) -> dict[str, str]:
    stated = {"title": settings.text("title"), "description": settings.text("description", 2000)}
    if language := settings.text("language").lower():
        if not (code := _LANGUAGES.get(re.split("[-_]", language)[0])):
            raise settings.refuse("language", _("id or en"))
        stated["language"] = code
    if zone := settings.text("timezone").lower():
        zones = {name.lower(): name for name in available_timezones()} | _ZONES
        if zone not in zones:
            raise settings.refuse("timezone", _("a time zone like Asia/Jakarta"))
        stated["timezone"] = zones[zone]
    return {name: value for name, value in stated.items() if value}


def _read_settings(root: Path, folder: Path, stem: str) -> Settings:
    for file in (folder / f"{stem}.yml", folder / f"{stem}.yaml"):
        if file.is_file() and file.resolve().is_relative_to(root):
            try:
                return Settings.parse(_name(root, file), read_text(file))
            except UnreadableFile as error:
                raise ImportRefused(f"{_name(root, file)}: {error}") from None
    return Settings(f"{stem}.yml", {})


def _lesson_files(root: Path, folder: CourseFolder) -> Iterator[Path]:
    files = list(islice(_walk(root, root), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise ImportRefused(_("The folder holds more than %(count)d files.") % {"count": MAX_FILES})
    for file in sorted(files):
        if not file.resolve().is_relative_to(root) or not file.is_file():
            _skip(folder, _name(root, file), _("It is not an ordinary file inside the folder."))
        elif file.suffix.lower() in LESSON_SUFFIXES:
            yield file
        elif file.suffix.lower() not in _PICTURE_SUFFIXES and file.name not in _SETTINGS_FILES:
            _skip(folder, _name(root, file), _("It is not a Markdown lesson."))


def _walk(root: Path, folder: Path) -> Iterator[Path]:
    if len(folder.relative_to(root).parts) > MAX_DEPTH:
        details = {"path": _name(root, folder), "count": MAX_DEPTH}
        raise ImportRefused(_("%(path)s is more than %(count)d folders deep.") % details)
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise ImportRefused(f"{folder}: {error.strerror}") from None
    for entry in entries:
        # Hidden files, and what macOS and Office leave behind.
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(root, Path(entry))
        else:
            yield Path(entry)


def _lesson(root: Path, file: Path, zone: ZoneInfo, folder: CourseFolder) -> LessonFile | None:
    name = _name(root, file)
    key = str(PurePosixPath(name).with_suffix(""))
    if len(key) > MAX_KEY:
        details = {"file": name, "count": MAX_KEY}
        raise ImportRefused(_("%(file)s: the path is longer than %(count)d characters.") % details)
    try:
        settings, body = split_front_matter(name, read_text(file))
    except UnreadableFile as error:
        folder.unreadable_keys.add(key)
        _skip(folder, name, str(error))
        return None
    title, body = _take_title(settings.text("title"), body)
    order = settings.number("order")
    return LessonFile(
        key=key,
        title=title or _title_from(PurePosixPath(key).name),
        body=body.strip("\n").rstrip() + "\n",
        order=settings.number("sidebar_position") if order is None else order,
        release_at=settings.moment("release", zone),
        is_draft=settings.flag("draft"),
        pictures=_pictures(root, file, body, folder),
    )


def _take_title(stated: str, body: str) -> tuple[str, str]:
    """A first-level heading at the top is the title, unless the front matter gives another."""
    if (top := _FIRST_HEADING.match(body)) and (headings := Document(top[0]).headings):
        heading = headings[0].text
        if len(heading) <= 200 and stated in ("", heading):
            return heading, body[top.end() :]
    return stated, body


def _pictures(root: Path, file: Path, body: str, folder: CourseFolder) -> dict[str, Path]:
    found, missing = {}, []
    for source in Document(body).image_sources if "![" in body or "<img" in body.lower() else []:
        name = unquote(source)
        if re.match(r"[a-zA-Z][\w+.-]*:|//", source) or len(name) > MAX_KEY or name != clean(name):
            missing.append(source[:60])
            continue
        relative = unquote(urlsplit(source).path).replace("\\", "/")
        picture = (
            (root if relative.startswith("/") else file.parent) / relative.lstrip("/")
        ).resolve()
        if picture.is_relative_to(root) and picture.is_file():
            found[name] = picture
        else:
            missing.append(name)
    if missing:
        folder.notes.append(
            _("%(file)s: pictures that are not in the folder are not shown: %(names)s")
            % {
                "file": _name(root, file),
                "names": ", ".join(missing[:3]) + " …" * (len(missing) > 3),
            }
        )
    return found


def _modules(root: Path, lessons: list[LessonFile]) -> list[ModuleFolder]:
    lessons.sort(key=lambda each: (each.order is None, each.order or 0, _natural(each.key)))
    ordered = []
    for key in dict.fromkeys(lesson.module_key for lesson in lessons):
        own = [lesson for lesson in lessons if lesson.module_key == key]
        settings = _read_settings(root, root / key, "module")
        order = settings.number("order")
        title = settings.text("title") or _title_from(key)
        ordered.append((order, ModuleFolder(key, title, own)))
    _order_by_lessons(ordered)
    ordered.sort(
        key=lambda pair: (bool(pair[1].key), pair[0] is None, pair[0] or 0, _natural(pair[1].key))
    )
    return [module for _order, module in ordered]


def _order_by_lessons(ordered: list[tuple[float | None, ModuleFolder]]) -> None:
    """Where lessons are numbered straight through the course, their modules follow them."""
    numbers = [[lesson.order for lesson in module.lessons] for _order, module in ordered]
    spans = sorted(
        (own[0], own[-1]) for own in numbers if own[0] is not None and own[-1] is not None
    )
    in_sequence = all(a[1] < b[0] for a, b in pairwise(spans))
    if len(spans) == len(ordered) and in_sequence and all(order is None for order, _m in ordered):
        ordered[:] = [(module.lessons[0].order, module) for _order, module in ordered]


def _title_from(name: str) -> str:
    """`01-dasar_iklan` reads "Dasar iklan"."""
    text = re.sub(r"[-_ ]+", " ", re.sub(r"^\d+[-_. ]+(?=\D)", "", clean(name))).strip()[:200]
    return text[:1].upper() + text[1:]


def _name(root: Path, file: Path) -> str:
    return " ".join(clean(file.relative_to(root).as_posix()).split("\n"))


def _skip(folder: CourseFolder, name: str, cause: str) -> None:
    folder.notes.append(_("%(file)s was skipped. %(cause)s") % {"file": name, "cause": cause})
