"""EPUB and Word files, which are both zips of XML."""

import zlib
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from lxml.etree import LxmlError

from .docx import DOCUMENT, read_docx
from .epub import CONTAINER, read_epub
from .values import MAX_UNPACKED_BYTES, Limits, Material, UnreadableError

_PICTURES_AND_FONTS = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".ttf", ".otf", ".woff", ".mp3")
_DAMAGE = (BadZipFile, EOFError, LookupError, LxmlError, NotImplementedError, OSError, zlib.error)


def read_archive(data: bytes, limits: Limits) -> Material:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check(archive)
            if CONTAINER in archive.namelist():
                return read_epub(archive, limits)
            if document := next(filter(DOCUMENT.fullmatch, archive.namelist()), None):
                return read_docx(archive, document, limits)
    except UnreadableError:
        raise
    except (*_DAMAGE, ValueError) as error:
        raise UnreadableError("This book or document is broken and cannot be opened.") from error
    raise UnreadableError("Mnemo cannot read this kind of document; save it as a PDF or text.")


def _check(archive: ZipFile) -> None:
    members = [
        m for m in archive.infolist() if not m.filename.lower().endswith(_PICTURES_AND_FONTS)
    ]
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableError("This file is protected by a password; save it without one.")
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        most = MAX_UNPACKED_BYTES // 1_000_000
        raise UnreadableError(f"This file’s text is over {most} MB unpacked; split it into parts.")
