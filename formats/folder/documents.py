"""Read a document as a lesson, or a book as several."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from content.markup.videos import embed_video, parse_video
from formats.base.errors import LeftOutNote
from formats.base.settings import Settings
from formats.base.tree import FileTree, title_from
from formats.documents.kinds import SUFFIXES
from formats.documents.sandbox import SandboxedReader
from formats.folder.assignments import refuse_stray_notes
from formats.folder.lessons import (
    MAX_KEY,
    MAX_TITLE,
    SETTINGS,
    LessonFile,
    check_key,
    lesson_key,
    make_lesson,
    named_files,
)

_PART = re.compile(r"--[0-9]{1,3}\Z")


def document_keys(tree: FileTree, files: Iterable[Path], taken: Collection[str]) -> dict[Path, str]:
    """Give each document a lesson key. Of two with one name, the second keeps its extension."""
    keys: dict[Path, str] = {}
    used = set(taken)
    for file in sorted(files, key=_preference):
        key = lesson_key(tree, file)
        keys[file] = tree.name_of(file) if key in used else key
        used.add(keys[file])
    return dict(sorted(keys.items()))


def book_key_of(key: str) -> str:
    """The key of the book that a lesson is a later part of, else its own."""
    return _PART.sub("", key)


def sidecar_settings(tree: FileTree, file: Path) -> Settings:
    """Read `modul.pdf.yml` for `modul.pdf`, since a document has no front matter."""
    for suffix in (".yml", ".yaml"):
        if tree.holds(beside := file.with_name(file.name + suffix)):
            return tree.settings_in(beside).resolve([*SETTINGS, "video", "speaker_notes"])
    return Settings(tree.name_of(file), {})


def read_document(
    reader: SandboxedReader, tree: FileTree, file: Path, key: str, zone: ZoneInfo
) -> list[LessonFile]:
    """Read a document's lessons. Raises `UnreadableFile`, or `ImportRefused` for bad settings."""
    name, settings = tree.name_of(file), sidecar_settings(tree, file)
    check_key(name, name)
    if (video := settings.text("video", 2000)) and not parse_video(video):
        raise settings.refuse("video", _("the address of a YouTube, Vimeo or https video"))
    result = reader.read(file, settings.flag("speaker_notes"))
    title = settings.text("title", MAX_TITLE) or result.title or title_from(file.stem)
    extracted = {path.name: path for path in result.scratch.path.iterdir()}
    offered = {name: file}
    remarks = list(result.notes)
    if result.has_hidden and file not in named_files(tree, key, settings).values():
        offered = {}
        remarks.append(
            _(
                "It holds hidden content or comments, so students can’t download it. "
                "To offer it, save it without them."
            )
        )
    lessons = []
    for number, body in enumerate(result.bodies, 1):
        part_key = f"{key[: MAX_KEY - 5]}--{number}" if number > 1 else key
        suffix = f" ({number}/{len(result.bodies)})" if len(result.bodies) > 1 else ""
        part_title = title[: MAX_TITLE - len(suffix)].strip() + suffix
        text = f"{embed_video(video)}\n\n{body}" if video else body
        refuse_stray_notes(tree.name_of(file), text)
        lesson = make_lesson(tree, file, part_key, part_title, text, settings, zone)
        notes = [*lesson.notes, *(LeftOutNote(f"{name}: {note}") for note in remarks)]
        lessons.append(
            replace(
                lesson,
                pictures={n: extracted.get(n, path) for n, path in lesson.pictures.items()},
                notes=notes if number == 1 else [],
                attachments=offered | lesson.attachments,
                original=name if offered else "",
                document=file,
                scratch=result.scratch,
            )
        )
    return lessons


def _preference(file: Path) -> int:
    return (*SUFFIXES, file.suffix.lower()).index(file.suffix.lower())
