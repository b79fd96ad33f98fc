"""Read a document as a lesson, or a book as several."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from content.markup.videos import embed, video_at
from formats.base.errors import LeftOutNote
from formats.base.settings import Settings
from formats.base.tree import FileTree, title_from
from formats.documents.kinds import SUFFIXES
from formats.documents.sandbox import SandboxedReader
from formats.folder.lessons import MAX_KEY, MAX_TITLE, LessonFile, check_key, key_of, make_lesson

_PART = re.compile(r"--[0-9]{1,3}\Z")


def document_keys(tree: FileTree, files: Iterable[Path], taken: Collection[str]) -> dict[Path, str]:
    """Slides and their handout often share a name. The second keeps its extension in its key."""
    keys: dict[Path, str] = {}
    used = set(taken)
    for file in sorted(files, key=_preference):
        key = key_of(tree, file)
        keys[file] = tree.name_of(file) if key in used else key
        used.add(keys[file])
    return dict(sorted(keys.items()))


def book_key_of(key: str) -> str:
    """The key of the book that a lesson is a later part of, else its own."""
    return _PART.sub("", key)


def settings_of(tree: FileTree, file: Path) -> Settings:
    """A document has no front matter, so `modul.pdf.yml` stands beside `modul.pdf`."""
    for suffix in (".yml", ".yaml"):
        if tree.holds(beside := file.with_name(file.name + suffix)):
            return tree.settings_in(beside)
    return Settings(tree.name_of(file), {})


def read_document(
    reader: SandboxedReader, tree: FileTree, file: Path, key: str, zone: ZoneInfo
) -> list[LessonFile]:
    """Raises `UnreadableFile`, and `ImportRefused` if its settings are broken."""
    name, settings = tree.name_of(file), settings_of(tree, file)
    check_key(name, name)
    if (video := settings.text("video", 2000)) and not video_at(video):
        raise settings.refuse("video", _("the address of a YouTube, Vimeo or https video"))
    reading = reader.read(file)
    title = settings.text("title", MAX_TITLE) or reading.title or title_from(file.stem)
    extracted = {each.name: each for each in reading.scratch.path.iterdir()}
    lessons = []
    for number, body in enumerate(reading.bodies, 1):
        own_key = f"{key[: MAX_KEY - 5]}--{number}" if number > 1 else key
        counted = f" ({number}/{len(reading.bodies)})" if len(reading.bodies) > 1 else ""
        own_title = title[: MAX_TITLE - len(counted)].strip() + counted
        text = f"{embed(video)}\n\n{body}" if video else body
        lesson = make_lesson(tree, file, own_key, own_title, text, settings, zone)
        notes = [*lesson.notes, *(LeftOutNote(f"{name}: {each}") for each in reading.notes)]
        lessons.append(
            replace(
                lesson,
                pictures={n: extracted.get(n, path) for n, path in lesson.pictures.items()},
                notes=notes if number == 1 else [],
                attachments={name: file, **lesson.attachments},
                original=name,
                scratch=reading.scratch,
            )
        )
    return lessons


def _preference(file: Path) -> int:
    return (*SUFFIXES, file.suffix.lower()).index(file.suffix.lower())
