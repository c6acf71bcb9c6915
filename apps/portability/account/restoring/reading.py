"""From a file, plain or compressed with gzip, to its heading and rows."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile
from typing import IO, Annotated

from pydantic import AwareDatetime, BaseModel, Field, StrictInt, ValidationError

from ...outcomes import UnusableFileError
from ..document import FORMAT, Checksum, Row, canonical, without_nul
from ..versions import current_version
from .errors import DamagedError
from .parsing import GZIP, Document, parsed

HEAD_BYTES = 8192
# Either will do, so that a file with one of them damaged is not taken for a word list.
TELLTALE = re.compile(rb'"format"\s*:\s*"%b"|"accounts\.learner"\s*:' % FORMAT.encode())


class Heading(BaseModel):
    format: Annotated[str, Field(pattern=f"^{FORMAT}$")]
    version: Annotated[StrictInt, Field(ge=1)]
    exported_at: AwareDatetime
    email: Annotated[str, Field(max_length=254)]
    counts: dict[str, Annotated[int, Field(ge=0, lt=2**63)]]


def is_account_file(data: bytes) -> bool:
    head = data[:HEAD_BYTES]
    if head.startswith(GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD_BYTES)
        except zlib.error:
            return False
    return TELLTALE.search(head) is not None


class AccountFile:
    """Raises `UnusableFileError`. Opening it reads no further than the heading."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._as_written = self._read_heading()
        version = self._as_written.get("version")
        if isinstance(version, int) and version > current_version():
            raise UnusableFileError(
                f"This account file is in version {version} of the format, and this Mnemo reads "
                f"up to version {current_version()}. It needs a newer Mnemo."
            )
        try:
            self.heading = Heading.model_validate(self._as_written)
        except ValidationError as error:
            field = (*error.errors()[0]["loc"], "heading")[0]
            raise DamagedError(f"its “{field}” is missing or wrong") from error

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Each with its table's name. None can be trusted until the last has been read."""
        checksum, stated = Checksum(self._as_written), None
        with self._document() as document:
            for key in document.members():
                if key == "tables":
                    for table, row in _rows(document):
                        checksum.add(table, _storable(table, row))
                        yield table, row
                elif key == "checksum":
                    stated = document.value()
                elif key not in self._as_written or document.value() != self._as_written[key]:
                    raise DamagedError("it has a part that does not belong in it")
            document.expect_end()
            if stated != checksum.hexdigest():
                raise DamagedError("its contents do not match its checksum")

    def _read_heading(self) -> Row:
        heading: Row = {}
        with self._document() as document:
            for key in document.members():
                if key == "tables":
                    for _ in _rows(document):
                        pass
                elif key in Heading.model_fields:
                    heading[key] = document.value()
                else:
                    document.value()
                if len(heading) == len(Heading.model_fields):
                    break
        return heading

    @contextmanager
    def _document(self) -> Iterator[Document]:
        try:
            with parsed(self._stream) as document:
                yield document
        except UnicodeError as error:
            raise DamagedError("it is not UTF-8 text throughout") from error
        except (BadGzipFile, EOFError, zlib.error) as error:
            raise DamagedError("it cannot be unpacked") from error


def _rows(document: Document) -> Iterator[tuple[str, Row]]:
    for table in document.members():
        for row in document.values():
            if not isinstance(row, dict):
                raise DamagedError(f"{table[:60]!r} holds something other than rows")
            yield table, row


def _storable(table: str, row: Row) -> bytes:
    try:
        text = canonical(row)
        if without_nul(text) == text:
            return text.encode()
    except (ValueError, RecursionError):
        pass
    raise DamagedError(f"{table[:60]!r} holds a character or number that cannot be stored")
