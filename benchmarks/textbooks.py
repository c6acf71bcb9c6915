"""How many of a lesson's concepts are the terms that a textbook's authors set in bold."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.outline import outline_of
from apps.lessons.reading.terms import Key, key_of
from apps.material.files.reading import read_file
from mnemo import ROOT

FOLDER = ROOT.parent / "shared" / "data" / "textbooks"
HELD_OUT = re.compile(r"(?!psychology-4).*-[34]\.txt")
_ASIDE = re.compile(r"\s*\(([^()]*)\)")


@dataclass(frozen=True)
class Section:
    name: str
    terms: list[set[Key]]
    """Each in the ways that it is written: in full and, if it has one, as its abbreviation."""
    concepts: list[Key]

    @property
    def right(self) -> int:
        return sum(any(each in term for term in self.terms) for each in self.concepts)

    @property
    def found(self) -> int:
        return sum(not term.isdisjoint(self.concepts) for term in self.terms)


def concepts() -> Iterator[str]:
    if not FOLDER.is_dir():
        yield "Skipped the textbooks: ../shared/data is absent."
        return
    read = list(sections())
    yield "| Sections | Terms | Concepts | Concepts that are terms | Terms found |"
    yield "|---|--:|--:|--:|--:|"
    yield _row("Tuned on", [each for each in read if not HELD_OUT.match(each.name)])
    yield _row("Held out", [each for each in read if HELD_OUT.match(each.name)])
    yield _row("All", read)


def sections() -> Iterator[Section]:
    for entry in json.loads((FOLDER / "MANIFEST.json").read_text(encoding="utf-8")):
        points = key_points(outline_of(read_file((FOLDER / entry["file"]).read_bytes())))
        terms = [set(map(_key, [term, *_ASIDE.findall(term)])) for term in entry["terms"]]
        yield Section(entry["file"], terms, [_key(point.concept) for point in points])


def _key(term: str) -> Key:
    """Case, plurals, an article and what is in brackets make no difference."""
    return key_of(re.sub(r"(?i)^(?:an?|the) ", "", _ASIDE.sub("", term)), "en")


def _row(name: str, sections: list[Section]) -> str:
    terms, asked = (sum(len(s.terms) for s in sections), sum(len(s.concepts) for s in sections))
    right, found = sum(s.right for s in sections) / asked, sum(s.found for s in sections) / terms
    return f"| {name} ({len(sections)}) | {terms} | {asked} | {right:.0%} | {found:.0%} |"
