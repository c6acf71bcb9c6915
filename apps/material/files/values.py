"""What every reader returns, the error it raises and the limits it keeps to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

MAX_BYTES = 30_000_000
MAX_MARKUP_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_URL_CHARACTERS = 2000
# Enough of a file to tell what kind it is.
HEAD_BYTES = 1024
ZIP = b"PK\x03\x04"

MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".html": "text/html",
    ".htm": "text/html",
    ".xhtml": "application/xhtml+xml",
    ".md": "text/markdown",
    ".markdown": "text/markdown",
    ".epub": "application/epub+zip",
    ".docx": "application/zip",
}


class UnreadableError(ValueError):
    """The material cannot be used. The message is one sentence meant for the learner."""


@dataclass(frozen=True)
class Chapter:
    title: str
    text: str


@dataclass(frozen=True)
class Cue:
    """A subtitle, and when it shows, in milliseconds."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Marks:
    """What the author set apart. These are words, not places, so they outlast an edit."""

    headings: Sequence[str] = ()
    bold: Sequence[str] = ()
    italic: Sequence[str] = ()


@dataclass(frozen=True)
class Material:
    """Plain text, with what its file declares. Any chapters or cues hold that same text."""

    text: str
    title: str | None = None
    author: str | None = None
    language: str = field(default="", compare=False)
    chapters: tuple[Chapter, ...] = field(default=(), compare=False)
    cues: tuple[Cue, ...] = field(default=(), compare=False)
    marks: Marks = field(default=Marks(), compare=False)


@dataclass(frozen=True)
class Limits:
    characters: int
    lines: int
    pages: int
    """Of a PDF."""

    def check_length(self, characters: int, lines: int = 0) -> None:
        if characters > self.characters:
            raise UnreadableError(
                f"This text is longer than {self.characters:,} characters; split it into parts."
            )
        if lines > self.lines:
            raise UnreadableError(
                f"This text has more than {self.lines:,} lines; split it into parts."
            )

    def check_text(self, text: str) -> None:
        """Counts a line end as one character. A browser sends two for each."""
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
        self.check_length(len(text))
        self.check_length(len(text), len(text.strip().splitlines()))


LESSON = Limits(characters=1_000_000, lines=50_000, pages=500)
BOOK = Limits(characters=4_000_000, lines=200_000, pages=2000)


def is_pdf(data: bytes, media_type: str) -> bool:
    return media_type == "application/pdf" or data[:HEAD_BYTES].lstrip().startswith(b"%PDF-")


def is_zip(data: bytes, media_type: str) -> bool:
    return media_type.endswith("zip") or data.startswith(ZIP)


def media_type_of(file_name: str) -> str:
    return MEDIA_TYPES.get(PurePath(file_name).suffix.lower(), "")


def check_file_size(size: int, head: bytes, media_type: str) -> None:
    may_have_pictures = is_pdf(head, media_type) or is_zip(head, media_type)
    if may_have_pictures and size > MAX_BYTES:
        raise UnreadableError(f"This file is larger than {MAX_BYTES // 1_000_000} MB.")
    if not may_have_pictures and size > MAX_MARKUP_BYTES:
        raise UnreadableError(
            f"Only a PDF, EPUB or Word file may be larger than {MAX_MARKUP_BYTES // 1_000_000} MB; "
            "split this file into parts."
        )
