"""Bringing a deck's words into a copy. The first copying is an update of an empty deck."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Max

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import update_rows
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.faces import Faces
from apps.content.models import BinEntry, Deck, Direction, Item
from apps.content.operations import append_entries, find_or_create_items
from apps.memory.models import Card
from apps.memory.operations.binning import take_cards, take_out, to_bin
from apps.memory.operations.cards import (
    assign_review_decks,
    create_cards,
    give_cards,
    offers_to_review,
)
from apps.memory.operations.decks import create_deck
from apps.memory.operations.restoring import restore_cards
from apps.memory.queries import policy_of

from ..models import Copy
from ..privacy import shared_word
from .belongings import copy_belongings
from .ledger import ledger_of, record
from .merging import compare, marks_of

SETTINGS = ("front_language", "back_language", "asks", "ask_by", "strict_accents", "strict_typos")
PLAIN_FIELDS = ("front", "back", "reading", "notes", "origin", "faces", "rubric")
ANSWER_FIELDS = ("accepted", "accepted_fronts", "choices")


class DeckUpdate:
    """What a copy would take of the original: of all of it, or of the items with these UUIDs.

    Make one under the lock if it is to be written.
    """

    def __init__(self, original: Deck, copy: Copy, keys: Collection[UUID] | None = None) -> None:
        self.original = original
        self.ledger = ledger_of(copy, keys)
        theirs = {} if keys is None else {"uuid__in": keys}
        mine = {} if keys is None else {"id__in": self.ledger.item_ids.values()}
        self.their_ids: dict[UUID, int] = {}
        self.theirs: dict[UUID, ItemDraft] = {}
        for pk, key, draft in _words(original, **theirs):
            self.their_ids[key], self.theirs[key] = pk, shared_word(draft)
        held = {pk: draft for pk, _, draft in _words(copy.deck, **mine)}
        self.mine = {key: held[pk] for key, pk in self.ledger.item_ids.items() if pk in held}
        self.changes = compare(self.theirs, self.mine, self.ledger.marks)
        self.lost_faces = {
            key: lost
            for key, draft in self.changes.changed.items()
            if (lost := _lost_faces(self.mine[key], draft))
        }

    def write(self, *, copy: Copy, keep_removed: bool, now: datetime) -> BinEntry | None:
        deck, changes, item_ids = copy.deck, self.changes, self.ledger.item_ids
        drafts = {item_ids[key]: draft for key, draft in changes.changed.items()}
        if keep_removed:
            for key, faces in self.lost_faces.items():
                draft = changes.changed[key]
                drafts[item_ids[key]] = replace(draft, faces=draft.faces | faces)
        _rewrite(drafts, now)
        added, created = self._add(deck, now)
        reworded = {
            key: item_ids[key]
            for key, draft in changes.changed.items()
            if _wording(draft) != _wording(self.mine[key])
        }
        pairs = {self.their_ids[key]: pk for key, pk in (created | reworded).items()}
        copy_belongings(deck=deck, pairs=pairs)
        self._give_cards(deck, {self.their_ids[key]: pk for key, pk in (added | reworded).items()})
        _restore_returning_gaps({pk: drafts[pk] for pk in reworded.values()}, now)
        record(copy=copy, before=self.ledger, marks=changes.marks, added=added)
        if keep_removed:
            return None
        # A word that was deleted and typed in again is still the same item here.
        leaving = {item_ids[key] for key in changes.removed}
        leaving -= set(copy.taken.filter(item__in=leaving).values_list("item", flat=True))
        take = partial(self._take_removed, deck, leaving)
        return to_bin(deck.owner, BinEntry.Kind.ITEMS, deck.name, now, take)

    def _take_removed(self, deck: Deck, item_ids: set[int], entry: BinEntry) -> int:
        count = sum(take_out(deck.entries.filter(item__in=b), entry) for b in batches(item_ids))
        faces = {self.ledger.item_ids[key]: lost for key, lost in self.lost_faces.items()}
        for batch in batches(faces):
            cards = Card.objects.filter(item__in=batch)
            lost = {c: faces[c.item_id][c.variant] for c in cards if c.variant in faces[c.item_id]}
            count += take_cards(lost, entry)
        return count

    def _add(self, deck: Deck, now: datetime) -> tuple[dict[UUID, int], dict[UUID, int]]:
        """The learner's item for each added word, and those of them that had to be created."""
        newest = Item.with_bin.aggregate(id=Max("id", default=0))["id"]
        item_ids = find_or_create_items(
            owner=deck.owner,
            drafts=list(self.changes.added.values()),
            kind=Item.Kind.WORD,
            languages=(deck.front_language, deck.back_language),
            now=now,
        )
        append_entries(deck=deck, item_ids=item_ids)
        added = dict(zip(self.changes.added, item_ids, strict=True))
        return added, {key: pk for key, pk in added.items() if pk > newest}

    def _give_cards(self, deck: Deck, pairs: Mapping[int, int]) -> None:
        """A new card for each that the original has: an Anki note may have one of every gap."""
        theirs = Card.objects.filter(item__in=pairs).order_by("id").values_list("item", "variant")
        unasked = deck.unasked_directions
        create_cards(
            policy=policy_of(deck),
            wanted=((pairs[pk], way) for pk, way in theirs if way not in unasked),
            review_deck=deck if offers_to_review(deck) else None,
        )
        if deck.asks != self.original.asks:
            give_cards(deck=deck, item_ids=list(pairs.values()), directions=deck.directions)
        assign_review_decks(Card.objects.filter(item__in=pairs.values(), review_deck=None))


