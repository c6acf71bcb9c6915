"""A Word document's paragraphs and tables. Its headings begin chapters."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from ..spans import one_line
from .chapters import chapters_of
from .values import Limits, Material
from .xml import Element, attribute, name_of, tree_of

DOCUMENT = re.compile(r"word/document\d?\.xml")
STYLES = "word/styles.xml"

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, readings above a word, drawings' text and a paragraph's tab stops.
_UNSEEN = {"del", "moveFrom", "rt", "AlternateContent", "drawing", "pict", "pPr"}
_LEVELS = {"title": 0, "heading 1": 1, "heading 2": 2}


def read_docx(archive: ZipFile, document: str, limits: Limits) -> Material:
    from lxml.etree import iterparse  # noqa: PLC0415

    levels, blocks, length = _heading_levels(archive), list[tuple[int | None, str]](), 0
    tags = ["{*}p", "{*}tr"]
    for _, element in iterparse(archive.open(document), tag=tags, resolve_entities=False):
        if next(element.iterancestors(*tags), None) is not None:
            continue
        style = attribute(element.find("{*}pPr/{*}pStyle"), "val")
        blocks.append((levels.get(style), _plain(element)))
        limits.check_length(length := length + len(blocks[-1][1]), len(blocks))
        element.clear()
    blocks = _spaced(blocks)
    title = next((one_line(text) for level, text in blocks[:1] if level is not None), None)
    text = "\n\n".join(text for _, text in blocks)
    return Material(text, title, chapters=chapters_of(blocks))


def _spaced(blocks: list[tuple[int | None, str]]) -> list[tuple[int | None, str]]:
    """Verse and lists have a paragraph for each line, so short ones that touch are one block."""
    joined: list[tuple[int | None, list[str]]] = []
    is_open = False
    for level, text in blocks:
        is_line = level is None and 0 < len(text.strip()) < 100
        if is_open and is_line:
            joined[-1][1].append(text)
        elif text.strip():
            joined.append((level, [text]))
        is_open = is_line
    return [(level, "\n".join(lines)) for level, lines in joined]


def _heading_levels(archive: ZipFile) -> dict[str, int]:
    """By style. A style's id is in its author's language, but its name is always English."""
    styles = tree_of(archive, STYLES).iter("{*}style") if STYLES in archive.namelist() else ()
    names = {attribute(s, "styleId"): attribute(s.find("{*}name"), "val").lower() for s in styles}
    return {style: _LEVELS[name] for style, name in names.items() if name in _LEVELS}


def _plain(element: Element) -> str:
    if name_of(element) == "tr":
        cells = (" ".join(map(_plain, cell.iter("{*}p"))) for cell in element.iter("{*}tc"))
        return "\t".join(map(one_line, cells))
    bullet = "• " if element.find("{*}pPr/{*}numPr") is not None else ""
    text = "".join(text for text, _ in pieces_of(element))
    return bullet + text if text.strip() else ""


def pieces_of(element: Element, script: str = "") -> Iterator[tuple[str, str]]:
    """A paragraph's text in runs, each with whether it is a subscript or a superscript."""
    for child in element:
        name = name_of(child)
        if name == "t":
            yield child.text or "", script
        elif name in _CHARACTERS:
            yield _CHARACTERS[name], ""
        elif name == "rPr":
            script = attribute(child.find("{*}vertAlign"), "val")
        elif name not in _UNSEEN:
            yield from pieces_of(child, script)
