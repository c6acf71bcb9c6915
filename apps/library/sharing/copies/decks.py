"""Bringing a deck's words into a copy. The first copying is an update of an empty deck."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import update_rows
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.models import Deck, Direction, Item
from apps.content.operations import append_entries, find_or_create_items
from apps.memory.models import Card
from apps.memory.operations.cards import (
    assign_review_decks,
    create_cards,
    give_cards,
    offers_to_review,
)
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import remove_items
from apps.memory.queries import policy_of

from ..models import Copy
from .belongings import copy_belongings
from .ledger import Ledger, ledger_of, record
from .merging import compare

SETTINGS = ("front_language", "back_language", "asks", "ask_by", "strict_accents", "strict_typos")
PLAIN_FIELDS = ("front", "back", "reading", "notes", "origin", "faces", "rubric")
ANSWER_FIELDS = ("accepted", "accepted_fronts", "choices")


class DeckUpdate:
    """Reads both decks when it is made, so that the transaction need only write."""

    def __init__(self, original: Deck, copy: Copy | None = None) -> None:
        self.original = original
        self.ledger = ledger_of(copy) if copy else Ledger()
        self.their_ids: dict[UUID, int] = {}
        self.theirs: dict[UUID, ItemDraft] = {}
        for pk, key, draft in _words(original):
            self.their_ids[key], self.theirs[key] = pk, draft
        held = {pk: draft for pk, _, draft in _words(copy.deck)} if copy else {}
        self.mine = {key: held[pk] for key, pk in self.ledger.item_ids.items() if pk in held}
        self.changes = compare(self.theirs, self.mine, self.ledger.marks)

    def start(self, *, owner: Learner, name: str, now: datetime) -> Deck:
        """An empty deck with the original's settings, but none of its owner's fitted options."""
        settings = {each: getattr(self.original, each) for each in SETTINGS}
        scheduler = policy_of(self.original).scheduler_name
        return create_deck(owner=owner, name=name, now=now, scheduler=scheduler, **settings)

    def write(self, *, copy: Copy, keep_removed: bool, now: datetime) -> None:
        deck, changes, item_ids = copy.deck, self.changes, self.ledger.item_ids
        _rewrite({item_ids[key]: draft for key, draft in changes.changed.items()})
        added, created = self._add(deck, now)
        reworded = {
            key: item_ids[key]
            for key, draft in changes.changed.items()
            if _wording(draft) != _wording(self.mine[key])
        }
        pairs = {self.their_ids[key]: pk for key, pk in (created | reworded).items()}
        copy_belongings(original=self.original, deck=deck, pairs=pairs)
        self._give_cards(deck, {self.their_ids[key]: pk for key, pk in (added | reworded).items()})
        _delete_faceless_cards({pk: changes.changed[key] for key, pk in reworded.items()})
        if not keep_removed:
            # A word that was deleted and typed in again is still the same item here.
            staying = {pk for key, pk in (item_ids | added).items() if key in self.theirs}
            for batch in batches({item_ids[key] for key in changes.removed} - staying):
                remove_items(deck=deck, items=Item.objects.filter(id__in=batch), now=now)
        record(copy=copy, before=self.ledger, marks=changes.marks, added=added)

    def _add(self, deck: Deck, now: datetime) -> tuple[dict[UUID, int], dict[UUID, int]]:
        """The learner's item for each added word, and those of them that had to be created."""
        newest = deck.owner.items.order_by("id").values_list("id", flat=True).last() or 0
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
        theirs = Card.objects.in_deck(self.original).order_by("id").values_list("item", "variant")
        unasked = deck.unasked_directions
        create_cards(
            policy=policy_of(deck),
            wanted=((pairs[pk], way) for pk, way in theirs if pk in pairs and way not in unasked),
            review_deck=deck if offers_to_review(deck) else None,
        )
        if deck.asks != self.original.asks:
            give_cards(deck=deck, item_ids=list(pairs.values()), directions=deck.directions)
        assign_review_decks(Card.objects.in_deck(deck).filter(review_deck=None))


def _words(deck: Deck) -> Iterator[tuple[int, UUID, ItemDraft]]:
    """In the deck's order, and without the runs that wrote them."""
    items = Item.objects.filter(entries__deck=deck).order_by("entries__position")
    for row in items.values("id", "uuid", "tags", *PLAIN_FIELDS, *ANSWER_FIELDS).iterator():
        fields: dict[str, Any] = {name: row[name] for name in PLAIN_FIELDS}
        fields |= {name: tuple(row[name]) for name in ANSWER_FIELDS}
        draft = ItemDraft(tags=tuple(row["tags"].split()), **fields)
        yield row["id"], row["uuid"], draft


def _wording(draft: ItemDraft) -> tuple[object, ...]:
    return draft.front, draft.back, draft.faces


def _rewrite(drafts: Mapping[int, ItemDraft]) -> None:
    names = (*PLAIN_FIELDS, *ANSWER_FIELDS, "fingerprint", "search_text")
    items = [
        Item(pk=pk, tags=joined_tags(draft.tags), **{name: getattr(draft, name) for name in names})
        for pk, draft in drafts.items()
    ]
    update_rows(items, ("tags", *names))


def _delete_faceless_cards(drafts: Mapping[int, ItemDraft]) -> None:
    """Such as the card of a gap that the text no longer has."""
    for batch in batches(drafts):
        cards = Card.objects.filter(item__in=batch).exclude(variant__in=Direction.values)
        rows = cards.values_list("id", "item", "variant")
        gone = [pk for pk, item_id, variant in rows if variant not in drafts[item_id].faces]
        Card.objects.filter(id__in=gone).delete()
