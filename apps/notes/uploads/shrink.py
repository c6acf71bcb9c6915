"""A program that reads a picture and writes it upright, scaled down and without its metadata.

It has a process of its own, so that its memory can be capped and is given back afterwards, and a
decoder that crashes takes no web server with it. A refusal is a sentence in place of the picture.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import IO

import pi_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

MAX_SIDE = 2000
MAX_MEMORY_BYTES = 190_000_000
# What fits in that. A JPEG is scaled down as it is read, and WebP and AVIF are held several times.
MAX_MEGAPIXELS = {"JPEG": 110, "HEIF": 25, "PNG": 25, "GIF": 25, "BMP": 25, "WEBP": 9, "AVIF": 9}
MAX_LOSSLESS_BYTES = 1_000_000
JPEG_QUALITY = 85
ROWS_PER_STRIP = 64
SCALABLE_MODES = ("L", "LA", "RGB", "RGBA")

UNKNOWN = "That is not a picture that Mnemo can read. Use JPEG, PNG, HEIC, WebP, AVIF, GIF or BMP."


class Refused(Exception):
    pass


def shrink(source: IO[bytes]) -> bytes:
    """A PNG if it is transparent, or a drawing that stays small so. Otherwise a JPEG."""
    kind, picture = _read(source)
    ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_srgb(picture)
    picture.info = {}
    is_opaque = picture.mode in ("L", "RGB") or picture.getchannel("A").getextrema()[0] == 255
    if not is_opaque:
        return _saved(picture, "PNG")
    picture = picture.convert(picture.mode.removesuffix("A"))
    if kind not in ("JPEG", "HEIF") and len(png := _saved(picture, "PNG")) <= MAX_LOSSLESS_BYTES:
        return png
    return _saved(picture, "JPEG", quality=JPEG_QUALITY)


def _read(source: IO[bytes]) -> tuple[str, Image.Image]:
    is_heif = pi_heif.get_file_mimetype(source.read(12)).startswith("image/hei")
    source.seek(0)
    if is_heif:
        return "HEIF", _read_heif(source)
    try:
        picture = Image.open(source, formats=[kind for kind in MAX_MEGAPIXELS if kind != "HEIF"])
    except UnidentifiedImageError as error:
        raise Refused(UNKNOWN) from error
    except Image.DecompressionBombError as error:
        raise Refused("That picture has too many pixels. Try a smaller copy.") from error
    kind = "JPEG" if picture.format == "MPO" else str(picture.format)
    _check_size(kind, picture.size)
    picture.draft(None, _fitted(picture.size))
    small = _scaled(picture.size, lambda top, end: picture.crop((0, top, picture.width, end)))
    small.info = {"icc_profile": picture.mode != "CMYK" and picture.info.get("icc_profile")}
    small.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    picture.close()
    return kind, small


def _read_heif(source: IO[bytes]) -> Image.Image:
    """The decoder turns it upright. Pillow's plugin would hold a second copy of it."""
    pi_heif.options.DECODE_THREADS = 1
    photo = pi_heif.open_heif(source)
    _check_size("HEIF", photo.size)
    data = memoryview(photo.data)

    def rows(top: int, end: int) -> Image.Image:
        size, part = (photo.size[0], end - top), data[top * photo.stride : end * photo.stride]
        return Image.frombytes(photo.mode, size, bytes(part), "raw", photo.mode, photo.stride)

    small = _scaled(photo.size, rows)
    small.info = {"icc_profile": photo.info.get("icc_profile")}
    return small


def _check_size(kind: str, size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_MEGAPIXELS[kind] * 1_000_000:
        raise Refused(
            f"That picture has over {MAX_MEGAPIXELS[kind]} megapixels, the limit for its format. "
            "Try a smaller copy or a screenshot."
        )


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    scale = min(MAX_SIDE / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _scaled(size: tuple[int, int], rows: Callable[[int, int], Image.Image]) -> Image.Image:
    """A strip at a time, since Pillow would copy the whole picture to convert or resize it."""
    (width, height), (new_width, new_height) = size, _fitted(size)
    step = height / new_height
    margin = int(3 * step) + 1  # As far as the filter reaches, so that no seam shows.
    small = Image.new(_scalable(rows(0, 1)).mode, (new_width, new_height))
    for first in range(0, new_height, ROWS_PER_STRIP):
        count = min(ROWS_PER_STRIP, new_height - first)
        start, stop = first * step, min((first + count) * step, height)
        top, end = max(int(start) - margin, 0), min(int(stop) + margin, height)
        box = (0, start - top, width, stop - top)
        strip = _scalable(rows(top, end)).resize((new_width, count), Image.Resampling.LANCZOS, box)
        small.paste(strip, (0, first))
    return small


def _scalable(strip: Image.Image) -> Image.Image:
    if strip.mode.startswith("I;16"):  # Converting alone would turn all but the darkest white.
        return strip.point(lambda level: level / 257).convert("L")
    if strip.mode in SCALABLE_MODES and "transparency" not in strip.info:
        return strip
    return strip.convert("RGBA" if strip.has_transparency_data else "RGB")


def _in_srgb(picture: Image.Image) -> Image.Image:
    """Without its profile, a phone's photo would look dull."""
    if (profile := picture.info["icc_profile"]) and picture.mode.startswith("RGB"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            ImageCms.profileToProfile(picture, BytesIO(profile), srgb, inPlace=True)
    return picture


def _saved(picture: Image.Image, kind: str, **options: int) -> bytes:
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def main() -> None:
    if sys.platform == "linux":
        import resource  # noqa: PLC0415

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        sys.stdout.buffer.write(shrink(BytesIO(sys.stdin.buffer.read())))
    except Refused as refusal:
        sys.stdout.buffer.write(str(refusal).encode())
        sys.exit(1)


if __name__ == "__main__":
    main()
