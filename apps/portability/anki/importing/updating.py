"""Plans what an item that the learner has takes from its note in a package."""

from dataclasses import dataclass

from apps.content.drafts import joined_tags
from apps.content.models import Item
from apps.notes.media import MediaFile
from apps.notes.rendering.notes import Rendered
from apps.notes.sources import Source

from ..reading.collection import Collection
from ..records import ORIGIN_PREFIX, AnkiCard, AnkiNote
from ..syncing import own_type
from ..syncing.notes import joined_fields
from ..syncing.versions import CardMark, NoteText
from .cards import CardPlanner
from .comparing import Comparer, Comparison
from .drawing import Cards, Drawer, PackageType
from .existing import Existing
from .gathering import Gatherer
from .plan import Plan, Update


@dataclass(frozen=True)
class _Case:
    """One note on both sides."""

    note: AnkiNote
    kind: PackageType
    cards: Cards
    existing: Existing
    comparison: Comparison
    marks: dict[int, CardMark]

    @property
    def is_own(self) -> bool:
        return self.kind.is_own and self.comparison.ours.is_own

    @property
    def held(self) -> set[int]:
        return {key for key, (card, _) in self.existing.cards.items() if not card.bin_entry_id}

    def lacking(self) -> set[int]:
        """The cards to add or bring back. That of a gap that was removed here stays out."""
        merged, lacking = self.comparison.merged, self.cards.keys() - self.held
        if not lacking or merged is None or self.existing.item.kind != Item.Kind.WORD:
            return set()
        if self.is_own or not self.kind.theirs.is_cloze:
            lacking -= self.existing.cards.keys()
            return lacking & {0, 1} if self.is_own else lacking
        gaps = Source(self.kind.theirs, tuple(merged.fields.values())).gap_ordinals
        return lacking - ((self.marks.keys() | self.existing.cards.keys()) - gaps)

    def deck_beside(self, new: AnkiCard) -> int | None:
        """Where the learner has the cards that share its deck in Anki. They may have been moved."""
        siblings = (key for key, card in self.cards.items() if card.deck_id == new.deck_id)
        ours = (self.existing.cards[key][0] for key in siblings if key in self.existing.cards)
        return next((card.review_deck_id for card in ours if card.review_deck_id), None)

    def to_draw(self, lacking: set[int]) -> list[int]:
        """Less a reverse card that was added here, which is the forward one turned over."""
        faces, renderer = self.existing.item.faces, self.kind.renderer
        kept = (
            key
            for key in self.held
            if key in self.cards
            or (
                renderer.has_template(key)
                and (key in self.marks or self.existing.cards[key][0].variant in faces)
            )
        )
        return sorted(lacking.union(kept) or self.cards)


