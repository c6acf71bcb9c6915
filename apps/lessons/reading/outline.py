"""What a text is made of: stanzas, pairs or paragraphs."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from apps.material.files.values import Marks, Material, UnreadableError
from apps.material.language import language_of
from apps.material.spans import Line, Span, lines_of

from .heading import Heading, prose_heading, verse_heading
from .pairs import Pair, is_list, names_columns, pairs_of
from .prose import Paragraph, is_prose, paragraphs_of
from .sections import Section, sections_of
from .verse import has_margin_numbers, stanzas_of


class Kind(StrEnum):
    POEM = "poem"
    PROSE = "prose"
    LIST = "list"


@dataclass(frozen=True)
class Outline:
    """Only the part that belongs to `kind` is filled. Every offset counts in `text`."""

    kind: Kind
    title: str | None
    author: str | None
    text: str
    language: str
    stanzas: tuple[tuple[Span, ...], ...] = ()
    pairs: tuple[Pair, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    marks: Marks = field(default_factory=Marks)

    @cached_property
    def sections(self) -> list[Section]:
        return list(sections_of(self.paragraphs, self.marks))


def outline_of(material: Material, kind: Kind | None = None) -> Outline:
    """Read the material as the kind that the learner chose, or else as the kind it looks like."""
    text, lines = material.text, lines_of(material.text)
    language = language_of(text)
    kind = Kind(kind) if kind else _detect(material, lines)
    if kind is Kind.POEM:
        heading = verse_heading(material, lines)
        stanzas = stanzas_of(text, heading.body)
        if not stanzas:
            raise UnreadableError("No lines of verse were found.")
        return Outline(kind, heading.title, heading.author, text, language, stanzas=stanzas)
    if kind is Kind.LIST:
        entries = _below_title(material, lines)
        pairs = pairs_of(text, entries, forced=True)
        if not pairs:
            raise UnreadableError('No terms were found; write each as "term - definition".')
        heading = _list_heading(material, entries, pairs[0])
        return Outline(kind, heading.title, heading.author, text, language, pairs=pairs)
    heading = prose_heading(material, lines)
    paragraphs = paragraphs_of(text, heading.body, language)
    return Outline(
        kind, heading.title, heading.author, text, language, (), (), paragraphs, material.marks
    )


def _detect(material: Material, lines: list[Line]) -> Kind:
    if material.cues:
        return Kind.PROSE
    entries = _below_title(material, lines)
    if has_margin_numbers(entries):
        return Kind.POEM
    pairs = pairs_of(material.text, entries)
    if pairs and is_list(pairs, _list_heading(material, entries, pairs[0]).body):
        return Kind.LIST
    body = verse_heading(material, lines).body
    return Kind.PROSE if is_prose(body) or not stanzas_of(material.text, body) else Kind.POEM


def _below_title(material: Material, lines: list[Line]) -> list[Line]:
    return lines[1:] if lines and lines[0].text == material.title else lines


def _list_heading(material: Material, lines: list[Line], first: Pair) -> Heading:
    if lines[0].end > first.start or names_columns(material.text[lines[0].start : lines[0].end]):
        return Heading(material.title, material.author, lines)
    heading = prose_heading(material, lines)
    if heading.title or len(lines[0].text) > 60:
        return heading
    return Heading(lines[0].text.rstrip(":："), heading.author, lines[1:])
