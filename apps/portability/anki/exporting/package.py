"""Puts decks into a collection, and that into a zip with their media."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Min

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.media import ROWS_PER_READ, open_media, with_contents
from apps.content.models import Deck, DeckItem, Item, Media
from apps.memory.events import Entry
from apps.memory.models import Card
from apps.memory.replay import logs_of
from apps.notes.media import attached_files
from apps.notes.rendering.variants import ordinal_of

from ...outcomes import Progress
from ..syncing.decks import names_in_anki
from . import schema
from .history import Ids, log_rows, schedule_of, with_ids
from .notes import NoteWriter, exchanges_of

ITEMS_A_BATCH = 500
CARDS_SHARE = 0.7
FIRST_DECK_ID = 1_767_225_600_000


def write_package(
    owner: Learner, decks: Sequence[Deck], target: IO[bytes], now: datetime, progress: Progress
) -> Callable[[], None]:
    """Returns what records the export. Call that once the snapshot has ended."""
    notes = NoteWriter(owner, now)
    with TemporaryDirectory() as folder, ZipFile(target, "w") as package:
        path = Path(folder) / "collection.anki2"
        with closing(sqlite3.connect(path)) as db, db:
            _Collection(db, owner, decks, notes, now).fill(progress)
        package.write(path, path.name, ZIP_DEFLATED, compresslevel=1)
        package.writestr("media", json.dumps(dict(enumerate(notes.files))))
        for number, media in enumerate(_media_of(owner, notes.files.values())):
            progress("Adding media", CARDS_SHARE + (1 - CARDS_SHARE) * number / len(notes.files))
            with package.open(str(number), "w") as entry:
                copyfileobj(open_media(media), entry)
    return notes.sendings.record


def _media_of(owner: Learner, digests: Iterable[UUID]) -> Iterator[Media]:
    for batch in batches(digests, ROWS_PER_READ):
        found = {row.digest: row for row in with_contents(owner.media.filter(digest__in=batch))}
        yield from (found[digest] for digest in batch)


class _Collection:
    def __init__(
        self,
        db: sqlite3.Connection,
        owner: Learner,
        decks: Sequence[Deck],
        notes: NoteWriter,
        now: datetime,
    ) -> None:
        self.db, self.owner, self.notes, self.now = db, owner, notes, now
        self.decks: dict[int | None, Deck] = {deck.pk: deck for deck in decks}
        self.policies = owner.policies.in_bulk()
        self.entries = DeckItem.objects.filter(deck__in=decks)
        self.cards = Card.objects.filter(item__in=self.entries.values("item"))
        self.today = today = owner.study_day(now)
        # Due days are counted from here, and none may be negative.
        self.first_day = (
            min(self.cards.aggregate(day=Min("due_day", default=today))["day"], today) - 1
        )
        self.card_ids = Ids()
        self.position = 0

    def fill(self, progress: Progress) -> None:
        self.db.executescript(schema.TABLES + schema.WAITING_TABLE)
        first_decks: dict[int, int] = {}
        for item_id, deck_id in self.entries.order_by("deck", "position").values_list(
            "item", "deck"
        ):
            first_decks.setdefault(item_id, deck_id)
        for number, batch in enumerate(batches(first_decks, ITEMS_A_BATCH)):
            progress("Writing cards", CARDS_SHARE * number * ITEMS_A_BATCH / len(first_decks))
            self._add_items(batch, first_decks)
        self.db.executemany(schema.ADD_REVIEW, with_ids(self.db.execute(schema.WAITING_REVIEWS)))
        created = day_start(date.fromordinal(self.first_day), self.owner.zone)
        in_anki = names_in_anki(self.owner, self.decks.values())
        names = {FIRST_DECK_ID + pk: name for pk, name in in_anki.items()}
        setup = schema.setup_row(created, self.now, self.notes.note_types.values(), names)
        self.db.execute(schema.ADD_SETUP, setup)

    def _add_items(self, item_ids: list[int], first_decks: dict[int, int]) -> None:
        items, files = (
            Item.objects.select_related("note").in_bulk(item_ids),
            attached_files(item_ids),
        )
        cards: defaultdict[int, dict[Card, bool]] = defaultdict(dict)
        decks = {}
        for card in Card.objects.filter(item__in=item_ids).order_by("id"):
            deck = self.decks.get(card.review_deck_id) or self.decks[first_decks[card.item_id]]
            if ordinal_of(card.variant) is not None:
                card.policy, decks[card] = self.policies[card.policy_id], deck
                is_asked = card.variant not in deck.unasked_directions
                cards[card.item_id][card] = is_asked or card.sequence > 0
        logs, exchanges = logs_of(list(decks)), exchanges_of(self.owner, items.values())
        for item_id in filter(cards.get, item_ids):
            item = items[item_id]
            own, has_twin = exchanges[item_id]
            note = self.notes.note_for(
                item, cards[item_id], own, files.get(item_id, {}), has_twin=has_twin
            )
            if note:
                row = (note.guid, note.note_type_id, note.modified, f" {item.tags} ", note.fields)
                self.db.execute(schema.ADD_NOTE, (item.number, *row))
                for card in note.cards:
                    self._add_card(card, logs[card.pk], decks[card], item.number)

    def _add_card(self, card: Card, log: Sequence[Entry], deck: Deck, note_id: int) -> None:
        card_id = self.card_ids.at(note_id)
        self.position += 1
        schedule = schedule_of(
            card, first_day=self.first_day, today=self.today, position=self.position
        )
        row = (card_id, note_id, FIRST_DECK_ID + deck.pk, ordinal_of(card.variant), *schedule)
        self.db.execute(schema.ADD_CARD, (*row, card.flag))
        self.db.executemany(schema.ADD_WAITING_REVIEW, log_rows(card, log, card_id))
