"""The pictures and sounds of a package, unpacked to disk as notes ask for them."""

import re
from collections.abc import Iterable
from functools import partial
from io import SEEK_END, BufferedIOBase
from pathlib import PurePosixPath
from typing import IO, cast
from uuid import UUID

from lxml import etree

from apps.content.limits import MAX_MEDIA_NAME_LENGTH
from apps.content.media import NewMedia, digest_of
from apps.jobs.files import pieces_of
from apps.notes.media import MediaFile

from ..limits import MAX_FILE_MEGABYTES
from .archive import Archive

SVG = "image/svg+xml"
CONTENT_TYPES = {
    **{kind: f"image/{kind}" for kind in ("png", "gif", "webp", "avif", "bmp", "jpeg")},
    **{kind: f"audio/{kind}" for kind in ("wav", "ogg", "flac", "aac")},
    **{kind: f"video/{kind}" for kind in ("mp4", "webm")},
    **{"jpg": "image/jpeg", "jfif": "image/jpeg", "ico": "image/x-icon", "svg": SVG},
    **{"mp3": "audio/mpeg", "m4a": "audio/mp4", "oga": "audio/ogg", "opus": "audio/ogg"},
    **{"m4v": "video/mp4", "mov": "video/mp4", "ogv": "video/ogg"},
}
ACTIVE_ELEMENTS = {"script", "foreignobject", "iframe", "embed", "object", "handler"}
OUTSIDE_STYLE = re.compile(r"""@import|url\((?![\s"']*(?:#|data:))""", re.IGNORECASE)


class PackageMedia:
    def __init__(self, archive: Archive, spool: IO[bytes]) -> None:
        self._archive, self._spool = archive, spool
        self._found: dict[str, MediaFile] = {}
        self._places: dict[UUID, range] = {}
        self.has_files = bool(archive.media)
        self.refused: dict[str, str] = {}
        """Why each file that a note asked for is left out."""

    def find(self, name: str) -> MediaFile | None:
        if name in self._archive.media and name not in self._found and name not in self.refused:
            try:
                self._found[name] = self._unpack(name)
            except ValueError as error:
                self.refused[name] = str(error)
        return self._found.get(name)

    def unused(self) -> list[str]:
        return sorted(self._archive.media.keys() - self._found.keys() - self.refused.keys())

    def to_save(self, files: Iterable[MediaFile]) -> list[NewMedia]:
        """For `save_media`: those of the files that came out of this package."""
        return [
            NewMedia(file.digest, file.content_type, len(place), partial(self._open, place))
            for file in dict.fromkeys(files)
            if (place := self._places.get(file.digest))
        ]

    def _open(self, place: range) -> IO[bytes]:
        return cast(IO[bytes], _Stretch(self._spool, place))

    def _unpack(self, name: str) -> MediaFile:
        content_type = CONTENT_TYPES.get(PurePosixPath(name).suffix[1:].lower())
        if content_type is None:
            raise ValueError("Browsers cannot show or play this kind of file.")
        if len(name) > MAX_MEDIA_NAME_LENGTH:
            raise ValueError(f"Its name has over {MAX_MEDIA_NAME_LENGTH} characters.")
        start = self._spool.seek(0, SEEK_END)
        is_whole = self._archive.copy_file(self._archive.media[name], self._spool)
        place = range(start, self._spool.tell())
        if not (is_whole and place):
            raise ValueError(f"It is empty or over {MAX_FILE_MEGABYTES} MB.")
        if content_type == SVG and not is_still_drawing(self._open(place).read()):
            raise ValueError("This drawing is broken, has a script or loads from elsewhere.")
        digest = digest_of(pieces_of(self._open(place)))
        self._places[digest] = place
        return MediaFile(digest, content_type)


class _Stretch(BufferedIOBase):
    """A part of a file, read as if it were all of it."""

    def __init__(self, file: IO[bytes], place: range) -> None:
        self._file, self._left = file, place

    def read(self, size: int | None = -1) -> bytes:
        wanted = self._left if size is None or size < 0 else self._left[:size]
        self._left = self._left[len(wanted) :]
        self._file.seek(wanted.start)
        return self._file.read(len(wanted))


def is_still_drawing(svg: bytes) -> bool:
    """Whether an SVG only draws. It is served in a sandbox besides."""
    try:
        root = etree.fromstring(svg, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError:
        return False
    for element in root.iter(etree.Element):
        if _local(element.tag) in ACTIVE_ELEMENTS or OUTSIDE_STYLE.search(element.text or ""):
            return False
        if any(_is_active(_local(name), value) for name, value in element.items()):
            return False
    return True


def _is_active(attribute: str, value: str) -> bool:
    if attribute in ("href", "src"):
        return not value.startswith(("#", "data:image/"))
    if attribute == "attributename":  # An animation can set what the checks here refuse.
        return _is_active(value.rpartition(":")[2].lower(), "")
    return attribute.startswith("on") or bool(OUTSIDE_STYLE.search(value))


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
