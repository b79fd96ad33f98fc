"""The files of a course folder. Nothing outside the folder is read, wherever a link points."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from django.utils.translation import gettext as _

from formats.base.decode import read_text
from formats.base.errors import ImportRefused, UnreadableFile
from formats.base.settings import Settings
from text.clean import clean

MAX_FILES = 20_000
MAX_DEPTH = 8
LONGEST_NAME = 255

# Hidden files, and what macOS, Windows and Office leave behind.
_JUNK = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")
_GENERIC = re.compile(
    r"(?i)(?:en|id)(?:[-_ ][a-z]{2})?|english|indonesian?|docs?|src|contents?|courses?|lessons"
    r"|i18n|translations|kursus|materi|konten"
)
_LANGUAGE_ENDING = re.compile(r"(?i)(?<=\w)[-_. ](?:en|id)(?:[-_ ](?:us|gb|id))?\Z")


@dataclass(frozen=True)
class FileTree:
    root: Path
    # Files that go by another name than their path.
    aliases: Mapping[Path, str] = field(default_factory=dict, compare=False)

    def files(self) -> list[Path]:
        entries = list(islice(self._walk(self.root), MAX_FILES + 1))
        if len(entries) > MAX_FILES:
            problem = _("The folder holds more than %(count)d files.")
            raise ImportRefused(problem % {"count": MAX_FILES})
        return sorted(Path(entry) for entry in entries if not entry.is_dir(follow_symlinks=False))

    def holds(self, path: Path) -> bool:
        """Whether a path leads to an ordinary file inside the folder."""
        # Unlike pathlib's, these don't raise on a loop of links or an overlong name.
        real = os.path.realpath(path)
        return Path(real).is_relative_to(self.root) and os.path.isfile(real)  # noqa: PTH113

    def find(self, name: str) -> Path | None:
        """Find a file by the name that `name_of` gives it, unless it is hidden."""
        if len(name) > LONGEST_NAME or any(part.startswith(_JUNK) for part in name.split("/")):
            return None
        # macOS writes an accent apart from its letter.
        spellings = (self.root / form for form in (name, unicodedata.normalize("NFD", name)))
        return next(filter(self.holds, spellings), None)

    def name_of(self, path: Path) -> str:
        name = self.aliases.get(path) or path.relative_to(self.root).as_posix()
        return clean(name).replace("\n", " ")

    def settings(self, folder: Path, stem: str) -> Settings:
        for file in sorted(folder.glob("*"), reverse=True):
            if file.name.lower() in (f"{stem}.yml", f"{stem}.yaml") and self.holds(file):
                return self.settings_in(file)
        return Settings(f"{stem}.yml", {})

    def settings_in(self, file: Path) -> Settings:
        try:
            return Settings.parse(self.name_of(file), read_text(file))
        except UnreadableFile as error:
            raise ImportRefused(f"{self.name_of(file)}: {error}") from None

    def _walk(self, folder: Path) -> Iterator[os.DirEntry[str]]:
        if len(folder.relative_to(self.root).parts) > MAX_DEPTH:
            details = {"path": self.name_of(folder), "count": MAX_DEPTH}
            raise ImportRefused(_("%(path)s is more than %(count)d folders deep.") % details)
        try:
            with os.scandir(folder) as entries:
                for entry in (entry for entry in entries if not entry.name.startswith(_JUNK)):
                    yield entry
                    if entry.is_dir(follow_symlinks=False):
                        yield from self._walk(Path(entry))
        except OSError as error:
            raise ImportRefused(f"{folder}: {error.strerror}.") from None


def says_nothing(name: str) -> bool:
    """Whether a folder is named for a language or for holding things, and not for its subject."""
    return bool(_GENERIC.fullmatch(name))


def without_language(name: str) -> str:
    """A folder's name without the language that ends it, as in `python-id`."""
    return _LANGUAGE_ENDING.sub("", name)


def title_from(name: str) -> str:
    """Make a title of a file's name: `01-dasar_iklan` gives "Dasar iklan", `kuis.gift` "Kuis"."""
    name = re.sub(r"(?i)(?<=.)\.(?:gift|aiken|moodle|qti)\Z", "", name)
    text = re.sub(r"[-_ ]+", " ", re.sub(r"^\d+[-_. ]+(?=\D)", "", clean(name))).strip()
    return (text[:1].upper() + text[1:])[:200]
