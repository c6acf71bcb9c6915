"""A Word document's paragraphs and tables. Its headings begin chapters."""

import re
from collections.abc import Iterator
from itertools import groupby
from zipfile import ZipFile

from ..spans import one_line
from .chapters import chapters_of
from .marks import Mark, Style, marks_of
from .values import Limits, Material
from .xml import Element, attribute, name_of, tree_of

DOCUMENT = re.compile(r"word/document\d?\.xml")
STYLES = "word/styles.xml"

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked deletions, readings above a word, drawings' text and a paragraph's tab stops.
_UNSEEN = {"del", "moveFrom", "rt", "AlternateContent", "drawing", "pict", "pPr"}
_LEVELS = {"title": 0, **{f"heading {level}": level for level in range(1, 7)}}
_SWITCHES: dict[str, Style] = {"b": "bold", "i": "italic"}


def read_docx(archive: ZipFile, document: str, limits: Limits) -> Material:
    from lxml.etree import iterparse  # noqa: PLC0415

    styles = _styles(archive)
    levels, blocks, length = _heading_levels(styles), list[tuple[int | None, str]](), 0
    marks: list[Mark] = []
    tags = ["{*}p", "{*}tr"]
    for _, element in iterparse(archive.open(document), tag=tags, resolve_entities=False):
        if next(element.iterancestors(*tags), None) is not None:
            continue
        style = attribute(element.find("{*}pPr/{*}pStyle"), "val")
        blocks.append((levels.get(style), _plain(element)))
        limits.check_length(length := length + len(blocks[-1][1]), len(blocks))
        marks += _marks(element, styles) if style not in levels else [("headings", blocks[-1][1])]
        element.clear()
    blocks = _spaced(blocks)
    title = next((one_line(text) for level, text in blocks[:1] if level is not None), None)
    text = "\n\n".join(text for _, text in blocks)
    return Material(text, title, chapters=chapters_of(blocks), marks=marks_of(marks))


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


def _styles(archive: ZipFile) -> dict[str, Element]:
    styles = tree_of(archive, STYLES).iter("{*}style") if STYLES in archive.namelist() else ()
    return {attribute(style, "styleId"): style for style in styles}


def _marks(block: Element, styles: dict[str, Element]) -> Iterator[Mark]:
    """Word cuts a phrase into runs wherever it was edited, so those that touch are joined."""

    def style_of(run: Element) -> Style | None:
        named: Element = styles.get(attribute(run.find("{*}rPr/{*}rStyle"), "val"), run)
        for tag, style in _SWITCHES.items():
            switches = [s for each in (run, named) for s in each.findall(f"{{*}}rPr/{{*}}{tag}")]
            if switches and attribute(switches[0], "val") not in ("0", "false", "off"):
                return style
        return None

    for paragraph in block.iter("{*}p"):
        for style, runs in groupby(paragraph.iter("{*}r"), style_of):
            if style:
                yield style, "".join(text for run in runs for text, _ in pieces_of(run))


def _heading_levels(styles: dict[str, Element]) -> dict[str, int]:
    """By style. A style's id is in its author's language, but its name is always English."""
    names = {key: attribute(each.find("{*}name"), "val").lower() for key, each in styles.items()}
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
