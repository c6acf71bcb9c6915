"""The lines of a poem or the entries of a list, whether or not each has a tidbit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from apps.lessons.reading.heading import verse_heading
from apps.lessons.reading.key_words import key_word
from apps.lessons.reading.pairs import pairs_of
from apps.lessons.reading.verse import stanzas_of
from apps.material.files.values import Material
from apps.material.spans import lines_of, one_line, width

from ..values import LessonContent, Range, TidbitDraft


@dataclass(frozen=True)
class Unit:
    start: int
    end: int
    wording: tuple[str, ...]
    """A line, or a term and its definition."""
    stanza: int | None = None

    @property
    def spans(self) -> tuple[Range, ...]:
        return ((self.start, self.end),)

    @property
    def text(self) -> str:
        return self.wording[-1]


def units_of(content: LessonContent) -> list[Unit]:
    """Prose has none."""
    text = content.text
    if content.form == "poem":
        cited = (
            Unit(start, end, (one_line(text[start:end]),), tidbit.stanza)
            for tidbit in content.tidbits
            for start, end in tidbit.spans
        )
        return with_lines(verse_of(text, content.title), cited)
    if content.form == "list":
        lines = lines_of(text)
        entries = lines[1:] if lines and lines[0].text == content.title else lines
        pairs = pairs_of(text, entries, forced=True)
        return [Unit(p.start, p.end, (p.term.text, p.definition.text)) for p in pairs]
    return []


def verse_of(text: str, title: str) -> list[Unit]:
    body = verse_heading(Material(text, title or None), lines_of(text)).body
    return [
        Unit(line.start, line.end, (line.text,), number)
        for number, stanza in enumerate(stanzas_of(text, body), 1)
        for line in stanza
    ]


def new_line(origin: str, line: Unit, text: str) -> TidbitDraft:
    return TidbitDraft(
        origin=origin,
        concept=key_word(line.text, text),
        definition=line.text,
        spans=line.spans,
        stanza=line.stanza,
        difficulty=difficulty_of(line.text, step=20),
    )


def difficulty_of(text: str, *, step: int) -> int:
    """With no model to judge, longer is harder."""
    return min(5, 1 + width(text) // step)


def with_lines(verse: Sequence[Unit], known: Iterable[Unit]) -> list[Unit]:
    """The verse with lines that are known to belong to it, in place of any that they overlap.

    Telling a heading from verse is guesswork, and a new title or a comma can change the guess.
    """
    lines: list[Unit] = []
    at, stanza = 0, 1
    for line in sorted(known, key=lambda each: each.start):
        while at < len(verse) and verse[at].start < line.end:
            stanza = verse[at].stanza or stanza
            if verse[at].end <= line.start:
                lines.append(verse[at])
            at += 1
        lines.append(line if line.stanza == stanza else replace(line, stanza=stanza))
    return [*lines, *verse[at:]]
