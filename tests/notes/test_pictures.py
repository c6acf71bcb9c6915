import random
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, PngImagePlugin

from apps.notes.uploads.shrink import Refused, shrink

SIDEWAYS_HEIC = Path(__file__).with_name("files") / "sideways.heic"


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def shrunk(data):
    return Image.open(BytesIO(shrink(BytesIO(data))))


def sideways(kind):
    """Upright it is red above blue."""
    picture = Image.new("RGB", (128, 64), "blue")
    picture.paste("red", (0, 0, 64, 64))
    exif = Image.Exif()
    exif.update({274: 6, 271: "Apple"})
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    text = PngImagePlugin.PngInfo()
    text.add_text("Author", "Apple")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"comment": "Apple", "xmp": b"<x>Apple</x>", "pnginfo": text, "icc_profile": profile}
    return saved(picture, kind, exif=exif, **extras)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    original = SIDEWAYS_HEIC.read_bytes() if kind == "HEIC" else sideways(kind)
    data = shrink(BytesIO(original))
    picture = Image.open(BytesIO(data))
    assert picture.size == (64, 128)
    assert picture.getpixel((32, 10)) == pytest.approx((255, 0, 0), abs=20)
    assert picture.getpixel((32, 118)) == pytest.approx((0, 0, 255), abs=20)
    assert (b"Apple" in original, b"Apple" in data) == (True, False)
    assert dict(picture.getexif()) == {}
    assert [name for name in picture.info if not name.startswith("jfif")] == []


@pytest.mark.parametrize(
    ("size", "expected"),
    [((4032, 302), (2000, 150)), ((30, 6000), (10, 2000)), ((9000, 1), (2000, 1))],
)
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_the_longer_side_is_scaled_down_to_2000(kind, size, expected):
    assert shrunk(saved(Image.new("RGB", size), kind)).size == expected


@pytest.mark.parametrize("seed", range(5))
def test_scaling_in_strips_leaves_no_seam(seed):
    chance = random.Random(seed)
    size = (chance.randrange(5, 60), chance.randrange(1500, 9000))
    noise = Image.frombytes("L", size, chance.randbytes(size[0] * size[1]))
    picture = shrunk(saved(noise, "PNG"))
    whole = noise.resize(picture.size, Image.Resampling.LANCZOS)
    assert ImageChops.difference(picture, whole).getextrema()[1] <= 1


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("RGB", (1, 2, 3), "PNG", {}, (1, 2, 3)),
        ("RGBA", (1, 2, 3, 255), "PNG", {}, (1, 2, 3)),
        ("RGBA", (1, 2, 3, 100), "PNG", {}, (1, 2, 3, 100)),
        ("RGB", (1, 2, 3), "PNG", {"transparency": (1, 2, 3)}, (1, 2, 3, 0)),
        ("P", (1, 2, 3), "GIF", {"transparency": 0}, (1, 2, 3, 0)),
        ("LA", (9, 100), "PNG", {}, (9, 100)),
        ("1", 1, "BMP", {}, (255, 255, 255)),
        ("I;16", 100 * 257, "PNG", {}, 100),
        ("CMYK", (0, 0, 0, 0), "JPEG", {}, (255, 255, 255)),
    ],
)
def test_colours_and_transparency_are_kept(mode, colour, kind, options, expected):
    assert (
        shrunk(saved(Image.new(mode, (8, 8), colour), kind, **options)).getpixel((4, 4)) == expected
    )


def test_a_pasted_photo_is_not_kept_as_a_large_png():
    noise = Image.frombytes("RGB", (700, 700), random.Random(1).randbytes(700 * 700 * 3))
    assert shrunk(saved(noise, "BMP")).format == "JPEG"


def test_too_many_pixels_are_refused_before_they_are_read():
    start = saved(Image.new("1", (5001, 5000)), "PNG")[:100]
    with pytest.raises(Refused, match="over 25 megapixels"):
        shrunk(start)
