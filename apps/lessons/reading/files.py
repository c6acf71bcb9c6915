"""The ways in: pasted text, a file's bytes, or an address."""

import re
import unicodedata
from dataclasses import replace

from apps.content.decoding import NotTextError, decode

from .fetching import fetch
from .markdown import looks_like_markdown, read_markdown
from .material import (
    Material,
    UnreadableError,
    check_file_size,
    check_length,
    check_text,
    is_pdf,
    media_type_of,
)
from .pdf import OnPage, read_pdf
from .webpage import read_webpage

_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", re.IGNORECASE)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\ud800-\udfff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def read_text(text: str) -> Material:
    """Pasted or transcribed text."""
    check_text(text)
    text = _tidy(text)
    return _checked(read_markdown(text) if looks_like_markdown(text) else Material(text))


def read_edited(text: str) -> Material:
    """A text that was read before and then edited. Marks left in it are no longer Markdown."""
    return _checked(Material(text))


def read_file(data: bytes, name: str = "", on_page: OnPage | None = None) -> Material:
    return _read(data, media_type_of(name), on_page)


def read_url(url: str, on_page: OnPage | None = None) -> Material:
    download = fetch(url)
    return _read(download.data, download.media_type, on_page)


def _read(data: bytes, media_type: str, on_page: OnPage | None) -> Material:
    check_file_size(len(data), of_pdf=is_pdf(data, media_type))
    if is_pdf(data, media_type):
        return _checked(read_pdf(data, on_page))
    if data.startswith((b"PK\x03\x04", b"{\\rtf")):
        raise UnreadableError("Mnemo cannot read this kind of document; save it as a PDF or text.")
    try:
        text = decode(data)
    except NotTextError as error:
        raise UnreadableError(str(error)) from error
    if "html" in media_type or _PAGE.match(text):
        return _checked(read_webpage(_tidy(text)))
    if media_type == "text/markdown":
        check_text(text)
        return _checked(read_markdown(_tidy(text)))
    return read_text(text)


def _tidy(text: str) -> str:
    """One kind of line end and one spelling of each letter, so that answers can match."""
    text = _INVISIBLE.sub("", "\n".join(text.replace("\r\r\n", "\n").splitlines()))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def _checked(material: Material) -> Material:
    check_length(len(material.text), material.text.count("\n") + 1)
    if not any(character.isalnum() for character in material.text):
        raise UnreadableError("There is no text here to learn from.")
    return replace(
        material,
        text=_tidy(material.text).strip("\n").rstrip(),
        title=_tidy(material.title or "") or None,
        author=_tidy(material.author or "") or None,
    )
