"""A dictionary's article, in plain text or markup, as a list of meanings."""

import re
from collections.abc import Iterator

import lxml.html
from lxml.html import HtmlElement

from ..records import Inflection, Meaning

BLOCKS = ("div", "p", "li", "ol", "ul", "def", "blockquote")
# Examples, pronunciations and notes. The last four are XDXF's.
LEFT_OUT = ("script", "style", "details", "dl", "rt", "table", "k", "ex", "tr", "co")
NUMBER = re.compile(r"^(?:\d{1,2}[.)]|[-•*▪])\s+")
PART = re.compile(r"^\{([\w. /-]{1,20})\}\s*")
PRONUNCIATION = re.compile(r"(?:[/\[][^/\[\]]*[/\]][, ]*)+")
FORM_OF = re.compile(
    r"(?:[\w/()-]+,? ){0,8}?(?:plural|singular|participle|gerund|inflection|form|tense|indicative"
    r"|subjunctive|imperative|preterite) of (\w+)[.:]?",
    re.IGNORECASE,
)


def in_text(headword: str, text: str, part: str = "") -> Iterator[Meaning | Inflection]:
    """A meaning a line."""
    for line in text.splitlines():
        gloss = NUMBER.sub("", " ".join(line.split()))
        if marked := PART.match(gloss):
            part, gloss = marked[1], gloss[marked.end() :]
        if not gloss or PRONUNCIATION.fullmatch(gloss):
            continue
        form_of = FORM_OF.fullmatch(gloss)
        # "A form of address" is a meaning.
        if form_of and not gloss.lower().startswith(("a ", "an ", "the ")):
            yield Inflection(headword, form_of[1])
        else:
            yield Meaning(headword, gloss, part)


def in_markup(headword: str, markup: str) -> Iterator[Meaning | Inflection]:
    return in_element(headword, lxml.html.fromstring(f"<div>{markup}</div>"))


def in_element(headword: str, article: HtmlElement) -> Iterator[Meaning | Inflection]:
    """Meanings are the innermost blocks. Text beside them explains, often in the other language."""
    for element in list(article.iterdescendants(*LEFT_OUT)):
        element.drop_tree()
    for element in article.iter("br"):
        element.tail = "\n" + (element.tail or "")
    part = ""
    for element in article.iter():
        if _names_part_of_speech(element):
            part = " ".join(element.text_content().split())
        elif element.tag in BLOCKS and next(element.iterdescendants(*BLOCKS), None) is None:
            for label in element.find_class("grammar"):
                part, label.text = label.text or part, ""
            yield from in_text(headword, element.text_content(), part)


def _names_part_of_speech(element: HtmlElement) -> bool:
    """Wiktionary's is in italics, above a list."""
    if element.tag != "i":
        return False
    following = next((each for each in element.itersiblings() if each.tag != "br"), None)
    return following is not None and following.tag in ("ol", "ul")
