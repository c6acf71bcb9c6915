"""Putting passages that a text has lost back where they stood."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from apps.material.spans import Span, span_of

from ..passages import sentences
from ..values import LessonContent, Range, TidbitDraft
from .pairing import pair
from .relocating import as_line
from .units import units_of

NEW_PARAGRAPH = "\n\n"


@dataclass(frozen=True)
class Insertion:
    at: int
    """In the new text."""
    before: str
    passage: Range
    """Of the old text."""
    after: str


def with_passages(content: LessonContent, lost: LessonContent) -> LessonContent:
    """With the tidbits of `lost`, and the whole lines or sentences that they cite in its text."""
    insertions = sorted(_insertions(lost, content.text), key=lambda each: each.at)
    text, position, shifts = "", 0, {}
    for each in insertions:
        text += content.text[position : each.at] + each.before
        shifts[each.passage[0]] = len(text) - each.passage[0]
        text += lost.text[slice(*each.passage)] + each.after
        position = each.at
    text += content.text[position:]

    places = [each.at for each in insertions]
    lengths = (len(e.before) + e.passage[1] - e.passage[0] + len(e.after) for e in insertions)
    added, starts = [0, *accumulate(lengths)], sorted(shifts)

    def stayed(start: int, end: int) -> Range:
        return start + added[bisect_right(places, start)], end + added[bisect_left(places, end)]

    def returned(start: int, end: int) -> Range:
        passage = span_of(lost.text, start, end)
        shift = shifts[starts[bisect_right(starts, passage.start) - 1]]
        return passage.start + shift, passage.end + shift

    tidbits = [
        replace(tidbit, spans=tuple(place(*span) for span in tidbit.spans))
        for source, place in ((content, stayed), (lost, returned))
        for tidbit in source.tidbits
    ]
    content = replace(content, text=text, tidbits=tuple(tidbits))
    return replace(content, tidbits=tuple(_in_stanzas(content))) if lost.form == "poem" else content


def _insertions(lost: LessonContent, text: str) -> Iterator[Insertion]:
    """Each run of lost lines joins whichever neighbour it was closer to, as in the same stanza."""
    old, new = _blocks(lost.text, lost.form), _blocks(text, lost.form)
    starts, ends = [each.start for each in old], [each.end for each in old]
    wanted = {
        index
        for tidbit in lost.tidbits
        for start, end in tidbit.spans
        for index in range(bisect_right(ends, start), bisect_left(starts, end))
    }
    pairs = pair([(each.text,) for each in old], [(each.text,) for each in new])
    survivors = sorted(pairs.keys() - wanted)

    def widest_gap(first: int, last: int) -> str:
        gaps = (lost.text[ends[index] : starts[index + 1]] for index in range(first, last))
        return max(gaps, key=lambda gap: gap.count("\n"))

    last_placed = -1
    for _, run in groupby(enumerate(sorted(wanted)), key=lambda both: both[1] - both[0]):
        indexes = [index for _, index in run]
        first, last = indexes[0], indexes[-1]
        passage = starts[first], ends[last]
        at = bisect_left(survivors, first)
        above = survivors[at - 1] if at else None
        below = survivors[at] if at < len(survivors) else None
        before = "" if above is None else widest_gap(max(above, last_placed), first)
        after = "" if below is None else widest_gap(last, below)
        if above is not None and (below is None or before.count("\n") <= after.count("\n")):
            yield Insertion(new[pairs[above]].end, before, passage, "")
        elif below is not None:
            yield Insertion(new[pairs[below]].start, "", passage, after)
        else:
            yield Insertion(len(text), NEW_PARAGRAPH, passage, "")
        last_placed = last


def _blocks(text: str, form: str) -> list[Span]:
    parts = sentences(text, (0, len(text)), by_line=form != "prose")
    return [span_of(text, part.start, part.end) for part in parts if part.text.strip()]


def _in_stanzas(poem: LessonContent) -> Iterator[TidbitDraft]:
    stanzas = {unit.spans: unit.stanza for unit in units_of(poem)}
    for tidbit in poem.tidbits:
        yield as_line(replace(tidbit, stanza=stanzas[tidbit.spans]), poem.text)
