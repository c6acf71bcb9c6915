"""A note and its cards as they were when they last passed between the two programs."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from .gaps import with_braces_apart

EXPORT_PREFIX = re.compile(r"""(?<=["':])[0-9a-f]{12}-""")
"""What an export puts before the name of a file that has a namesake."""


@dataclass(frozen=True, slots=True)
class NoteText:
    fields: dict[str, str]
    """HTML, by the field's name."""
    tags: tuple[str, ...]

    def version(self, modified: int, sent_at: int = 0) -> "Version":
        digests = {name: digest(text) for name, text in self.fields.items() if text}
        return Version(modified, digests, list(self.tags), sent_at)


class Version(NamedTuple):
    modified: int
    """The note's `mod`, in Unix seconds. Anki takes a note only if this is later than its own."""
    fields: dict[str, str] | None
    """The digest of each field that is not empty. None if the text was not kept."""
    tags: list[str]
    sent_at: int = 0
    """When it was exported, in Unix seconds. Zero for one that came from Anki."""

    def field(self, name: str) -> str:
        return (self.fields or {}).get(name, "")

    def says_the_same(self, other: "Version") -> bool:
        return self.fields == other.fields and tag_keys(self.tags) == tag_keys(other.tags)


class CardMark(NamedTuple):
    """Anki keeps a card as the first export that it took had it. Until the card has been back,
    that may be any of them, so the first two are lists."""

    suspended: list[bool]
    flags: list[int]
    buried: bool
    due: int | None = None
    """Its due day in Anki, or zero if it is new there. None until it has been back."""
    log_rows: int = 0


def digest(text: str) -> str:
    """Blind to what the way to Anki and back does to a field."""
    if not text:
        return ""
    if "}}" in text:
        text = with_braces_apart(text)
    if "-" in text:
        text = EXPORT_PREFIX.sub("", text)
    return blake2b(unicodedata.normalize("NFC", text).encode(), digest_size=8).hexdigest()


def tag_keys(tags: Iterable[str]) -> set[str]:
    """Anki gives a tag the spelling that it met first."""
    return {unicodedata.normalize("NFC", tag).casefold() for tag in tags}


def received(versions: Sequence[Version]) -> Version | None:
    """A note's versions are the last that came from Anki, if any did, and those sent since."""
    return versions[0] if versions and not versions[0].sent_at else None
