"""Yomitan: `index.json`, and term banks whose glosses are text or a tree of tags."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import ijson
from lxml.html import Element, HtmlElement

from ..limits import MEGABYTE, PackError
from ..records import Credit, Inflection, Languages, Meaning, Record, Skipped
from . import glosses
from .checks import check_declared, licence_in
from .unpacking import head_of

GLOSS_LISTS = "//*[@role='glosses' or @role='glossary']"
LEFT_OUT = {"tags", "tag", "preamble", "backlink", "extra-info", "attribution"}
# JMdict's tables of spellings, and rows that only repeat an inflection in words.
NO_MEANING = {"forms", "non-lemma"}


def read_yomitan(index: Path, banks: Iterable[Path], languages: Languages) -> Iterator[Record]:
    try:
        about = {key: str(value) for key, value in json.loads(head_of(index, MEGABYTE)).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        raise PackError("This dictionary's index.json is damaged.") from error
    source, target = about.get("sourceLanguage"), about.get("targetLanguage")
    check_declared(index, Languages(source or languages[0], target or languages[1]), languages)
    makers = ", ".join(filter(None, [about.get("author"), about.get("attribution")]))
    yield Credit(about.get("title", "Yomitan"), makers, licence_in(" ".join(about.values())))
    for bank in banks:
        try:
            with bank.open("rb") as file:
                for row in ijson.items(file, "item", use_float=True):
                    yield from list(_records(row)) or [Skipped()]
        except (ijson.JSONError, UnicodeError, RecursionError) as error:
            raise PackError(f"{bank.name} is damaged or incomplete.") from error


def _records(row: Any) -> Iterator[Record]:
    match row:
        case [str(term), str(reading), tags, _, int() | float() as score, *rest] if rest:
            # In format 1, the glosses are the rest of the row.
            found = rest[0] if isinstance(rest[0], list) else rest
        case _:
            return
    part = tags if isinstance(tags, str) else ""
    if reading not in ("", term):
        yield Inflection(reading, term)
    for each in _glosses(term, found):
        if isinstance(each, Inflection):
            yield each
        elif part not in NO_MEANING:
            yield each._replace(part=part, reading=reading if reading != term else "", score=score)


def _glosses(term: str, found: list[Any]) -> Iterator[Meaning | Inflection]:
    """A row's plain glosses are words for one sense."""
    yield from glosses.in_text(term, ", ".join(each for each in found if isinstance(each, str)))
    for gloss in found:
        match gloss:
            case [str(headword), list()]:
                yield Inflection(term, headword)
            case {"type": "text", "text": str(text)}:
                yield from glosses.in_text(term, text)
            case {"type": "structured-content", "content": content}:
                article = Element("div")
                _add(article, content)
                for element in article.xpath(GLOSS_LISTS) or [article]:
                    yield from glosses.in_element(term, element)


def _add(parent: HtmlElement, content: Any) -> None:
    match content:
        case str():
            parent.append(child := Element("span"))
            child.text = "".join(each if each.isprintable() else " " for each in content)
        case list():
            for each in content:
                _add(parent, each)
        case {"tag": str(tag)} if tag.isascii() and tag.isalpha():
            data = content.get("data")
            role = str(data.get("content")) if isinstance(data, dict) else ""
            if role not in LEFT_OUT:
                parent.append(child := Element(tag, role=role if role.isalpha() else ""))
                _add(child, content.get("content"))
