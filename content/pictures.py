"""Check the pictures of lessons, and make them fit a phone."""

import hashlib
import io
import re
import struct
from dataclasses import dataclass
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_PICTURE_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 64_000_000
# Sharp on a phone's dense screen, and tall enough for an infographic.
PHONE = (1280, 6000)
LIGHT_BYTES = 200 * 1024
# SVG is left out because it can hold scripts.
_FORMATS = ["PNG", "JPEG", "GIF", "WEBP"]
_DAMAGED = (OSError, SyntaxError, ValueError, IndexError, struct.error)
# Anything else in a file may say where it was made, or by whom.
_HARMLESS = re.compile(
    "jfif.*|adobe.*|progressi.*|dpi|aspect|gamma|srgb|chromaticity|icc_profile|interlace"
    "|transparency|background|version|loop|duration|timestamp"
)


@dataclass(frozen=True)
class CheckedPicture:
    content: bytes
    extension: str
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]


def read_picture(file: IO[bytes], bounds: tuple[int, int] = PHONE) -> CheckedPicture:
    """Read a picture: upright, within `bounds` and without metadata. Raises `ValidationError`.

    A file is judged by its content, not by its name. Reading a result again changes nothing.
    """
    content = file.read(MAX_PICTURE_BYTES + 1)
    if len(content) > MAX_PICTURE_BYTES:
        raise ValidationError(_("The picture is larger than 10 MB."))
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            size = image.size
            # A JPEG can be decoded at a fraction of its size. It may yet have to be turned.
            image.draft(None, (bounds[0], bounds[0]))
            image.load()
            if _can_keep_as_is(image, size, len(content), bounds):
                return CheckedPicture(content, str(image.format).lower(), *size)
            return _redraw(image, bounds)
    except Image.DecompressionBombError:
        raise ValidationError(_("The picture has too many pixels.")) from None
    except _DAMAGED:
        raise ValidationError(_("This is not a PNG, JPEG, GIF or WebP picture.")) from None


def _can_keep_as_is(
    image: Image.Image, size: tuple[int, int], length: int, bounds: tuple[int, int]
) -> bool:
    if image.format == "MPO" or image.getexif():
        return False
    # Redrawing would stop an animation, which a lesson may need and a logo doesn't.
    if getattr(image, "is_animated", False):
        return bounds == PHONE
    is_light = length <= LIGHT_BYTES or image.format == "WEBP"
    is_bare = all(_HARMLESS.fullmatch(str(key)) for key in image.info)
    return is_light and is_bare and size[0] <= bounds[0] and size[1] <= bounds[1]


def _redraw(original: Image.Image, bounds: tuple[int, int]) -> CheckedPicture:
    profile = original.info.get("icc_profile") if original.mode.startswith("RGB") else None
    image = ImageOps.exif_transpose(original)
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail(bounds, Image.Resampling.LANCZOS)
    content = io.BytesIO()
    # What isn't a photo is mostly a screenshot, whose small print must stay sharp.
    quality = 80 if original.format in ("JPEG", "MPO") else 90
    image.save(content, "WEBP", quality=quality, icc_profile=profile or b"", exif=b"", xmp=b"")
    return CheckedPicture(content.getvalue(), "webp", *image.size)
