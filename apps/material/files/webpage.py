"""The article of a web page as plain text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import trafilatura
from lxml.html import HtmlElement
from trafilatura.settings import Document

from ..credits import byline
from ..spans import one_line
from .marks import marks_in_page, marks_of
from .values import Material, UnreadableError

MIN_ARTICLE_CHARACTERS = 60

_FURNITURE = ["//nav", "//sup[contains(@class, 'reference') or .//a[starts-with(@href, '#')]]"]
_HEADING_LINKS = [
    "//*[contains(@class, 'editsection')]",
    "//a[starts-with(@href, '#')][normalize-space()='#' or normalize-space()='¶']",
]
_TEX_STYLE = re.compile(r"^\{\\(?:display|text)style (.*)\}$", re.DOTALL)
_BLOCKS = {"p", "head", "list", "item", "quote", "table", "row", "div"}
_NEEDS_SCRIPT = re.compile(r"(?:enable|requires?|turn on) javascript", re.IGNORECASE)
_NO_ARTICLE = "No article was found on this page."


def read_webpage(html: str) -> Material:
    page = trafilatura.load_html(html)
    if page is None:
        raise UnreadableError(_NO_ARTICLE)
    credited = _credited_author(page)
    links = sum(len(one_line(link.text_content())) for link in page.iter("a"))
    _spell_out_formulas(page)
    for reading in page.xpath("//rt | //rp | //rtc"):
        reading.drop_tree()
    language = page.get("lang", "").lower()
    for anchor in page.xpath(" | ".join(_HEADING_LINKS)):
        anchor.drop_tree()
    marks = marks_of(marks_in_page(page))
    article = trafilatura.bare_extraction(
        page, with_metadata=True, include_comments=False, prune_xpath=_FURNITURE
    )
    if not isinstance(article, Document):
        raise UnreadableError(_NO_ARTICLE)
    text = "\n\n".join(block for block in _blocks(article.body) if block.strip())
    if not _is_article(text, page, links):
        raise UnreadableError(_NO_ARTICLE)
    return Material(text, article.title, article.author or credited, language, marks=marks)


def _is_article(text: str, page: HtmlElement, link_characters: int) -> bool:
    """Left with nothing better, the extractor returns a menu or a notice."""
    shown = page.xpath("//body//text()[not(ancestor::script or ancestor::style)]")
    unlinked = sum(len(one_line(piece)) for piece in shown) - link_characters
    if min(len(text), unlinked) < MIN_ARTICLE_CHARACTERS:
        return False
    return len(text) > 300 or not _NEEDS_SCRIPT.search(text)


def _credited_author(page: HtmlElement) -> str | None:
    """A line such as "Posted by Ada Lovelace" that no markup names as the author."""
    places = page.xpath("//p[ancestor::article][ancestor::header or ancestor::footer]")
    return next(filter(None, (byline(one_line(each.text_content())) for each in places)), None)


def _spell_out_formulas(page: HtmlElement) -> None:
    """MediaWiki shows a formula as a picture, which would leave a hole in its sentence."""
    for formula in page.find_class("mwe-math-element"):
        source = formula.xpath("string(.//img/@alt)")
        formula.tail = _TEX_STYLE.sub(r"\1", source) + (formula.tail or "")
        formula.drop_tree()


def _blocks(parent: Element) -> Iterator[str]:
    yield one_line(parent.text or "")
    for node in parent:
        if node.tag == "code":
            yield "".join(_pieces(node, keep_breaks=True)).strip("\n")
        elif node.tag == "list":
            yield _list(node)
        elif node.tag == "table":
            rows = node.iter("row")
            yield "\n".join("\t".join(one_line(_plain(cell)) for cell in row) for row in rows)
        elif node.tag in {"div", "quote"} and node.find("p") is not None:
            yield from _blocks(node)
        else:
            yield _plain(node)
        yield one_line(node.tail or "")


def _list(node: Element) -> str:
    text = ""
    after_term = False
    for item in node:
        role, words = item.get("rend", "")[:2], _plain(item)
        if role == "dd" and after_term:
            text = f"{text.rstrip(':')}: {words}"
        elif words:
            text += f"\n{words}" if role in {"dt", "dd"} else f"\n• {words}"
        after_term = role == "dt"
    return text.strip()


def _plain(node: Element) -> str:
    # A preformatted block reaches us as a quote that holds bare text.
    keep_breaks = node.tag == "quote" and len(node) == 0
    lines = "".join(_pieces(node, keep_breaks=keep_breaks)).split("\n")
    return "\n".join(one_line(line) for line in lines).strip()


def _pieces(node: Element, *, keep_breaks: bool) -> Iterator[str]:
    line_end = "\n" if keep_breaks else " "
    yield (node.text or "").replace("\n", line_end)
    for child in node:
        if child.tag == "lb" or child.tag in _BLOCKS:
            yield "\n"
        yield from _pieces(child, keep_breaks=keep_breaks)
        yield (child.tail or "").replace("\n", line_end)
