"""Gathers what is planned into parts, and writes the heaviest of it ahead, hidden.

That is the cards of new notes that have been studied. Everything else waits for `saving`.
"""

from datetime import datetime

from pydantic_core import to_json

from apps.content.drafts import ItemDraft
from apps.content.operations import ItemRows, insert_items
from apps.memory.operations.history import LaterHistory, NewCard, insert_cards

from ...hiding.rows import HiddenRows
from ..records import AnkiNote
from ..syncing.versions import CardMark, Version
from .history import past_moment
from .plan import Part, Plan, PlannedCard, PlannedExchange, PlannedNote, Update

# A part's weight is about the number of events that could be written in the same time.
MAX_WEIGHT = 16_000
NEW_ROW_WEIGHT = 4
CHANGED_ROW_WEIGHT = 30
LATER_EVENT_WEIGHT = 2
CHARACTERS_PER_WEIGHT = 200


class Gatherer:
    def __init__(self, plan: Plan, hidden: HiddenRows | None, now: datetime) -> None:
        """With nowhere to hide rows, as for a preview, it keeps none of the parts."""
        self._plan, self._hidden, self._now = plan, hidden, now
        self._start_part()

    def add_note(self, note: PlannedNote, draft: ItemDraft, length: int) -> None:
        self._add_text(note, length)
        self._drafts[note.guid] = draft, note
        self._plan.items += 1
        self._weight += NEW_ROW_WEIGHT

    def update_item(self, update: Update, note: PlannedNote | None = None, length: int = 0) -> None:
        if note:
            self._add_text(note, length)
        self.part.updates.append(update)
        self._weight += CHANGED_ROW_WEIGHT

    def add_exchange(
        self, note: AnkiNote, versions: list[Version], marks: dict[int, CardMark]
    ) -> None:
        as_json = to_json(versions).decode(), to_json(marks).decode()
        self.part.exchanges.append(PlannedExchange(note.guid, note.note_type_id, *as_json))
        self._weight += 1 if note.guid in self._drafts else NEW_ROW_WEIGHT

    def _add_text(self, note: PlannedNote, length: int) -> None:
        self.part.notes.append(note)
        self._plan.files.update(dict.fromkeys(note.files.values()))
        self._weight += length // CHARACTERS_PER_WEIGHT + len(note.files)

    def add_card(self, card: PlannedCard, *, is_new: bool) -> None:
        self._plan.cards.append(card)
        self._weight += NEW_ROW_WEIGHT
        if card.history:
            self._plan.reviews += len(card.history.results)
            if not is_new and card.guid in self._drafts:
                self._studied.append(card)
                self._weight += len(card.history.rows)

    def add_history(self, history: LaterHistory) -> None:
        if history.events:
            self.part.histories.append(history)
            self._weight += NEW_ROW_WEIGHT + LATER_EVENT_WEIGHT * len(history.events)

    def end_note(self) -> None:
        if self._weight + len(self.part.flags) >= MAX_WEIGHT:
            self.end_part()

    def end_part(self) -> None:
        if self._hidden is None:
            self._start_part()
            return
        guids = list(dict.fromkeys(card.guid for card in self._studied))
        rows = self._item_rows([self._drafts.pop(guid) for guid in guids])
        policies = self._plan.destinations.unsaved_policies()
        if guids or policies:
            with self._hidden.lock() as entry:
                for policy in policies:
                    self._hidden.save_policy(policy)
                self._write_ahead(guids, rows, entry.pk)
        self.part.new_items = self._item_rows(list(self._drafts.values()))
        self.part.new_guids = list(self._drafts)
        self._plan.parts.add(self.part)
        self._start_part()

    def _start_part(self) -> None:
        self.part, self._weight = Part(), 0
        self._drafts: dict[str, tuple[ItemDraft, PlannedNote]] = {}
        self._studied: list[PlannedCard] = []

    def _item_rows(self, new: list[tuple[ItemDraft, PlannedNote]]) -> ItemRows:
        """Anki's id for a note is the time of its making."""
        rows, now = ItemRows.of([draft for draft, _ in new]), self._now
        rows.columns.update(
            number=[note.number for _, note in new],
            created_at=[past_moment(note.number, now) for _, note in new],
            edited_at=[past_moment(note.modified * 1000, now) for _, note in new],
        )
        return rows

    def _write_ahead(self, guids: list[str], rows: ItemRows, entry_id: int) -> None:
        plan = self._plan
        item_ids = insert_items(owner=plan.owner, rows=rows, now=self._now, bin_entry_id=entry_id)
        plan.hidden_item_ids += item_ids
        plan.item_ids.update(zip(guids, item_ids, strict=True))
        cards = [
            NewCard(plan.item_ids[card.guid], card.variant, card.flag, history.policy.pk, history)
            for card in self._studied
            if (history := card.history)
        ]
        card_ids = insert_cards(owner_id=plan.owner.pk, cards=cards, bin_entry_id=entry_id)
        for card, card_id in zip(self._studied, card_ids, strict=True):
            card.hidden_id, card.history = card_id, None
