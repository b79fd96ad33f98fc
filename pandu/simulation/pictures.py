"""How providers bill the pictures in a request, and which they refuse."""

import base64
import io
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PIL import Image

MOST_BYTES = 5 * 2**20
LONGEST_SIDE = 8000

# The tokens of a picture of this width and height.
PictureRate = Callable[[int, int], int]


def by_tiles(base: int, per_tile: int) -> PictureRate:
    """Bill as OpenAI does: fit 2,048 pixels, cut the short side to 768, and count tiles of 512."""

    def rate(width: int, height: int) -> int:
        scale = min(2048 / max(width, height), 768 / min(width, height), 1)
        across, down = (math.ceil(max(int(side * scale), 1) / 512) for side in (width, height))
        return base + per_tile * across * down

    return rate


def by_patches(side: int) -> PictureRate:
    return lambda width, height: math.ceil(width / side) * math.ceil(height / side)


USUAL_RATE = by_tiles(85, 170)


def picture_sizes(body: Mapping[str, Any]) -> Iterator[tuple[int, int]]:
    """Yield each picture's size. Raises `ValueError` for one that a provider would refuse."""
    for message in body["messages"]:
        parts = message["content"] if isinstance(message.get("content"), list) else []
        for url in (part["image_url"]["url"] for part in parts if part["type"] == "image_url"):
            if message["role"] != "user":
                raise ValueError("Image URLs are only allowed for messages with role 'user'.")
            yield _size_of(url)


def _size_of(url: str) -> tuple[int, int]:
    head, _comma, data = url.partition(",")
    content = base64.b64decode(data)
    try:
        image = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "GIF", "WEBP"])
    except OSError:
        raise ValueError("You uploaded an unsupported image.") from None
    if head != f"data:{image.get_format_mimetype()};base64":
        raise ValueError("Image does not match the provided media type.")
    if len(content) > MOST_BYTES or max(image.size) > LONGEST_SIDE:
        raise ValueError("The image exceeds the maximum size.")
    return image.size
