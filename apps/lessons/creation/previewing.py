"""What the preview says of each tidbit, and of a revision as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass

from apps.lessons.models import Lesson
from apps.material.spans import one_line

from ..exercises.gaps import occurrences
from .passages import Part, highlighted
from .sections import Section, sections_of
from .stored import binned_entries, origin_of
from .values import Pairing, Preview, TidbitDraft


@dataclass(frozen=True)
class Row:
    tidbit: TidbitDraft
    quote: str
    dropped: bool
    builds_on: list[str]
    pairing: Pairing | None
    section: Section | None = None

    @property
    def parts(self) -> list[Part]:
        """Its definition, with what would be a gap marked."""
        text = self.tidbit.definition
        return highlighted(text, occurrences(self.tidbit.concept, text), (0, len(text)))

    @property
    def has_gap(self) -> bool:
        return any(part.marked for part in self.parts)

    @property
    def is_its_quote(self) -> bool:
        return self.tidbit.definition == one_line(self.quote)

    @property
    def is_paired(self) -> bool:
        return self.pairing is not None and self.pairing.old.origin == self.tidbit.origin


@dataclass(frozen=True)
class Changes:
    unchanged: int
    reworded: int
    returning: int
    added: int
    removed: list[str]
    pages_with_pairings: list[int]
    """Empty if all is on one page."""


def rows_of(preview: Preview, tidbits: Iterable[TidbitDraft]) -> list[Row]:
    concepts = {tidbit.origin: tidbit.concept for tidbit in preview.content.tidbits}
    pairings, held = _pairings(preview), preview.content.tidbits
    sections = {held[at].origin: s for s in sections_of(preview.content) for at in s.indexes}
    return [
        Row(
            tidbit=tidbit,
            quote=preview.content.quote(tidbit),
            dropped=tidbit.origin in preview.dropped,
            builds_on=[concepts[each] for each in tidbit.depends_on if each in concepts],
            pairing=pairings.get(tidbit.origin),
            section=sections.get(tidbit.origin),
        )
        for tidbit in tidbits
    ]


def changes_to(lesson: Lesson, preview: Preview, *, page_size: int) -> Changes:
    items = lesson.deck.items.order_by("entries__position").only("origin", "back")
    held = {origin_of(item): item.back for item in items}
    entries = binned_entries(lesson).select_related("item").only("item__origin")
    binned = {origin_of(entry.item) for entry in entries}
    origins = [tidbit.origin for tidbit in preview.content.tidbits]
    coming, pairings = set(origins) - preview.dropped, _pairings(preview)
    staying = coming & held.keys()
    pages = {index // page_size + 1 for index, origin in enumerate(origins) if origin in pairings}
    return Changes(
        unchanged=len(staying - pairings.keys()),
        reworded=len(staying & pairings.keys()),
        returning=len(coming & binned),
        added=len(coming - staying - binned),
        removed=[text for origin, text in held.items() if origin not in coming],
        pages_with_pairings=sorted(pages) if len(origins) > page_size else [],
    )


def _pairings(preview: Preview) -> dict[str, Pairing]:
    return {side.origin: each for each in preview.pairings for side in (each.old, each.new)}
