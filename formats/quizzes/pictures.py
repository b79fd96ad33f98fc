"""Find the pictures that a quiz's texts show, and name each by its content."""

import base64
import html
import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from django.core.exceptions import ValidationError

from content.markup.document import Document
from content.markup.paste import UPLOADED
from content.pictures import CheckedPicture, read_picture
from formats.base.tree import FileTree

# Given an address in a text: the picture's file or content, or None if it is not at hand.
PictureFinder = Callable[[str], Path | bytes | None]

_IMG_SOURCE = re.compile(r"""(?i)(<img\s[^<>]*?(?<=\s)src\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_QUOTES = "\"'"
# How Moodle and cartridges say “among this text's own files”.
_BASE = re.compile(r"\A(?:@@PLUGINFILE@@|\$IMS[-_]CC[-_]FILEBASE\$)/")


def no_pictures(address: str) -> None:
    """The finder for a text that came without files."""


def path_in(address: str) -> str:
    return _BASE.sub("", unquote(re.split("[?#]", address)[0]).replace("\\", "/"))


def pictures_beside(file: Path, tree: FileTree) -> PictureFinder:
    """Find pictures as a lesson does: from the file, and never outside the folder."""

    def find(address: str) -> Path | None:
        path = path_in(address)
        found = (tree.root if path.startswith("/") else file.parent) / path.lstrip("/")
        return found if "\0" not in path and tree.holds(found) else None

    return find


def from_base64(text: str) -> bytes | None:
    try:
        return base64.b64decode(text)
    except ValueError:
        return None


@dataclass
class TextPictures:
    """Collects the pictures of some texts, and rewrites their addresses to their names."""

    find: PictureFinder = no_pictures
    found: dict[str, CheckedPicture] = field(default_factory=dict)
    is_any_lost: bool = False

    def in_html(self, source: str) -> str:
        def rename(tag: re.Match[str]) -> str:
            return f'{tag[1]}"{self._keep(html.unescape(tag[2].strip(_QUOTES)))}"'

        return _IMG_SOURCE.sub(rename, source)

    def in_markdown(self, text: str) -> str:
        has_any = "![" in text or "<img" in text.lower()
        for address in dict.fromkeys(Document(text).image_sources if has_any else ()):
            if name := self._keep(address):
                written = "|".join(map(re.escape, (address, unquote(address))))
                place = rf"(\]\(\s*<?|\]:\s*<?|src=[\"']?)(?:{written})(?![^\s)>\"'])"
                text = re.sub(place, rf"\g<1>{name}", text)
        return text

    def _keep(self, address: str) -> str:
        is_embedded = address.startswith("data:")
        source = from_base64(address.partition(",")[2]) if is_embedded else self.find(address)
        with suppress(OSError, ValidationError):
            if source:
                with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
                    picture = read_picture(file)
                name = _name("" if is_embedded else PurePosixPath(path_in(address)).name, picture)
                self.found[name] = picture
                return name
        self.is_any_lost = True
        return ""


def _name(file_name: str, picture: CheckedPicture) -> str:
    """The name that the admin would give it. One from an export has that name already."""
    name = picture.name_after(file_name)
    is_named = UPLOADED.fullmatch(file_name) and file_name.endswith(name.rpartition("-")[2])
    return file_name if is_named else name
