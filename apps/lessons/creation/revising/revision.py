"""Which tidbits a lesson has once its text is edited."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import uuid4

from ..editing import with_origins, with_pairings, with_tidbits
from ..values import LessonContent, Pairing, Preview, TidbitDraft
from .relocating import Relocation, Spans


def revised(
    lesson: LessonContent, after: LessonContent, binned: Sequence[LessonContent] = ()
) -> Preview:
    """`after` is what the rules find in the new text, and `binned` the lesson's part of the bin.

    A tidbit whose passage is unchanged or slightly reworded stays, with the learner's edits. A new
    passage brings a new tidbit, or its old one out of the bin. What was dropped stays dropped.
    """
    after = replace(after, title=after.title or lesson.title, author=after.author or lesson.author)
    # An origin is made from a tidbit's first words, so one that was reworded may hold another's.
    used = {tidbit.origin for content in (lesson, *binned) for tidbit in content.tidbits}
    after = with_origins(after, {t.origin: uuid4().hex for t in after.tidbits if t.origin in used})
    move = Relocation(lesson, after)
    kept, reworded, known = dict(move.tidbits), dict(move.reworded), _known_places(move)

    holders = {tidbit.spans: origin for origin, tidbit in kept.items()}
    dropped_places = known - holders.keys()
    for tidbit, was in _from_bin(binned, lesson, after, dropped_places):
        holder = holders.get(tidbit.spans)
        if holder in reworded and not was:
            del kept[holder], reworded[holder]
        elif holder and (was or lesson.form != "prose"):
            continue
        kept[tidbit.origin], holders[tidbit.spans] = tidbit, tidbit.origin
        if was and tidbit.spans not in dropped_places:
            reworded[tidbit.origin] = was

    after_origins = {t.origin: holders[t.spans] for t in after.tidbits if t.spans in holders}
    found = {tidbit.spans: tidbit for tidbit in with_origins(after, after_origins).tidbits}
    tidbits = [_with_links(each, found.get(each.spans), lesson.form) for each in kept.values()]
    tidbits += [each for spans, each in found.items() if spans not in holders]
    if lesson.form == "prose":
        tidbits = [each for each in tidbits if each.origin in kept or each.spans not in known]
        dropped_places = set()
    fresh = {each.spans: replace(found[each.spans], origin=each.origin) for each in after.tidbits}
    pairings = (
        Pairing(was, kept[origin], _fresh(kept[origin], fresh.pop(kept[origin].spans, None)))
        for origin, was in reworded.items()
    )
    dropped = frozenset(each.origin for each in tidbits if each.spans in dropped_places)
    return Preview(with_tidbits(after, tidbits), dropped, tuple(pairings))


def redrafted(earlier: Preview, after: LessonContent) -> Preview:
    """The same for a lesson that is not yet saved, and so has no history to pair."""
    content = revised(replace(earlier.content, title="", author=""), after).content
    return Preview(content, earlier.dropped & {tidbit.origin for tidbit in content.tidbits})


def with_choices(preview: Preview, earlier: Preview) -> Preview:
    """With what the learner chose in an earlier preview, for the tidbits that are still there."""
    held = {tidbit.origin for tidbit in earlier.content.tidbits}
    undone = {each.old.origin for each in earlier.pairings} - held
    preview = with_pairings(preview, undone, are_paired=False)

    tidbits = {tidbit.origin: tidbit for tidbit in preview.content.tidbits}
    holders = {tidbit.spans: origin for origin, tidbit in tidbits.items()}
    moved = Relocation(earlier.content, preview.content).tidbits
    origins = {}
    for origin, tidbit in moved.items():
        if origin in tidbits and tidbits[origin].spans == tidbit.spans:
            origins[origin] = origin
        elif tidbit.spans in holders:
            origins[origin] = holders[tidbit.spans]
    chosen = {origins[each]: each for each in earlier.edited if each in origins}
    dropped = preview.dropped - chosen.keys()
    dropped |= {new for new, old in chosen.items() if old in earlier.dropped}
    for new, old in chosen.items():
        if moved[old].by_hand:
            links = tuple(origins[each] for each in moved[old].depends_on if each in origins)
            tidbits[new] = replace(moved[old], origin=new, depends_on=links)
    content = with_tidbits(preview.content, tidbits.values())
    return replace(preview, content=content, dropped=dropped, edited=frozenset(chosen))


def _known_places(move: Relocation) -> set[Spans]:
    """Where the new text has what the old one had, with a tidbit or without."""
    if move.old.form == "prose":
        back = Relocation(move.new, replace(move.old, tidbits=())).tidbits
        return {tidbit.spans for tidbit in move.new.tidbits if tidbit.origin in back}
    return {now.spans for _, now in move.units.values() if now}


def _from_bin(
    binned: Sequence[LessonContent],
    lesson: LessonContent,
    after: LessonContent,
    dropped_places: set[Spans],
) -> Iterator[tuple[TidbitDraft, str]]:
    """Tidbits whose passage has come back or is a dropped line, with its old words if reworded."""
    for content in binned:
        move = Relocation(content, after)
        never_left = Relocation(content, lesson).unopposed
        for origin, tidbit in move.tidbits.items():
            is_dropped_line = lesson.form != "prose" and tidbit.spans in dropped_places
            if is_dropped_line or origin not in never_left:
                yield tidbit, move.reworded.get(origin, "")


def _with_links(held: TidbitDraft, found: TidbitDraft | None, form: str) -> TidbitDraft:
    """An entry builds on the terms that it now mentions, unless the learner has had their say."""
    if found is None or held.by_hand or form != "list":
        return held
    return replace(held, depends_on=found.depends_on)


def _fresh(held: TidbitDraft, found: TidbitDraft | None) -> TidbitDraft:
    """What the passage is as a tidbit with no past."""
    return found or replace(held, origin=uuid4().hex, notes="", choices=(), rubric="")
