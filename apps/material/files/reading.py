"""The ways in: pasted text, a file's bytes, or an address."""

import re
import unicodedata
from dataclasses import astuple, replace

from ..decoding import NotTextError, decode
from ..spans import HAN
from .archives import read_archive
from .fetching import fetch
from .hyphens import with_words_rejoined
from .markdown import looks_like_markdown, read_markdown
from .pdf import OnPage, read_pdf
from .subtitles import looks_like_subtitles, read_subtitles
from .values import (
    HEAD_BYTES,
    LESSON,
    Limits,
    Marks,
    Material,
    UnreadableError,
    check_file_size,
    is_pdf,
    is_zip,
    media_type_of,
)
from .webpage import read_webpage

_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", re.IGNORECASE)
_CHARSET = re.compile(rb"""<meta[^<>]+charset\s*=\s*["']?([\w:.-]+)""", re.IGNORECASE)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff\ufffe\ud800-\udfff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# Aozora Bunko's way to write ruby in plain text.
_RUBY = re.compile(f"｜([^｜《\n]{{1,30}})《[^》\n]{{1,40}}》|(?<=[{HAN}])《[ぁ-ヿ]{{1,40}}》")
_UNREAD_KINDS = {
    (0, b"{\\rtf"): "Mnemo cannot read this kind of document; save it as a PDF or text.",
    (0, b"\xd0\xcf\x11\xe0"): "This Word file is old or has a password; save it as docx or PDF.",
    (60, b"BOOKMOBI"): "Mnemo cannot read Kindle's own books; use the EPUB edition.",
}


def read_text(text: str, limits: Limits = LESSON) -> Material:
    """Pasted or transcribed text."""
    limits.check_text(text)
    text = _tidy(re.sub("\xad(?=\r?\n)", "\u2010", text))
    if looks_like_subtitles(text):
        return _checked(read_subtitles(text), limits)
    if looks_like_markdown(text):
        return _checked(read_markdown(text), limits)
    text = _RUBY.sub(lambda found: found[1] or "", text)
    return _checked(Material(with_words_rejoined(text)), limits)


def read_edited(text: str) -> Material:
    """A text that was read before and then edited. Marks left in it are no longer Markdown."""
    return _checked(Material(text), LESSON)


def read_file(
    data: bytes, name: str = "", on_page: OnPage | None = None, limits: Limits = LESSON
) -> Material:
    return _read(data, media_type_of(name), None, on_page, limits)


def read_url(url: str, on_page: OnPage | None = None, limits: Limits = LESSON) -> Material:
    download = fetch(url)
    return _read(download.data, download.media_type, download.charset, on_page, limits)


def _read(
    data: bytes, media_type: str, charset: str | None, on_page: OnPage | None, limits: Limits
) -> Material:
    for (place, signature), reason in _UNREAD_KINDS.items():
        if data.startswith(signature, place):
            raise UnreadableError(reason)
    check_file_size(len(data), data[:HEAD_BYTES], media_type)
    if is_pdf(data, media_type):
        return _checked(read_pdf(data, on_page, limits), limits)
    if is_zip(data, media_type):
        return _checked(read_archive(data, limits), limits)
    if not charset and (declared := _CHARSET.search(data, 0, 4 * HEAD_BYTES)):
        # A page whose tag could be read as ASCII is not in UTF-16, whatever the tag says.
        charset = declared[1].decode().lower().replace("utf-16", "utf-8")
    try:
        text = decode(data, charset)
    except NotTextError as error:
        raise UnreadableError(str(error)) from error
    if "html" in media_type or _PAGE.match(text):
        return _checked(read_webpage(_tidy(text)), limits)
    if media_type == "text/markdown":
        limits.check_text(text)
        return _checked(read_markdown(_tidy(text)), limits)
    return read_text(text, limits)


def _tidy(text: str) -> str:
    """One kind of line end and one spelling of each letter, so that answers can match."""
    text = _INVISIBLE.sub("", "\n".join(text.replace("\r\r\n", "\n").splitlines()))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def _checked(material: Material, limits: Limits) -> Material:
    limits.check_length(len(material.text), material.text.count("\n") + 1)
    if not any(character.isalnum() for character in material.text):
        raise UnreadableError("There is no text here to learn from.")
    chapters = (replace(c, title=_tidy(c.title), text=_tidy(c.text)) for c in material.chapters)
    return replace(
        material,
        text=_tidy(material.text).strip("\n").rstrip(),
        title=_tidy(material.title or "") or None,
        author=_tidy(material.author or "") or None,
        chapters=tuple(chapters),
        marks=Marks(*(tuple(map(_tidy, texts)) for texts in astuple(material.marks))),
    )
