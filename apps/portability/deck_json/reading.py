"""From a file's bytes to checked entries, a piece at a time. It writes nothing."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from math import inf
from typing import IO, Any

from pydantic import ValidationError

from apps.material.decoding import NotTextError, decode

from ..account.restoring.errors import DamagedError, LayoutError
from ..account.restoring.parsing import CHUNK_BYTES, parsed
from ..outcomes import Skipped, UnusableFileError
from .entries import Entries
from .schema import FORMAT, VERSION, Entry, Heading, Subdecks

MAX_ENTRIES = 100_000
MAX_MEGABYTES = 50
NOT_A_DECK = "This JSON is not a deck, which has a name and a list of entries."
# A byte order mark, and the zero bytes of UTF-16, may come before the brace.
OPENS_AN_OBJECT = re.compile(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*\{")
# Inside a JSON string a quotation mark is escaped, so these match keys only.
FORMAT_KEY = re.compile(rb'"format"\s*:\s*"([^"]*)"')
ENTRIES_KEY = re.compile(rb'"entries"\s*:')
# A key may lie across two chunks.
OVERLAP_BYTES = 200


@dataclass(frozen=True)
class DeckFile:
    heading: Heading
    entries: Entries
    numbers: list[int]
    """The place of each of `entries` in the file, from 1."""
    skipped: list[Skipped]
    subdecks: list[Heading] = field(default_factory=list)


def is_deck_json(file: IO[bytes]) -> bool:
    """Goes by the keys, unparsed, so that a damaged deck is reported as one."""
    if not OPENS_AN_OBJECT.match(next(_chunks(file), b"")):
        return False
    formats, has_entries, data = set(), False, b""
    for chunk in _chunks(file):
        data = data[-OVERLAP_BYTES:] + chunk.replace(b"\x00", b"")
        formats.update(FORMAT_KEY.findall(data))
        has_entries = has_entries or ENTRIES_KEY.search(data) is not None
        if file.tell() > MAX_MEGABYTES * 1024 * 1024:
            break
    return formats == {FORMAT.encode()} if formats else has_entries


def read_deck(
    file: IO[bytes], *, limit: float = inf, progress: Callable[[], object] = lambda: None
) -> DeckFile:
    """Reads the first `limit` entries, skipping bad ones. Raises `UnusableFileError`."""
    entries, numbers, skipped = Entries(), [], []
    document: dict[str, Any] = {}
    for number, raw in enumerate(_raw_entries(_as_utf8(file), document), 1):
        progress()
        if number > MAX_ENTRIES:
            raise UnusableFileError(f"This deck has over {MAX_ENTRIES:,} cards. Split it in parts.")
        if number <= limit:
            try:
                entries.append(Entry.model_validate(raw))
                numbers.append(number)
            except ValidationError as error:
                skipped.append(Skipped(f"Entry {number}", _problem(error)))
    heading, subdecks = _headings(document)
    if skipped and not entries and limit == inf:
        first = skipped[0]
        raise UnusableFileError(f"No card can be imported. {first.where}: {first.reason}")
    return DeckFile(heading, entries, numbers, skipped, subdecks)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, CHUNK_BYTES), b"")


def _as_utf8(file: IO[bytes]) -> IO[bytes]:
    """Only a file in another encoding is read whole."""
    try:
        if not any("\0" in text for text in codecs.iterdecode(_chunks(file), "utf-8")):
            return file
    except UnicodeDecodeError:
        pass
    file.seek(0)
    try:
        return BytesIO(decode(file.read()).encode(errors="replace"))
    except NotTextError as error:
        raise UnusableFileError(str(error)) from error


def _raw_entries(file: IO[bytes], rest: dict[str, Any]) -> Iterator[Any]:
    """Everything else goes in `rest`, since it may come after them."""
    has_entries = False
    try:
        with parsed(file) as document:
            for key in document.members():
                if key == "entries":
                    has_entries = True
                    yield from document.values()
                else:
                    rest[key] = document.value()
            document.expect_end()
    except LayoutError as error:
        raise UnusableFileError(NOT_A_DECK) from error
    except DamagedError as error:
        raise UnusableFileError(f"This is not valid JSON: {error.problem}.") from error
    except UnicodeDecodeError as error:
        raise UnusableFileError("This is not valid JSON: it spells half a character.") from error
    if not has_entries or rest.get("format", FORMAT) != FORMAT:
        raise UnusableFileError(NOT_A_DECK)


def _headings(document: dict[str, Any]) -> tuple[Heading, list[Heading]]:
    try:
        heading = Heading.model_validate(document)
        subdecks = Subdecks.model_validate(document).subdecks
    except ValidationError as error:
        raise UnusableFileError(f"This deck cannot be read. {_problem(error)}") from error
    if heading.version != VERSION:
        raise UnusableFileError(
            f"This deck is in version {heading.version} of the format, and this Mnemo reads "
            f"version {VERSION}."
        )
    return heading, subdecks


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "model_type":
        return "It has something else where an object belongs."
    message = first["msg"].removeprefix("Value error, ")
    return f"In “{first['loc'][0]}”: {message}." if first["loc"] else f"{message.capitalize()}."
