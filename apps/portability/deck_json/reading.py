"""From a file's bytes to checked entries. It writes nothing."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from apps.content.decoding import NotTextError, decode

from ..outcomes import Skipped, UnusableFileError
from .schema import FORMAT, VERSION, Entry, Heading, Subdecks

MAX_ENTRIES = 100_000
# A byte order mark, and the zero bytes of UTF-16, may come before the brace.
OPENS_AN_OBJECT = re.compile(rb"[\xef\xbb\xbf\xfe\xff\x00\s]*\{")
# Inside a JSON string a quotation mark is escaped, so these match keys only.
FORMAT_KEY = re.compile(rb'"format"\s*:\s*"([^"]*)"')
ENTRIES_KEY = re.compile(rb'"entries"\s*:')


@dataclass(frozen=True)
class DeckFile:
    heading: Heading
    entries: list[Entry]
    numbers: list[int]
    """The place of each of `entries` in the file, from 1."""
    skipped: list[Skipped]
    subdecks: list[Heading] = field(default_factory=list)


def is_deck_json(data: bytes) -> bool:
    """Goes by the keys, unparsed, so that a damaged deck is reported as one."""
    if not OPENS_AN_OBJECT.match(data):
        return False
    data = data.replace(b"\x00", b"")
    if formats := set(FORMAT_KEY.findall(data)):
        return formats == {FORMAT.encode()}
    return ENTRIES_KEY.search(data) is not None


def text_of(data: bytes) -> str:
    try:
        return decode(data)
    except NotTextError as error:
        raise UnusableFileError(str(error)) from error


def read_deck(text: str, *, limit: int | None = None) -> DeckFile:
    """Reads the first `limit` entries, skipping bad ones. Raises `UnusableFileError`."""
    document = _document(text)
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
    entries, numbers, skipped = [], [], []
    for number, raw in enumerate(document["entries"][:limit], 1):
        try:
            entries.append(Entry.model_validate(raw))
            numbers.append(number)
        except ValidationError as error:
            skipped.append(Skipped(f"Entry {number}", _problem(error)))
    if skipped and not entries and limit is None:
        first = skipped[0]
        raise UnusableFileError(f"No entry can be imported. {first.where}: {first.reason}")
    return DeckFile(heading, entries, numbers, skipped, subdecks)


def _document(text: str) -> dict[str, Any]:
    try:
        document = from_json(text, allow_inf_nan=False)  # It stops at 200 levels of nesting.
    except ValueError as error:
        raise UnusableFileError(f"This is not valid JSON: {error}.") from error
    is_deck = isinstance(document, dict) and document.get("format", FORMAT) == FORMAT
    if not is_deck or not isinstance(document.get("entries"), list):
        raise UnusableFileError("This JSON is not a deck, which has a name and a list of entries.")
    if len(document["entries"]) > MAX_ENTRIES:
        raise UnusableFileError(f"This deck has over {MAX_ENTRIES:,} entries. Split it in parts.")
    return dict(document)


def _problem(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "model_type":
        return "It has something else where an object belongs."
    message = first["msg"].removeprefix("Value error, ")
    return f"In “{first['loc'][0]}”: {message}." if first["loc"] else f"{message.capitalize()}."
