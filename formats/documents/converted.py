"""The result of converting a document, and the store for its pictures."""

import io
from dataclasses import dataclass, field
from pathlib import Path

from django.core.exceptions import ValidationError
from PIL import Image

from content.pictures import PHONE, decode_for, read_picture, shrink
from formats.documents.omissions import SourceText

# What Office files hold besides the kinds that a lesson shows as they are.
_CONVERTIBLE = ["PNG", "JPEG", "GIF", "BMP", "TIFF"]


@dataclass(frozen=True)
class ConvertedDocument:
    body: str
    title: str = ""
    # What was left out, for the import's report.
    notes: list[str] = field(default_factory=list)
    # The file holds text that it doesn't show, such as a hidden slide with the answers.
    has_hidden: bool = False
    # The file's text, less what is left out on purpose. What the body lacks of it is reported.
    source: list[SourceText] = field(default_factory=list)


def listed(numbers: list[int]) -> str:
    """The numbers of pages, slides or cells for a note."""
    return ", ".join(map(str, numbers[:20])) + " …" * (len(numbers) > 20)


@dataclass
class PictureStore:
    """Writes a document's pictures into a folder, each named by its content."""

    folder: Path
    lost: int = 0

    def keep(self, content: bytes) -> str:
        """Save a picture and return its name, or "" if a browser couldn't show it."""
        try:
            return self._write(content)
        except ValidationError:
            pass
        try:
            with Image.open(io.BytesIO(content), formats=_CONVERTIBLE) as image:
                decode_for(image, PHONE)
                return self.keep_image(image)
        except (OSError, SyntaxError, ValueError, ValidationError, Image.DecompressionBombError):
            pass
        self.lost += 1
        return ""

    def keep_image(self, image: Image.Image) -> str:
        image = shrink(image, PHONE)
        content = io.BytesIO()
        image.save(content, "WEBP", quality=85, method=2, exif=b"", xmp=b"")
        return self._write(content.getvalue())

    def _write(self, content: bytes) -> str:
        picture = read_picture(io.BytesIO(content))
        name = f"img-{picture.digest[:8]}.{picture.extension}"
        (self.folder / name).write_bytes(picture.content)
        return name
