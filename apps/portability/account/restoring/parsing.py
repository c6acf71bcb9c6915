"""Reads a JSON document that is too large to load, with ijson and within limits."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gzip import GzipFile
from math import inf
from typing import IO, Any

import ijson

from ...outcomes import UnusableFileError
from .errors import DamagedError, LayoutError
from .limits import MAX_DEPTH, MAX_FILE_MEGABYTES, MAX_ROW_MEGABYTES, MEGABYTE

GZIP = b"\x1f\x8b"
# ijson reads an unfinished text again with each chunk, so small ones would make a film take long.
CHUNK_BYTES = MEGABYTE
OPENINGS, CLOSINGS = ("start_map", "start_array"), ("end_map", "end_array")


class Document:
    """After each step of `members`, the caller reads one value, or walks into it."""

    def __init__(self, source: "_Source") -> None:
        self._source, self._events = source, _events(source)

    def members(self) -> Iterator[str]:
        self._open("start_map")
        for event, key in self._events:
            if event == "end_map":
                return
            yield key

    def values(self) -> Iterator[Any]:
        """Those of an array."""
        self._open("start_array")
        for event, value in self._events:
            if event == "end_array":
                return
            yield self._built(event, value)

    def value(self) -> Any:
        return self._built(*next(self._events))

    def expect_end(self) -> None:
        next(self._events, None)  # ijson objects to anything more.

    def _open(self, opening: str) -> None:
        if next(self._events)[0] != opening:
            raise LayoutError

    def _built(self, event: str, value: Any) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        while True:
            builder.event(event, value)
            if event in OPENINGS:
                depth += 1
                if depth > MAX_DEPTH:
                    raise DamagedError(f"it is nested over {MAX_DEPTH} deep")
            elif event in CLOSINGS:
                depth -= 1
            if not depth:
                self._source.end_row()
                return builder.value
            event, value = next(self._events)


@contextmanager
def parsed(stream: IO[bytes]) -> Iterator[Document]:
    """The stream may be compressed with gzip, and begin with a byte order mark."""
    source = _Source(stream)
    try:
        yield Document(source)
    except ijson.JSONError as error:
        raise _not_json(_line_of_error(stream, source.chunk_start)) from error


class _Source:
    """The file as ijson reads it: a chunk at a time or, from a given place on, a line."""

    def __init__(self, stream: IO[bytes], *, by_line_from: float = inf) -> None:
        stream.seek(0)
        is_compressed = stream.read(len(GZIP)) == GZIP
        stream.seek(0)
        self._file = GzipFile(fileobj=stream, mode="rb") if is_compressed else stream
        if self._file.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            self._file.seek(0)
        self._by_line_from = by_line_from
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self._read = self._row_start = self._line_breaks = self.chunk_start = 0
        self.line = 1
        """That on which the last chunk began."""

    def read(self, size: int) -> bytes:
        if not size:  # By this ijson learns whether it will get bytes.
            return b""
        self.chunk_start, self.line = self._read, self._line_breaks + 1
        is_searching = self._by_line_from != inf
        if self._read - self._row_start > MAX_ROW_MEGABYTES * MEGABYTE and not is_searching:
            raise _not_json(self.line, f", or a row is over {MAX_ROW_MEGABYTES} MB")
        by_line = self._read >= self._by_line_from
        chunk = self._file.readline(size) if by_line else self._file.read(size)
        self._read += len(chunk)
        if self._read > MAX_FILE_MEGABYTES * MEGABYTE:
            raise UnusableFileError(f"This account file is over {MAX_FILE_MEGABYTES:,} MB.")
        self._decoder.decode(chunk, final=not chunk)
        self._line_breaks += chunk.count(b"\n")
        return chunk

    def end_row(self) -> None:
        self._row_start = self._read


def _events(source: _Source) -> Iterator[tuple[str, Any]]:
    # With `Decimal` in place of `float`, a number of some thousand digits crashes the process.
    events: Iterator[tuple[str, Any]] = ijson.basic_parse(
        source, buf_size=CHUNK_BYTES, use_float=True
    )
    return events


def _line_of_error(stream: IO[bytes], chunk_start: int) -> int:
    """ijson does not say where it failed, so it is given that chunk again a line at a time."""
    source = _Source(stream, by_line_from=chunk_start)
    with suppress(ijson.JSONError):
        for _ in _events(source):
            pass
    return source.line


def _not_json(line: int, otherwise: str = "") -> DamagedError:
    return DamagedError(f"it breaks off or stops being JSON at line {line:,}{otherwise}")
