"""Check and store the pictures of lessons."""

import hashlib
import io
import struct
from dataclasses import dataclass
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from PIL import ExifTags, Image

from courses.models import Lesson, LessonImage

MAX_PICTURE_BYTES = 10 * 1024 * 1024
# SVG is left out because it can hold scripts.
_FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]
_DAMAGED = (OSError, SyntaxError, ValueError, IndexError, struct.error)
_QUARTER_TURNS = (5, 6, 7, 8)


@dataclass(frozen=True)
class CheckedPicture:
    content: bytes
    extension: str
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]


def read_picture(file: IO[bytes]) -> CheckedPicture:
    """Judge a file by its content, not by its name. Raises `ValidationError`."""
    content = file.read(MAX_PICTURE_BYTES + 1)
    if len(content) > MAX_PICTURE_BYTES:
        raise ValidationError(_("The picture is larger than 10 MB."))
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            image.verify()
            extension = str(image.format).lower().replace("mpo", "jpeg")
            return CheckedPicture(content, extension, *_shown_size(image))
    except Image.DecompressionBombError:
        raise ValidationError(_("The picture has too many pixels.")) from None
    except _DAMAGED:
        raise ValidationError(_("This is not a PNG, JPEG, GIF or WebP picture.")) from None


def _shown_size(image: Image.Image) -> tuple[int, int]:
    """A phone stores an upright photo on its side, and the browser turns it."""
    is_photo = image.format in ("JPEG", "MPO")
    if is_photo and image.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS:
        return image.height, image.width
    return image.size


def attach_picture(lesson: Lesson, name: str, picture: CheckedPicture) -> LessonImage:
    """Files are named by their content, so storing one again changes nothing."""
    path = f"pictures/{picture.digest}.{picture.extension}"
    if not default_storage.exists(path):
        path = default_storage.save(path, ContentFile(picture.content))
    fields = {"file": path, "width": picture.width, "height": picture.height}
    return LessonImage.objects.update_or_create(lesson=lesson, name=name, defaults=fields)[0]
