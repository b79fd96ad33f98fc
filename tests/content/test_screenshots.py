import io

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageFile, PngImagePlugin

from budgets.gateway.pictures import Picture, billed_percent
from content.pictures import SCREENSHOT_AREA, read_picture, read_screenshot
from pandu.simulation.pictures import USUAL_RATE, by_patches, by_tiles

SECRET = "Jalan Melati 7"


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def stored(content):
    return Image.open(io.BytesIO(read_screenshot(io.BytesIO(content)).content))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_only_the_upright_pixels_are_kept(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, SECRET
    text.add_text("Author", SECRET)
    secret = SECRET.encode()
    hidden = {"comment": secret, "xmp": secret, "icc_profile": secret, "pnginfo": text}
    content = saved(Image.new("RGB", (60, 40)), kind, exif=exif, **hidden) + secret

    assert secret not in read_screenshot(io.BytesIO(content)).content
    assert stored(content).size == ((60, 40) if kind == "GIF" else (40, 60))


@pytest.mark.parametrize(
    ("mode", "colour", "shown"),
    [("RGBA", (0, 0, 0, 0), 255), ("I;16", 0x8000, 128), ("1", 0, 0), ("LA", (0, 128), 127)],
)
def test_any_colours_are_drawn_on_white(mode, colour, shown):
    pixel = stored(saved(Image.new(mode, (9, 9), colour))).getpixel((4, 4))
    assert pixel == pytest.approx((shown,) * 3, abs=3)


def test_a_large_picture_is_reduced_and_a_thin_one_survives():
    width, height = stored(saved(Image.new("1", (1440, 3200)))).size
    assert 0.99 * SCREENSHOT_AREA < width * height <= SCREENSHOT_AREA
    assert stored(saved(Image.new("1", (1, 20_000)))).size == (1, 4096)


@pytest.mark.parametrize(("read", "side"), [(read_screenshot, 4001), (read_picture, 5001)])
def test_too_many_pixels_are_refused_before_decoding(read, side, monkeypatch):
    content = saved(Image.new("1", (side, side)))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("decoded"))
    with pytest.raises(ValidationError, match="megapixels"):
        read(io.BytesIO(content))


def test_a_lesson_still_takes_a_large_photo():
    assert read_picture(io.BytesIO(saved(Image.new("L", (6000, 5000)), "JPEG"))).width == 1280


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]), st.data())
def test_a_damaged_file_is_read_or_refused(kind, data):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, SECRET
    content = bytearray(saved(Image.new("RGB", (30, 20), "red"), kind, exif=exif))
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        image = stored(bytes(content))
    except ValidationError:
        return
    assert image.format == "JPEG"


SIZES = st.tuples(st.integers(1, 4096), st.integers(1, 4096))
RATES = [USUAL_RATE, by_tiles(2833, 5667), by_patches(16), by_patches(28), lambda *size: 2240]


@given(st.sampled_from(RATES), SIZES, SIZES)
def test_no_picture_is_billed_above_its_bound_whatever_was_learnt_from(rate, first, size):
    percent = billed_percent([Picture(b"", *first)], rate(*first))
    picture = Picture(b"", *size)
    assert rate(*size) <= min(picture.most_tokens(0), picture.most_tokens(percent))
