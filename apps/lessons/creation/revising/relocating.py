"""Making tidbits that cite one text cite another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from apps.lessons.exercises.gaps import bare, occurrences
from apps.lessons.reading.key_words import key_word
from apps.lessons.reading.quotes import find_quote
from apps.material.spans import lines_of, one_line

from ..values import LessonContent, Range, TidbitDraft
from .pairing import pair
from .searching import new_place
from .units import Unit, units_of, with_lines

Spans = tuple[Range, ...]


class Relocation:
    """Where the lines, entries and passages of `old` stand in the text of `new`."""

    def __init__(self, old: LessonContent, new: LessonContent) -> None:
        self.old, self.new = old, new
        self._cited = {tidbit.spans: tidbit for tidbit in new.tidbits}

    @cached_property
    def tidbits(self) -> dict[str, TidbitDraft]:
        """By origin, those whose passage is still there or only slightly reworded, citing it."""
        is_same = self.old.text == self.new.text
        return {each.origin: each for each in (self.old.tidbits if is_same else self._relocated())}

    @cached_property
    def unopposed(self) -> dict[str, TidbitDraft]:
        """Less those whose place is another tidbit's. An unchanged passage may have several."""
        return {
            origin: tidbit
            for origin, tidbit in self.tidbits.items()
            if self._cited.get(tidbit.spans, tidbit).origin == origin
            or not (self.old.form == "poem" or origin in self.reworded)
        }

    @cached_property
    def reworded(self) -> dict[str, str]:
        """By origin, the old words of each passage that has changed."""
        was = {each.origin: one_line(self.old.quote(each)) for each in self.old.tidbits}
        return {
            origin: was[origin]
            for origin, tidbit in self.tidbits.items()
            if was[origin] != one_line(self.new.quote(tidbit))
        }

    @cached_property
    def units(self) -> dict[Spans, tuple[Unit, Unit | None]]:
        """Each line or entry of the old text, with what it has become."""
        old, new = units_of(self.old), units_of(replace(self.new, form=self.old.form))
        if self.old.form == "poem":
            new = with_lines(new, (*new, *self._taken_for_heading(old, new)))
        pairs = pair([each.wording for each in old], [each.wording for each in new])
        return {
            unit.spans: (unit, new[pairs[index]] if index in pairs else None)
            for index, unit in enumerate(old)
        }

    def _taken_for_heading(self, old: list[Unit], new: list[Unit]) -> Iterator[Unit]:
        """Lines of the old verse that are still there, but now read as a title or a credit."""
        missing = {bare(each.text) for each in old} - {bare(each.text) for each in new}
        missing -= {bare(each.text) for each in _around(self.old.text, old)}
        return (each for each in _around(self.new.text, new) if bare(each.text) in missing)

    def _relocated(self) -> Iterator[TidbitDraft]:
        shift = 0
        for tidbit in self.old.tidbits:
            if tidbit.spans in self.units:
                was, now = self.units[tidbit.spans]
                if now:
                    yield self._as_unit(tidbit, was, now)
                continue
            spans = []
            for span in tidbit.spans:
                if place := new_place(span, self.old.text, self.new.text, shift=shift):
                    spans.append(place)
                    shift = place[1] - span[1]
            if spans:
                yield self._as_passage(tidbit, tuple(spans))

    def _as_unit(self, tidbit: TidbitDraft, was: Unit, now: Unit) -> TidbitDraft:
        tidbit = replace(tidbit, spans=now.spans, stanza=now.stanza)
        if self.old.form == "poem":
            return as_line(tidbit, self.new.text, self._cited.get(now.spans))
        sides = zip((tidbit.concept, tidbit.definition), was.wording, now.wording, strict=True)
        concept, definition = (new if mine == old else mine for mine, old, new in sides)
        return replace(tidbit, concept=concept, definition=definition)

    def _as_passage(self, tidbit: TidbitDraft, spans: Spans) -> TidbitDraft:
        moved = replace(tidbit, spans=spans)
        was, now = one_line(self.old.quote(tidbit)), one_line(self.new.quote(moved))
        concept, definition = (_follow(s, was, now) for s in (tidbit.concept, tidbit.definition))
        return replace(moved, concept=concept, definition=definition)


def as_line(tidbit: TidbitDraft, text: str, other: TidbitDraft | None = None) -> TidbitDraft:
    """Saying the line that it cites. A key word that has gone gives way to that of `other`."""
    line = one_line(text[slice(*tidbit.spans[0])])
    if tidbit.definition == line:
        return tidbit
    if find_quote(line, tidbit.concept):
        concept = tidbit.concept
    elif places := occurrences(tidbit.concept, line):
        concept = line[slice(*places[0])]
    else:
        concept = other.concept if other and other.definition == line else key_word(line, text)
    return replace(tidbit, concept=concept, definition=line)


def _follow(words: str, was: str, now: str) -> str:
    """Words taken from a passage change with it. Those of the learner or the model stay."""
    if words == was:
        return now
    at = was.find(words)
    place = new_place((at, at + len(words)), was, now) if at >= 0 and was != now else None
    return now[slice(*place)] if place else words


def _around(text: str, verse: list[Unit]) -> Iterator[Unit]:
    start, end = (verse[0].start, verse[-1].end) if verse else (0, 0)
    for line in lines_of(text):
        if line.end <= start or line.start >= end:
            yield Unit(line.start, line.end, (line.text,))
