"""Opens archives and compressed files, within a limit."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..limits import MAX_ARCHIVE_DEPTH, MAX_FILES, MAX_UNPACKED_MEGABYTES, MEGABYTE, PackError

DECOMPRESSORS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
COMPRESSED_SUFFIXES = {".gz", ".dz", ".bz2", ".xz"}
TAR_MARK_AT = 257
DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, lzma.LZMAError, zlib.error)
# zipfile raises these for a password and for an unknown method; EOFError is for a file cut short.
UNOPENABLE = (RuntimeError, NotImplementedError, EOFError)
STARDICT_PARTS = (".ifo", ".idx", ".dict", ".syn")


def head_of(path: Path, size: int = 512) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


class Unpacker:
    """An archive's own paths are never used: its files get their names, in numbered folders."""

    def __init__(self, folder: Path, on_piece: Callable[[], object]) -> None:
        self._root = folder
        self._on_piece = on_piece
        self._folders: dict[object, Path] = {}
        self._files = self._bytes = 0

    def unpack(self, path: Path) -> list[Path]:
        """The plain files that it is or holds. An `.ifo` brings its dictionary's other files."""
        paths = [path]
        if path.suffix.lower() == ".ifo":
            starts = tuple(path.stem + part for part in STARDICT_PARTS)
            paths = sorted(each for each in path.parent.iterdir() if each.name.startswith(starts))
        try:
            return [file for each in paths for file in self._unpack(each, depth=0)]
        except (*DAMAGE, *UNOPENABLE, OSError) as error:
            # bz2 reports damage as an OSError, but with no number.
            if isinstance(error, OSError) and error.errno:
                raise
            raise PackError(f"{path.name} is damaged, incomplete or protected.") from error

    def _unpack(self, path: Path, depth: int) -> Iterator[Path]:
        opened = list(self._opened(path))
        if not opened:
            yield path
        elif depth == MAX_ARCHIVE_DEPTH:
            raise PackError(f"Archives may lie {MAX_ARCHIVE_DEPTH} deep at most.")
        for each in opened:
            yield from self._unpack(each, depth + 1)

    def _opened(self, path: Path) -> Iterator[Path]:
        head = head_of(path)
        if head.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(path) as archive:
                for info in archive.infolist():
                    if not info.is_dir():
                        yield self._write_member(path, info.filename, archive.open(info))
        elif head.startswith(b"ustar", TAR_MARK_AT):
            with tarfile.open(path) as tar:
                for member in tar:
                    if member.isfile() and (source := tar.extractfile(member)):
                        yield self._write_member(path, member.name, source)
        for mark, decompress in DECOMPRESSORS.items():
            if head.startswith(mark):
                name = path.stem if path.suffix.lower() in COMPRESSED_SUFFIXES else path.name
                yield self._write(path, name, decompress(path))

    def _write_member(self, archive: Path, name: str, source: IO[bytes]) -> Path:
        member = PurePosixPath(name)
        return self._write((archive, member.parent), member.name, source)

    def _write(self, place: object, name: str, source: IO[bytes]) -> Path:
        self._files += 1
        if self._files > MAX_FILES:
            raise PackError(f"A pack can be made from {MAX_FILES:,} files at most.")
        folder = self._folders.setdefault(place, self._root / str(len(self._folders)))
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / (name.replace("\\", "_").lstrip(".")[-60:] or "file")
        with source, path.open("wb") as target:
            while piece := source.read(MEGABYTE):
                self._bytes += target.write(piece)
                if self._bytes > MAX_UNPACKED_MEGABYTES * MEGABYTE:
                    raise PackError(f"These files unpack to over {MAX_UNPACKED_MEGABYTES:,} MB.")
                self._on_piece()
        return path
