"""Bringing a deck's words into a copy. The first copying is an update of an empty deck."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from uuid import UUID

from django.db.models import Max

from apps.content import tree
from apps.content.batches import batches
from apps.content.bulk import update_rows
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.faces import Faces
from apps.content.models import BinEntry, Deck, DeckItem, Direction, Item
from apps.content.operations import append_entries, find_or_create_items
from apps.memory.models import Card
from apps.memory.operations.binning import take_cards, take_out, to_bin
from apps.memory.operations.cards import (
    assign_review_decks,
    create_cards,
    give_cards,
    offers_to_review,
)
from apps.memory.operations.items import follow_holders
from apps.memory.operations.restoring import restore_cards
from apps.memory.queries import policy_of

from ..models import Copy
from .belongings import copy_belongings
from .ledger import ledger_of, record
from .merging import compare
from .subdecks import TOP, Subdecks
from .words import ANSWER_FIELDS, PLAIN_FIELDS, shared_words, without_place, words_in


class DeckUpdate:
    """What a copy would take of the original: of all of it, or of the items with these UUIDs.

    Make one under the lock if it is to be written.
    """

    def __init__(self, original: Deck, copy: Copy, keys: Collection[UUID] | None = None) -> None:
        self.original = original
        self.ledger = ledger_of(copy, keys)
        self.subdecks = Subdecks(original, copy)
        self.theirs = dict(shared_words(self.subdecks.theirs, keys))
        self._my_decks = {deck.pk for deck in self.subdecks.mine.values()}
        self._my_decks.update(tree.beneath(copy.deck).values_list("id", flat=True))
        item_ids, taken = self.ledger.item_ids, self.ledger.marks
        chosen = None if keys is None else item_ids.values()
        self._held = {word.pk: word for word in words_in(self._my_decks, chosen)}
        self.mine = {key: self._held[pk].draft for key, pk in item_ids.items() if pk in self._held}
        self.changes = compare(
            {key: word.draft for key, word in self.theirs.items()},
            self.mine,
            {key: without_place(marks) for key, marks in taken.items()},
        )
        for key, word in self.theirs.items():
            self.changes.marks[key] += word.place_mark
        self._homeless = {key for key in self.changes.added if not self._homes_of(key)}
        for key in self._homeless:
            del self.changes.added[key]
        self.moved = {
            key: self.mine[key]
            for key, word in self.theirs.items()
            if key in self.mine
            and taken[key] != without_place(taken[key]) + word.place_mark
            and self._homes_of(key)
        }
        self.lost_faces = {
            key: lost
            for key, draft in self.changes.changed.items()
            if (lost := _lost_faces(self.mine[key], draft))
        }

    def write(self, *, copy: Copy, keep_removed: bool, now: datetime) -> BinEntry | None:
        deck, changes, item_ids = copy.deck, self.changes, self.ledger.item_ids
        self.subdecks.write(now)
        drafts = {item_ids[key]: draft for key, draft in changes.changed.items()}
        if keep_removed:
            for key, faces in self.lost_faces.items():
                draft = changes.changed[key]
                drafts[item_ids[key]] = replace(draft, faces=draft.faces | faces)
        _rewrite(drafts, now)
        added, created = self._add(now)
        moved = {key: item_ids[key] for key in self.moved}
        reworded = {
            key: item_ids[key]
            for key, draft in changes.changed.items()
            if _wording(draft) != _wording(self.mine[key])
        }
        pairs = {self.theirs[key].pk: pk for key, pk in (created | reworded).items()}
        copy_belongings(deck=deck, pairs=pairs)
        self._place(added | moved)
        self._take_from_old_decks(moved, now)
        self._give_cards_where_held({key: pk for key, pk in reworded.items() if key not in moved})
        _restore_returning_gaps({pk: drafts[pk] for pk in reworded.values()}, now)
        marks = {key: each for key, each in changes.marks.items() if key not in self._homeless}
        record(copy=copy, before=self.ledger, marks=marks, added=added)
        if keep_removed:
            return None
        # A word that was deleted and typed in again is still the same item here.
        leaving = {item_ids[key] for key in changes.removed}
        leaving -= set(copy.taken.filter(item__in=leaving).values_list("item", flat=True))
        take = partial(self._take_removed, leaving)
        return to_bin(deck.owner, BinEntry.Kind.ITEMS, deck.name, now, take)

    def _homes_of(self, key: UUID) -> list[str]:
        """The keys of the word's decks, less any that the learner has deleted."""
        return list(filter(self.subdecks.has_room_for, self.theirs[key].positions))

    def _take_removed(self, item_ids: set[int], entry: BinEntry) -> int:
        decks = self._my_decks | {deck.pk for deck in self.subdecks.mine.values()}
        entries = DeckItem.objects.filter(deck__in=decks)
        count = sum(take_out(entries.filter(item__in=b), entry) for b in batches(item_ids))
        faces = {self.ledger.item_ids[key]: lost for key, lost in self.lost_faces.items()}
        for batch in batches(faces):
            cards = Card.objects.filter(item__in=batch)
            lost = {c: faces[c.item_id][c.variant] for c in cards if c.variant in faces[c.item_id]}
            count += take_cards(lost, entry)
        return count

    def _add(self, now: datetime) -> tuple[dict[UUID, int], dict[UUID, int]]:
        """The learner's item for each added word, and those of them that had to be created."""
        newest = Item.with_bin.aggregate(id=Max("id", default=0))["id"]
        by_languages = defaultdict(list)
        for key in self.changes.added:
            home = self.subdecks.mine[self._homes_of(key)[0]]
            by_languages[home.front_language, home.back_language].append(key)
        added: dict[UUID, int] = {}
        for languages, keys in by_languages.items():
            item_ids = find_or_create_items(
                owner=self.subdecks.mine[TOP].owner,
                drafts=[self.changes.added[key] for key in keys],
                kind=Item.Kind.WORD,
                languages=languages,
                now=now,
            )
            added.update(zip(keys, item_ids, strict=True))
        return added, {key: pk for key, pk in added.items() if pk > newest}

    def _place(self, item_ids: Mapping[UUID, int]) -> None:
        """Puts each in the decks that have it in the original, in their order."""
        by_home = defaultdict(list)
        for key, pk in item_ids.items():
            word = self.theirs[key]
            for home in self._homes_of(key):
                by_home[home].append((word.positions[home], word.pk, pk))
        for home, rows in by_home.items():
            deck, pairs = self.subdecks.mine[home], {theirs: pk for _, theirs, pk in sorted(rows)}
            append_entries(deck=deck, item_ids=pairs.values())
            give_cards_like(deck, self.subdecks.theirs[home], pairs)

    def _take_from_old_decks(self, moved: Mapping[UUID, int], now: datetime) -> None:
        """Those of the learner's own making keep it."""
        copied = {deck.pk for deck in self.subdecks.mine.values()}
        leaving = defaultdict(list)
        for key, pk in moved.items():
            homes = {self.subdecks.mine[home].pk for home in self._homes_of(key)}
            for deck in copied.intersection(self._held[pk].positions) - homes:
                leaving[deck].append(pk)
        for deck, item_ids in leaving.items():
            DeckItem.objects.filter(deck=deck, item__in=item_ids).delete()
            cards = Card.objects.filter(item__in=item_ids)
            assign_review_decks(cards)
            follow_holders(cards=cards, now=now)

    def _give_cards_where_held(self, item_ids: Mapping[UUID, int]) -> None:
        by_deck: dict[int, dict[int, int]] = defaultdict(dict)
        for key, pk in item_ids.items():
            by_deck[min(self._held[pk].positions)][self.theirs[key].pk] = pk
        keys = {deck.pk: key for key, deck in self.subdecks.mine.items()}
        for deck in Deck.objects.filter(id__in=by_deck):
            original = self.subdecks.theirs.get(keys.get(deck.pk, TOP), self.original)
            give_cards_like(deck, original, by_deck[deck.pk])


def give_cards_like(deck: Deck, original: Deck, pairs: Mapping[int, int]) -> None:
    """A new card for each that the original has: an Anki note may have one of every gap."""
    theirs = Card.objects.filter(item__in=pairs).order_by("id").values_list("item", "variant")
    unasked = deck.unasked_directions
    create_cards(
        policy=policy_of(deck),
        wanted=((pairs[pk], way) for pk, way in theirs if way not in unasked),
        review_deck=deck if offers_to_review(deck) else None,
    )
    if deck.asks != original.asks:
        give_cards(deck=deck, item_ids=list(pairs.values()), directions=deck.directions)
    assign_review_decks(Card.objects.filter(item__in=pairs.values(), review_deck=None))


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