class Updater:
    def __init__(
        self,
        plan: Plan,
        collection: Collection,
        drawer: Drawer,
        cards: CardPlanner,
        gatherer: Gatherer,
    ) -> None:
        self._plan, self._collection, self._gatherer = plan, collection, gatherer
        self._drawer, self._cards, self._comparer = drawer, cards, Comparer(collection)
        self.reader = self._comparer.reader

    def update(self, note: AnkiNote, theirs: Cards, existing: Existing) -> None:
        kind, item, changes = self._drawer.type_of(note), existing.item, self._plan.changes
        comparison = self._comparer.compare(existing, note, kind.theirs)
        marks = existing.exchange.marks if existing.exchange else {}
        case = _Case(note, kind, theirs, existing, comparison, marks)
        lacking, drawn, ordinals = case.lacking(), None, [0]
        if comparison.merged is None:
            for name in existing.files:  # So that the report does not call it unused.
                self._plan.media.find(name)
        elif case.is_own or item.kind != Item.Kind.WORD:
            drawn = self._update_own(case, comparison.merged)
        else:
            ordinals = case.to_draw(lacking)
            drawn = self._update_note(case, comparison.merged, ordinals, is_needed=bool(lacking))

        self._plan.duplicates += 1
        self._plan.item_ids[note.guid] = item.pk
        if comparison.is_edited:
            changes.add_edit(item.front, comparison)
        changes.redrawn += bool(drawn and not (comparison.is_edited or lacking))
        changes.outdated += comparison.is_outdated
        changes.conflicts += bool(comparison.clashes)
        self._gatherer.part.clashes += [(item.pk, *each) for each in comparison.clashes]
        problems = {key: drawn.problems.get(key, "") for key in ordinals} if drawn else {}
        self._update_cards(case, lacking, problems)
        self._record(case, is_redrawn=drawn is not None)

    def _update_own(self, case: _Case, text: NoteText) -> Rendered | None:
        item, before = case.existing.item, case.comparison.ours.text.fields
        values: dict[str, object] = {"tags": joined_tags(text.tags)}
        if case.is_own:
            values |= own_type.extras_from(text.fields, besides=before)
            is_reworded = any(text.fields[name] != before[name] for name in own_type.SIDES)
            if is_reworded or (case.existing.note and self._plan.media.has_files):
                planned, drawn = self._drawer.draw_own(
                    case.note, text, find=_Files(self._plan, case).find, origin=item.origin
                )
                if is_reworded or drawn.files.items() - case.existing.files.items():
                    self._drawer.report(case.note, drawn)
                    update = Update.of(item, drawn.draft, values)
                    self._gatherer.update_item(update, planned, drawn.length)
                    return drawn
        if case.comparison.is_edited:
            self._gatherer.update_item(Update.of(item, None, values))
        return None

    def _update_note(
        self, case: _Case, text: NoteText, ordinals: list[int], *, is_needed: bool
    ) -> Rendered | None:
        item, ours = case.existing.item, case.comparison.ours
        is_needed |= case.comparison.is_edited or ours.note_type != case.kind.renderer.note_type
        if not (is_needed or self._plan.media.has_files):
            return None
        decks = self._drawer.deck_names(case.cards)
        first = next(iter(decks.values()))
        planned, drawn = self._drawer.draw(
            case.note,
            case.cards,
            fields=joined_fields(case.kind.theirs, text),
            tags=" ".join(text.tags),
            decks={key: decks.get(key, first) for key in ordinals},
            find=_Files(self._plan, case).find,
            origin=item.origin,
        )
        if not (is_needed or drawn.files.items() - case.existing.files.items()):
            return None
        self._drawer.report(case.note, drawn)
        # Anki has given one of our own notes another type, whose cards show its notes.
        values = {"notes": ""} if ours.is_own and "Notes" in text.fields else {}
        self._gatherer.update_item(Update.of(item, drawn.draft, values), planned, drawn.length)
        return drawn

    def _update_cards(self, case: _Case, lacking: set[int], problems: dict[int, str]) -> None:
        """`problems` has an entry, which may be empty, for each card that was drawn again."""
        existing, part, is_stale = case.existing, self._gatherer.part, self._is_stale(case)
        for ordinal, (card, known) in existing.cards.items():
            if ordinal in problems:
                variant = case.kind.variant(ordinal, is_own=case.is_own)
                part.variants |= {card.pk: variant} if card.variant != variant else {}
            if ordinal in lacking:
                part.restored.append(card.pk)
            self._cards.update(
                card,
                known,
                case.cards.get(ordinal),
                last=case.marks.get(ordinal),
                problem=problems.get(ordinal),
                is_stale=is_stale,
                began_here=not existing.item.origin.startswith(ORIGIN_PREFIX),
            )
        for ordinal in sorted(lacking - existing.cards.keys()):
            variant = case.kind.variant(ordinal, is_own=case.is_own)
            theirs, problem = case.cards[ordinal], problems.get(ordinal, "")
            self._cards.add(theirs, case.note.guid, variant, problem, case.deck_beside(theirs))
        self._plan.changes.cards += len(lacking)

    def _is_stale(self, case: _Case) -> bool:
        """Whether the package says nothing new of how the cards stand, beyond their reviews."""
        exchange, collection = case.existing.exchange, self._collection
        if case.comparison.is_outdated or (exchange and collection.packed_at < exchange.packed_at):
            return True
        return collection.may_lack_scheduling and self._plan.has_moved_in

    def _record(self, case: _Case, *, is_redrawn: bool) -> None:
        exchange, versions = case.existing.exchange, case.comparison.versions
        if case.comparison.is_outdated:
            return
        seen = self._cards.marks_of(case.cards)
        marks = seen | case.marks if self._is_stale(case) else case.marks | seen
        is_known = (
            exchange
            and (versions, marks) == (exchange.version_list, case.marks)
            and self.reader.type_of(exchange) == case.kind.theirs
        )
        if is_redrawn or not is_known:
            self._gatherer.add_exchange(case.note, versions, marks)


@dataclass(frozen=True)
class _Files:
    plan: Plan
    case: _Case

    def find(self, name: str) -> MediaFile | None:
        """The package's or, failing that, one that the item has."""
        held = self.case.existing.files.get(name)
        if held and (apart := f"{held.digest.hex[:12]}-{name}") in self.case.note.fields:
            name = apart  # It was exported beside another of its name.
        return self.plan.media.find(name) or held
