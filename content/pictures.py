"""Check the pictures of lessons and of students' messages, and make them small."""

import hashlib
import io
import math
import re
import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.text import slugify
from django.utils.translation import gettext as _
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

MAX_PICTURE_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 64_000_000
# Each takes four bytes or more. Only a JPEG can be decoded at a fraction of its size.
MAX_DECODED_PIXELS = 25_000_000
MAX_SCREENSHOT_PIXELS = 16_000_000
# What is kept of a student's picture: a laptop's whole screen, or a long one of a phone.
SCREENSHOT_AREA, SCREENSHOT_SIDE = 2_100_000, 4096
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
# One at a time in a process, so that many uploads take no more memory than one.
_decoding = threading.Lock()


@dataclass(frozen=True)
class CheckedPicture:
    content: bytes
    extension: str
    width: int
    height: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]

    def name_after(self, file_name: str) -> str:
        """A name for it that ends in the start of its digest, since phones call all image.jpg."""
        stem = slugify(PurePath(file_name).stem)[:60] or "img"
        return f"{stem}-{self.digest[:8]}.{self.extension}"


def read_picture(file: IO[bytes], bounds: tuple[int, int] = PHONE) -> CheckedPicture:
    """Read a picture: upright, within `bounds` and without metadata. Raises `ValidationError`.

    A file is judged by its content, not by its name. Reading a result again changes nothing.
    """
    content = _read_bytes(file)
    with _opened(content, MAX_PIXELS) as image:
        size = image.size
        decode_for(image, bounds)
        if _can_keep_as_is(image, size, len(content), bounds):
            return CheckedPicture(content, str(image.format).lower(), *size)
        return _redraw(image, bounds)


def read_screenshot(file: IO[bytes]) -> CheckedPicture:
    """Redraw a student's picture as an upright JPEG, which every model that can see takes.

    Nothing of the file is kept but its pixels. Raises `ValidationError`.
    """
    with _opened(_read_bytes(file), MAX_SCREENSHOT_PIXELS) as original:
        ImageOps.exif_transpose(original, in_place=True)
        width, height = original.size
        scale = min(math.sqrt(SCREENSHOT_AREA / (width * height)), 1)
        longest = min(int(max(width, height) * scale), SCREENSHOT_SIDE)
        image = shrink(original, (longest, longest))
        page = Image.new("RGB", image.size, "white")
        page.paste(image, mask=image if image.mode == "RGBA" else None)
    page.save(content := io.BytesIO(), "JPEG", quality=85, optimize=True)
    return CheckedPicture(content.getvalue(), "jpeg", *page.size)


def decode_for(image: Image.Image, bounds: tuple[int, int]) -> None:
    """Load an image that is to fit `bounds`. Raises `ValidationError` if it would take too much."""
    _check_pixels(image, MAX_PIXELS)
    if _samples_held(image) > 4 * MAX_DECODED_PIXELS:
        raise _too_many_pixels(MAX_DECODED_PIXELS)
    image.draft(None, (bounds[0], bounds[0]))  # it may yet have to be turned
    _check_pixels(image, MAX_DECODED_PIXELS)
    image.load()


def shrink(image: Image.Image, bounds: tuple[int, int]) -> Image.Image:
    """Fit an image within `bounds`, as RGB or RGBA. To save a copy, it may change in place."""
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 256)
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    image.thumbnail(bounds, Image.Resampling.LANCZOS)
    return image


def _read_bytes(file: IO[bytes]) -> bytes:
    content = file.read(MAX_PICTURE_BYTES + 1)
    if len(content) > MAX_PICTURE_BYTES:
        raise ValidationError(_("The picture is larger than 10 MB."))
    return content


@contextmanager
def _opened(content: bytes, most_pixels: int) -> Iterator[Image.Image]:
    """Read a picture's header and check its size. Damage found in the block is refused too."""
    try:
        with _decoding, Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            _check_pixels(image, most_pixels)
            yield image
    except Image.DecompressionBombError:
        raise _too_many_pixels(most_pixels) from None
    except _DAMAGED:
        raise ValidationError(_("This is not a PNG, JPEG, GIF or WebP picture.")) from None


def _check_pixels(image: Image.Image, most: int) -> None:
    # A row takes memory of its own, to hold and to resize, however few pixels it has.
    if max(image.width, 16) * image.height > most:
        raise _too_many_pixels(most)


def _samples_held(image: Image.Image) -> int:
    """A progressive JPEG is held whole, at two bytes a sample, however small it is decoded."""
    if not (isinstance(image, JpegImageFile) and image.info.get("progressive")):
        return 0
    shares = [across * down for _id, across, down, _table in image.layer]
    return image.width * image.height * sum(shares) // max([1, *shares])


def _too_many_pixels(most: int) -> ValidationError:
    text = _("The picture has too many pixels. Reduce it to %(count)d megapixels or fewer.")
    return ValidationError(text % {"count": min(most, MAX_DECODED_PIXELS) // 1_000_000})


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
    ImageOps.exif_transpose(original, in_place=True)
    image = shrink(original, bounds)
    content = io.BytesIO()
    # What isn't a photo is mostly a screenshot, whose small print must stay sharp.
    quality = 80 if original.format in ("JPEG", "MPO") else 90
    image.save(content, "WEBP", quality=quality, icc_profile=profile or b"", exif=b"", xmp=b"")
    return CheckedPicture(content.getvalue(), "webp", *image.size)
