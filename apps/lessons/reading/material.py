"""What every reader returns, the error it raises and the limits it keeps to."""

from dataclasses import dataclass
from pathlib import PurePath

MAX_BYTES = 30_000_000
MAX_MARKUP_BYTES = 5_000_000
MAX_PAGES = 500
MAX_CHARACTERS = 1_000_000
MAX_URL_CHARACTERS = 2000
MAX_LINES = 50_000
# Enough of a file to tell whether it is a PDF.
HEAD_BYTES = 1024

MEDIA_TYPES = {
    ".pdf": "application/pdf",
    ".html": "text/html",
    ".htm": "text/html",
    ".xhtml": "application/xhtml+xml",
    ".md": "text/markdown",
    ".markdown": "text/markdown",
}


class UnreadableError(ValueError):
    """The material cannot be used. The message is one sentence meant for the learner."""


@dataclass(frozen=True)
class Material:
    """Plain text, with the title and author that its file declares."""

    text: str
    title: str | None = None
    author: str | None = None


def check_length(characters: int, lines: int = 0) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableError(
            f"This text is longer than {MAX_CHARACTERS:,} characters; split it into parts."
        )
    if lines > MAX_LINES:
        raise UnreadableError(f"This text has more than {MAX_LINES:,} lines; split it into parts.")


def check_text(text: str) -> None:
    """Counts a line end as one character. A browser sends two for each."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    check_length(len(text))
    check_length(len(text), len(text.strip().splitlines()))


def is_pdf(data: bytes, media_type: str) -> bool:
    return media_type == "application/pdf" or data[:HEAD_BYTES].lstrip().startswith(b"%PDF-")


def media_type_of(file_name: str) -> str:
    return MEDIA_TYPES.get(PurePath(file_name).suffix.lower(), "")


def check_file_size(size: int, *, of_pdf: bool) -> None:
    most, most_markup = MAX_BYTES // 1_000_000, MAX_MARKUP_BYTES // 1_000_000
    if of_pdf and size > MAX_BYTES:
        raise UnreadableError(f"This file is larger than {most} MB.")
    if not of_pdf and size > MAX_MARKUP_BYTES:
        raise UnreadableError(
            f"Only a PDF may be larger than {most_markup} MB; split this file into parts."
        )
