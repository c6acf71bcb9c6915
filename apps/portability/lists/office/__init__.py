"""Lists in workbooks and Word documents. A format's library is loaded when a file needs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZipFile

from apps.material.files.docx import DOCUMENT

from ...outcomes import UnusableFileError
from ..table import Choices, Table
from .docx import read_docx
from .ods import read_ods
from .xls import read_xls
from .xlsx import read_xlsx

MAX_UNPACKED_MEGABYTES = 100
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_UNKNOWN_ZIP = (
    "This is not an Excel workbook, an ods sheet, a Word document or an Anki package, or it is "
    "damaged. If it is a zip that holds one, unzip it. Otherwise save or export it again."
)
_UNKNOWN_OLD_FILE = (
    "This Office file is damaged, is too old or has a password. Save it as xlsx, docx or CSV."
)


def is_office_file(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_office_file(data: bytes, choices: Choices, limit: int | None) -> Table:
    if data.startswith(_OLD_OFFICE):
        with _refusing(_UNKNOWN_OLD_FILE):
            return read_xls(data, choices, limit)
    with _refusing(_UNKNOWN_ZIP), ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise UnusableFileError(
                f"This file is over {MAX_UNPACKED_MEGABYTES} MB unpacked. Save the list as CSV."
            )
        names = archive.namelist()
        if document := next(filter(DOCUMENT.fullmatch, names), None):
            return read_docx(archive.open(document), choices, limit)
        if "content.xml" in names:
            return read_ods(archive.open("content.xml"), choices, limit)
        return read_xlsx(data, choices, limit)


@contextmanager
def _refusing(message: str) -> Iterator[None]:
    try:
        yield
    except UnusableFileError:
        raise
    except Exception as error:  # Damage surfaces as whatever the code that met it raised.
        raise UnusableFileError(message) from error
