"""Copy a package's pictures and attachments into the course folder."""

import os
import posixpath
import re
import shutil
from pathlib import Path

from content.limits import LESSON_SUFFIXES
from formats.documents.sandbox import SandboxedReader, SandboxResult
from formats.packages.plan import Asset, short_id
from formats.quizzes.quiz_file import is_named_as_quiz

FOLDER = "files"

_UNSAFE = re.compile(r"^[.~_\s]+|[^\w .,()+&@'-]")


class AssetWriter:
    def __init__(self, root: Path, reader: SandboxedReader) -> None:
        self.root, self.reader = root, reader
        # By the name that each has in its own system.
        self.placed: dict[str, str] = {}

    def put(self, file: Asset, source: Path) -> str:
        """Copy a file in, once, and return its path from the top of the folder."""
        if file.name not in self.placed:
            name = safe_name(file.file_name)
            # Two names that differ only in what is not safe must stay two files.
            scope = posixpath.dirname(file.name) if name == file.file_name else file.name
            target = self._target(f"{FOLDER}/{short_id(scope)}/{name}")
            if not target.exists():
                _link_or_copy(source, target)
            self.placed[file.name] = target.relative_to(self.root).as_posix()
        return self.placed[file.name]

    def read(self, name: str) -> SandboxResult:
        """Convert a document that was put here. Its pictures go to the top, beside the lessons."""
        # Its students could download the file, notes and all.
        result = self.reader.read(self.root / name, speaker_notes=True)
        for picture in result.scratch.path.iterdir():
            shutil.copyfile(picture, self.root / picture.name)
        return result

    def _target(self, name: str) -> Path:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        return self.root / name


def safe_name(name: str) -> str:
    """An attachment's name as a course folder can hold it."""
    stem, suffix = posixpath.splitext(" ".join(_UNSAFE.sub("-", name).split()))
    name = (stem.encode()[:150].decode(errors="ignore") or "file") + suffix[:12]
    # Under these names, the course folder would take it for a lesson or a quiz.
    is_claimed = suffix.lower() in LESSON_SUFFIXES or is_named_as_quiz(name.lower())
    return f"{name.removesuffix('.txt').replace('.', '-')}.txt" if is_claimed else name


def _link_or_copy(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError:  # a file system without hard links
        shutil.copyfile(source, target)
