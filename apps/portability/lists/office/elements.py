"""Walks a document's XML a row at a time, so that memory stays flat."""

from collections.abc import Callable, Iterator
from typing import IO

from apps.material.files.xml import Element

from ...outcomes import UnusableFileError
from ..table import MAX_ROWS, too_many_rows

MAX_ELEMENT_MEGABYTES = 4
_MAX_ELEMENTS = 5 * MAX_ROWS
_CHUNK_BYTES = 64 * 1024


def elements(
    xml: IO[bytes], *names: str, is_part: Callable[[Element], bool] | None = None
) -> Iterator[Element]:
    """Each element of these names as it ends. It is emptied once the next is asked for.

    One that `is_part` of another is left to be read with what holds it.
    """
    from lxml.etree import XMLPullParser  # noqa: PLC0415

    tags = [f"{{*}}{name}" for name in names]
    parser = XMLPullParser(tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
    count = unread = 0
    while chunk := xml.read(_CHUNK_BYTES):
        parser.feed(chunk)
        unread += len(chunk)
        for _, element in parser.read_events():
            if is_part and is_part(element):
                continue
            yield element
            count, unread = count + 1, 0
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
        if count > _MAX_ELEMENTS:
            raise too_many_rows()
        if unread > MAX_ELEMENT_MEGABYTES * 2**20:
            raise UnusableFileError(
                f"One row or paragraph of this file is over {MAX_ELEMENT_MEGABYTES} MB. "
                "Save the list as CSV."
            )
    parser.close()
