"""The zip around a collection and its media."""

import lzma
import sqlite3
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END, BytesIO
from typing import IO
from zipfile import BadZipFile, ZipFile

from pydantic import TypeAdapter
from zstandard import ZstdDecompressor, ZstdError

from apps.accounts.storage.faults import StorageFault, storage_fault

from ...outcomes import UnusableFileError
from ..limits import (
    MAX_COLLECTION_MEGABYTES,
    MAX_FILE_MEGABYTES,
    MAX_FILES,
    MAX_UNPACKED_MEGABYTES,
    MEGABYTE,
)
from .protobuf import fields_of, text_field

# Newest first. An older one beside a newer is a dummy that asks the reader to upgrade.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
COMPRESSED_COLLECTION = COLLECTIONS[0]
NEWEST_VERSION = 3
TELLTALE = b"collection.anki2"
# Room for the list with which a zip of the most files ends.
LISTING_BYTES = 8 * MEGABYTE
DAMAGED = "This Anki package is damaged or incomplete. Export or download it again."
TOO_LARGE = "Export it from Anki in parts, a deck at a time."
# What zipfile, its decompressors, SQLite and the parsers raise on bytes that make no sense.
DAMAGE = (
    *(BadZipFile, zlib.error, lzma.LZMAError, ZstdError, sqlite3.Error),
    *(EOFError, OSError, RuntimeError, LookupError, ValueError, OverflowError),
)


def is_package(file: IO[bytes]) -> bool:
    """A zip names an entry before its data and again at the end, so a cut-off one is known too."""
    if not (head := file.read(MEGABYTE)).startswith(b"PK"):
        return False
    if TELLTALE in head:
        return True
    file.seek(max(file.seek(0, SEEK_END) - LISTING_BYTES, 0))
    return TELLTALE in file.read()


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        if storage_fault(error) is StorageFault.FULL:  # No fault of the package.
            raise
        raise UnusableFileError(DAMAGED) from error


class Archive:
    """Sizes are counted as the bytes come out, since those a zip declares may be false."""

    @refusing_damage()
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = ZipFile(file)
        self._unpacked = 0
        names = set(self._zip.namelist())
        if len(self._zip.filelist) > MAX_FILES:
            raise UnusableFileError(f"This package has over {MAX_FILES:,} files. {TOO_LARGE}")
        self._collection = next((name for name in COLLECTIONS if name in names), "")
        if not self._collection:
            raise UnusableFileError("This zip is not an Anki package. If it holds one, unzip it.")
        version = self._version() if "meta" in names else 0
        if version > NEWEST_VERSION:
            raise UnusableFileError(
                "This package is of a kind too new to read. Export it again with "
                "“Support older Anki versions” ticked."
            )
        if version and self._collection != COLLECTIONS[NEWEST_VERSION - version]:
            raise UnusableFileError(DAMAGED)
        listed = self._media_list() if "media" in names else {}
        self.media = {
            unicodedata.normalize("NFC", name): entry
            for entry, name in listed.items()
            if entry in names
        }
        """The zip entry of each file, by the name that notes use."""

    @refusing_damage()
    def copy_collection(self, target: IO[bytes]) -> None:
        if not self._copy(self._collection, target, MAX_COLLECTION_MEGABYTES):
            raise UnusableFileError(
                f"This collection unpacks to over {MAX_COLLECTION_MEGABYTES:,} MB. {TOO_LARGE}"
            )

    @refusing_damage()
    def copy_file(self, entry: str, target: IO[bytes]) -> bool:
        """False for a file that is over the limit, of which only a part is copied."""
        return self._copy(entry, target, MAX_FILE_MEGABYTES)

    def _version(self) -> int:
        with self._zip.open("meta") as meta:
            version = dict(fields_of(meta.read(MEGABYTE))).get(1)
        return version if isinstance(version, int) else 0

    def _media_list(self) -> dict[str, str]:
        copy = BytesIO()
        if not self.copy_file("media", copy):
            raise UnusableFileError(DAMAGED)
        listing = copy.getvalue()
        if self._collection != COMPRESSED_COLLECTION:
            return TypeAdapter(dict[str, str]).validate_json(listing or b"{}")
        files = (value for _, value in fields_of(listing) if isinstance(value, bytes))
        numbered = zip(range(MAX_FILES), files, strict=False)
        return {str(number): text_field(file, 1) for number, file in numbered}

    def _copy(self, entry: str, target: IO[bytes], megabytes: int) -> bool:
        last = target.tell() + megabytes * MEGABYTE
        with self._zip.open(entry) as source:
            if self._collection == COMPRESSED_COLLECTION:
                source = ZstdDecompressor().stream_reader(source, read_across_frames=True)
            while chunk := source.read(MEGABYTE):
                self._unpacked += target.write(chunk)
                if self._unpacked > MAX_UNPACKED_MEGABYTES * MEGABYTE:
                    raise UnusableFileError(
                        f"This package unpacks to over {MAX_UNPACKED_MEGABYTES:,} MB. {TOO_LARGE}"
                    )
                if target.tell() > last:
                    return False
        return True
