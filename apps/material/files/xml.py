"""What the readers of XML share."""

from typing import Any
from zipfile import ZipFile

from .values import MAX_MARKUP_BYTES, UnreadableError

Element = Any


def name_of(element: Element) -> str:
    """Without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    pairs = element.items() if element is not None else ()
    return next((value for key, value in pairs if key.endswith(f"}}{name}")), default)


def member(archive: ZipFile, name: str) -> bytes:
    """One that is to be held whole, as a tree many times its size."""
    if archive.getinfo(name).file_size > MAX_MARKUP_BYTES:
        most = MAX_MARKUP_BYTES // 1_000_000
        raise UnreadableError(f"One part of this file is over {most} MB; split it into parts.")
    return archive.read(name)


def tree_of(archive: ZipFile, name: str) -> Element:
    from lxml import etree  # noqa: PLC0415

    return etree.fromstring(member(archive, name), etree.XMLParser(resolve_entities=False))