def start_copy(*, original: Deck, owner: Learner, name: str, now: datetime) -> Deck:
    """An empty deck with the original's settings, but none of its owner's fitted options."""
    settings = {each: getattr(original, each) for each in SETTINGS}
    scheduler = policy_of(original).scheduler_name
    return create_deck(owner=owner, name=name, now=now, scheduler=scheduler, **settings)


def marks_now(original: Deck) -> dict[UUID, str]:
    return {key: marks_of(shared_word(draft)) for _, key, draft in _words(original)}


def _words(deck: Deck, **only: Any) -> Iterator[tuple[int, UUID, ItemDraft]]:
    """In the deck's order, and without the runs that wrote them."""
    items = Item.objects.filter(entries__deck=deck, **only).order_by("entries__position")
    rows = items.values("id", "uuid", "tags", "hooks", *PLAIN_FIELDS, *ANSWER_FIELDS)
    for row in rows.iterator():
        fields: dict[str, Any] = {name: row[name] for name in PLAIN_FIELDS}
        fields |= {name: tuple(row[name]) for name in ANSWER_FIELDS}
        draft = ItemDraft(tags=tuple(row["tags"].split()), hooks=row["hooks"], **fields)
        yield row["id"], row["uuid"], draft


def _wording(draft: ItemDraft) -> tuple[object, ...]:
    return draft.front, draft.back, draft.faces


def _rewrite(drafts: Mapping[int, ItemDraft], now: datetime) -> None:
    names = (*PLAIN_FIELDS, *ANSWER_FIELDS, "fingerprint", "search_text")
    items = [
        Item(pk=pk, tags=joined_tags(draft.tags), **{name: getattr(draft, name) for name in names})
        for pk, draft in drafts.items()
    ]
    for item in items:
        item.edited_at = now
    update_rows(items, ("tags", "edited_at", *names))


def _lost_faces(old: ItemDraft, new: ItemDraft) -> Faces:
    """Such as that of a gap which the text no longer has."""
    gone = old.faces.keys() - new.faces.keys() - set(Direction.values)
    return {variant: old.faces[variant] for variant in sorted(gone)}


def _restore_returning_gaps(drafts: Mapping[int, ItemDraft], now: datetime) -> None:
    for batch in batches(drafts):
        binned = Card.with_bin.filter(item__in=batch).exclude(bin_entry=None)
        back = [card.pk for card in binned if card.variant in drafts[card.item_id].faces]
        restore_cards(cards=Card.with_bin.filter(id__in=back), now=now)
