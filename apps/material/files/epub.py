"""An EPUB's text in reading order, cut into chapters where its contents point."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote, urldefrag
from zipfile import ZipFile

import lxml.html
from lxml import etree

from ..decoding import decode
from ..spans import one_line
from .chapters import Block, chapters_of, without_stubs
from .marks import Mark, marks_in_page, marks_of
from .values import Chapter, Limits, Material, UnreadableError
from .xml import Element, member, name_of, tree_of

CONTAINER = "META-INF/container.xml"
ENCRYPTION = "META-INF/encryption.xml"

Place = tuple[str, str]
"""A file in the book, and an id in it or nothing."""

_BLOCKS = {
    *("p", "div", "li", "dt", "dd", "blockquote", "pre", "tr", "section", "figcaption"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
}
_UNSEEN = {"head", "script", "style", "rt", "rp", "svg", "nav"}
_UNSEEN_TYPES = {"noteref", "pagebreak", "doc-noteref", "doc-pagebreak"}
_DECLARATION = re.compile(r"""\s*<\?xml[^<>]*>""")
_ENCODING = re.compile(rb"""<\?xml[^<>]*encoding=["']([\w.-]+)""")
# HTML's parser would take `<title/>` or `<a id="x"/>` for an opening tag.
_EMPTY_TAG = re.compile(r"<(?!br\b)([a-zA-Z][\w:]*+)((?:\s[^<>]*)?)/>")


def read_epub(archive: ZipFile, limits: Limits) -> Material:
    path = tree_of(archive, CONTAINER).xpath("//*[local-name()='rootfile']/@full-path")[0]
    package = tree_of(archive, path)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    spine = (items[each.get("idref")] for each in package.iter("{*}itemref"))
    files = [_place(path, i.get("href", ""))[0] for i in spine if "html" in i.get("media-type", "")]
    _refuse_if_protected(archive, files)
    contents = dict(reversed(list(_contents(archive, path, list(items.values())))))
    sections: list[tuple[str, list[Block]]] = [("", [])]
    length, marks = 0, list[Mark]()
    for file in dict.fromkeys(files):
        page = _page(archive, file)
        marks += marks_in_page(page)
        for ids, block in _blocks_in(page):
            titles = [contents[file, each] for each in ids if (file, each) in contents]
            sections += [(title, []) for title in titles[:1]]
            if block[1]:
                sections[-1][1].append(block)
                limits.check_length(length := length + len(block[1]))
    blocks = [block for _, own in sections for block in own]
    listed = [Chapter(title, "\n\n".join(text for _, text in own)) for title, own in sections]
    return Material(
        "\n\n".join(text for _, text in blocks),
        title=_declared(package, "title"),
        author=_declared(package, "creator"),
        language=(_declared(package, "language") or "").lower(),
        chapters=without_stubs(listed) if len(listed) > 2 else chapters_of(blocks),
        marks=marks_of(marks),
    )


def _declared(package: Element, name: str) -> str | None:
    return one_line(package.findtext(f".//{{*}}{name}") or "") or None


def _place(base: str, link: str) -> Place:
    path, fragment = urldefrag(link)
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))), fragment


def _refuse_if_protected(archive: ZipFile, files: list[str]) -> None:
    """A book that is free to read may still scramble its fonts."""
    if ENCRYPTION in archive.namelist():
        listed = tree_of(archive, ENCRYPTION).iter("{*}CipherReference")
        if {_place("", each.get("URI", ""))[0] for each in listed}.intersection(files):
            raise UnreadableError("This book is protected by DRM, so Mnemo cannot read it.")


def _contents(archive: ZipFile, base: str, items: list[Element]) -> Iterator[tuple[Place, str]]:
    """EPUB 3 has a page of links, and EPUB 2 an NCX file. Without either, headings serve."""
    paths = {item: _place(base, item.get("href", ""))[0] for item in items}
    present = [item for item in items if paths[item] in archive.NameToInfo]
    pages = [paths[item] for item in present if "nav" in item.get("properties", "").split()]
    for path in pages[:1]:
        lists = list(_page(archive, path).iter("nav"))
        for nav in ([each for each in lists if each.get("epub:type") == "toc"] or lists)[:1]:
            for link in nav.iter("a"):
                yield _place(path, link.get("href", "")), one_line(_plain(link))
    lists = [paths[item] for item in present if "dtbncx" in item.get("media-type", "")]
    for path in [] if pages else lists[:1]:
        for point in tree_of(archive, path).iter("{*}navPoint"):
            link = point.xpath("string(*[local-name()='content']/@src)")
            yield _place(path, link), one_line(point.findtext("{*}navLabel/{*}text") or "")


def _page(archive: ZipFile, name: str) -> Element:
    data = member(archive, name)
    declared = _ENCODING.match(data)
    text = decode(data, declared[1].decode() if declared else "utf-8")
    text = _EMPTY_TAG.sub(r"<\1\2></\1>", _DECLARATION.sub("", text, count=1))
    page = lxml.html.document_fromstring(text.strip() or "<p></p>")
    etree.strip_tags(page, etree.Comment, etree.ProcessingInstruction)
    return page


def _is_unseen(element: Element) -> bool:
    kinds = f"{element.get('epub:type', '')} {element.get('role', '')}".split()
    return name_of(element) in _UNSEEN or not _UNSEEN_TYPES.isdisjoint(kinds)


def _plain(element: Element) -> str:
    return " ".join(text for _, (_, text) in _blocks_in(element))


def _blocks_in(root: Element) -> Iterator[tuple[list[str], Block]]:
    """Each with the ids that stand in or just before it. The first has the empty id."""
    ids, pieces = [""], list[str]()
    level, is_preformatted = None, False
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = name_of(element)
        if name in _BLOCKS or (event == "end" and element is root):
            lines = (line.strip(" \t") for line in "".join(pieces).split("\n"))
            text = re.sub(" +", " ", "\n".join(filter(None, lines))).strip()
            if text or element is root:
                yield ids, (level, text)
                ids = []
            pieces, is_opening = [], event == "start"
            level = int(name[1]) if is_opening and name in ("h1", "h2", "h3") else None
            is_preformatted = is_opening and name == "pre"
        if event == "start" and _is_unseen(element) and element is not root:
            walk.skip_subtree()
            continue
        if event == "start":
            ids += filter(None, [element.get("id"), element.get("name")])
            pieces.append({"br": "\n", "td": "\t", "th": "\t"}.get(name, ""))
        text = (element.text if event == "start" else element.tail) or ""
        pieces.append(text if is_preformatted else re.sub(r"[ \t\r\n]+", " ", text))
