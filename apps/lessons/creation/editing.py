"""Changes to a lesson's content, the same in a preview and in a saved lesson."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from .values import LessonContent, Preview, TidbitDraft


def with_tidbits(content: LessonContent, tidbits: Iterable[TidbitDraft]) -> LessonContent:
    """In the order of the text, each depending only on earlier ones, so never in a circle.

    A poem is one chain, whichever of its lines it has.
    """
    earlier: dict[str, TidbitDraft] = {}
    previous: tuple[str, ...] = ()
    for tidbit in sorted(tidbits, key=lambda each: each.spans[:1]):
        links = previous if content.form == "poem" else tidbit.depends_on
        depends_on = tuple(origin for origin in links if origin in earlier)
        earlier[tidbit.origin] = replace(tidbit, depends_on=depends_on)
        previous = (tidbit.origin,)
    return replace(content, tidbits=tuple(earlier.values()))


def with_tidbit(content: LessonContent, tidbit: TidbitDraft) -> LessonContent:
    """Adds the tidbit, or puts it in place of the one with its origin."""
    tidbits = {each.origin: each for each in (*content.tidbits, tidbit)}
    return with_tidbits(content, tidbits.values())


def without(content: LessonContent, origins: Collection[str]) -> LessonContent:
    return with_tidbits(content, (each for each in content.tidbits if each.origin not in origins))


def bypassing(content: LessonContent, origins: Collection[str]) -> LessonContent:
    """What depended on one of these tidbits depends on what that did."""
    passed_on: dict[str, tuple[str, ...]] = {}
    tidbits = []
    for tidbit in content.tidbits:
        inherited = (each for old in tidbit.depends_on for each in passed_on.get(old, (old,)))
        depends_on = tuple(dict.fromkeys(inherited))
        if tidbit.origin in origins:
            passed_on[tidbit.origin] = depends_on
        tidbits.append(replace(tidbit, depends_on=depends_on))
    return replace(content, tidbits=tuple(tidbits))


def with_origins(content: LessonContent, origins: Mapping[str, str]) -> LessonContent:
    """With new origins in place of old ones, in what depends on them too."""
    tidbits = (
        replace(
            tidbit,
            origin=origins.get(tidbit.origin, tidbit.origin),
            depends_on=tuple(origins.get(each, each) for each in tidbit.depends_on),
        )
        for tidbit in content.tidbits
    )
    return replace(content, tidbits=tuple(tidbits))


def with_pairings(preview: Preview, origins: Collection[str], *, are_paired: bool) -> Preview:
    """Undoes the pairings of these old tidbits, or makes them again. Each side keeps its edits."""
    shown = {tidbit.origin: tidbit for tidbit in preview.content.tidbits}
    swapped: dict[str, str] = {}
    pairings = []
    for pairing in preview.pairings:
        old, new = (shown.get(each.origin, each) for each in (pairing.old, pairing.new))
        pairings.append(replace(pairing, old=old, new=new))
        leaving, coming = (new, old) if are_paired else (old, new)
        if old.origin in origins and leaving.origin in shown:
            shown[leaving.origin], swapped[leaving.origin] = coming, coming.origin
    content = with_origins(replace(preview.content, tidbits=tuple(shown.values())), swapped)
    dropped = frozenset(swapped.get(each, each) for each in preview.dropped)
    edited = preview.edited | {swapped[each] for each in preview.edited & swapped.keys()}
    return Preview(content, dropped, tuple(pairings), edited)
