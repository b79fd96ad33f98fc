"""A picture in a prompt, and the tokens that it may be billed as.

Providers count a picture by small patches, at a flat rate, or by large tiles. The dearest tiles
cost some thirty times the cheapest, so they are assumed until a model's own usage shows otherwise.
"""

import base64
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

PIXELS_PER_TOKEN = 750
# The finest patches, in pixels a side, and the highest flat rate.
PATCH, FLAT_TOKENS = 16, 2500
# The dearest tiles, cut after the picture is reduced to these sides.
TILE, LONG_SIDE, SHORT_SIDE = 512, 2048, 768
BASE_TOKENS, TILE_TOKENS = 2833, 5667
MARGIN = 1.1


@dataclass(frozen=True)
class Picture:
    jpeg: bytes = field(repr=False)
    width: int
    height: int

    @property
    def url(self) -> str:
        return f"data:image/jpeg;base64,{base64.b64encode(self.jpeg).decode()}"

    @property
    def window_tokens(self) -> int:
        """The room that it usually takes in a context window, whatever it is billed as."""
        return math.ceil(self.width * self.height / PIXELS_PER_TOKEN)

    def most_tokens(self, percent: int) -> int:
        """The most that a model bills for it, given its `billed_percent`, or 0 if unknown."""
        patches = (math.ceil(self.width / PATCH) + 1) * math.ceil(self.height / PATCH)
        return max(patches, FLAT_TOKENS, math.ceil(_tile_tokens(self) * (percent or 100) / 100))


def billed_percent(pictures: Sequence[Picture], tokens: int) -> int:
    """What share of the dearest tiles these tokens are, with a margin."""
    return max(math.ceil(100 * MARGIN * tokens / sum(map(_tile_tokens, pictures))), 1)


def _tile_tokens(picture: Picture) -> int:
    sides = picture.width, picture.height
    scale = min(LONG_SIDE / max(sides), SHORT_SIDE / min(sides), 1)
    tiles = math.prod(math.ceil(max(round(side * scale), 1) / TILE) for side in sides)
    return BASE_TOKENS + TILE_TOKENS * tiles
