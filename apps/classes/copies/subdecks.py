"""The decks beneath an original, and the copy's deck for each.

`Copy.subdecks` has each as it was last taken. As with items, what the learner has changed stands,
and what they have deleted does not come back.
"""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.deck_names import joined, parent_name
from apps.content.models import Deck
from apps.content.naming import DeckNameError
from apps.content.queries import first_named
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.queries import policy_of

from ..models import Copy
from ..queries import decks_shared_with

SETTINGS = ("front_language", "back_language", "asks", "ask_by", "strict_accents", "strict_typos")
TOP = ""
"""The key of the original itself. That of a deck beneath it is its UUID."""


class Place(NamedTuple):
    parent: str
    name: str


class Subdecks:
    def __init__(self, original: Deck, copy: Copy) -> None:
        self._copy = copy
        self.theirs = originals_by_key(original)
        self.places = places_of(self.theirs)
        self._taken = {key: Place(parent, name) for key, (parent, name, _) in copy.subdecks.items()}
        self._deck_ids = {key: pk for key, (*_, pk) in copy.subdecks.items()}
        self.mine = self._read_mine()
        self.added: set[str] = set()
        for key, place in self.places.items():
            if key not in self._taken and self.has_room_for(place.parent):
                self.added.add(key)
        self.moved = [key for key in self.places if self._follows_a_move(key)]
        self.removed = [key for key in self.mine if key not in self.theirs]

    @property
    def changes(self) -> int:
        return len(self.added) + len(self.moved) + len(self.removed)

    def has_room_for(self, key: str) -> bool:
        """Not if the learner has deleted its deck."""
        return key in self.mine or key in self.added

    def write(self, now: datetime, *, at_most: int | None = None) -> None:
        """Makes and moves decks, from the top down."""
        changing = {*self.added, *self.moved}
        for key in [key for key in self.places if key in changing][:at_most]:
            place = self.places[key]
            parent = Deck.objects.get(pk=self.mine[place.parent].pk)  # It may just have moved.
            name = joined([parent.name, place.name])
            if key in self.mine:
                deck = Deck.objects.get(pk=self.mine[key].pk)
                deck.name = name
                with suppress(DeckNameError):  # The learner has a deck of that name.
                    save_deck(deck=deck)
            else:
                deck = first_named(tree.beneath(parent), name) or start_copy(
                    original=self.theirs[key], owner=parent.owner, name=name, now=now
                )
            self.mine[key], self._deck_ids[key], self._taken[key] = deck, deck.pk, place
        if changing:
            self._save()
            self.mine = self._read_mine()

    def finish(self, now: datetime, *, keep_removed: bool) -> None:
        """A deck that the original has lost goes to the bin, if nothing is left in it."""
        removed = [self.mine[key] for key in self.removed]
        in_use = {deck.pk for key, deck in self.mine.items() if key in self.theirs}
        spent = {deck.pk for deck in removed} - in_use
        for deck in [] if keep_removed else sorted(removed, key=lambda deck: len(deck.name)):
            decks = set(tree.with_all_beneath(deck).values_list("id", flat=True))
            if decks and decks <= spent and not tree.entries_in_tree(deck).exists():
                delete_deck(deck=deck, now=now)
        self._taken = {key: self.places[key] for key in self._taken if key in self.places}
        self._save()

    def _follows_a_move(self, key: str) -> bool:
        old, new, deck = self._taken.get(key), self.places[key], self.mine.get(key)
        if old is None or deck is None or old == new or not self.has_room_for(new.parent):
            return False
        parent = self.mine.get(old.parent)
        return parent is not None and deck.name == joined([parent.name, old.name])

    def _read_mine(self) -> dict[str, Deck]:
        owned = Deck.objects.filter(owner=self._copy.deck.owner_id)
        found = owned.in_bulk(self._deck_ids.values()) if self._deck_ids else {}
        mine = {key: found[pk] for key, pk in self._deck_ids.items() if pk in found}
        return {TOP: self._copy.deck, **mine}

    def _save(self) -> None:
        subdecks = {key: [*place, self._deck_ids[key]] for key, place in self._taken.items()}
        if subdecks != self._copy.subdecks:
            self._copy.subdecks = subdecks
            Copy.objects.filter(pk=self._copy.pk).update(subdecks=subdecks)


def originals_by_key(original: Deck) -> dict[str, Deck]:
    """From the top down."""
    beneath = decks_shared_with(original).exclude(pk=original.pk)
    in_order = sorted(beneath, key=lambda deck: (len(deck.name), deck.pk))
    return {TOP: original} | {str(deck.uuid): deck for deck in in_order}


def places_of(originals: dict[str, Deck]) -> dict[str, Place]:
    keys = {deck.name: key for key, deck in originals.items()}
    return {
        key: Place(keys.get(parent_name(deck.name), TOP), deck.short_name)
        for key, deck in originals.items()
        if key != TOP
    }


def start_copy(*, original: Deck, owner: Learner, name: str, now: datetime) -> Deck:
    """An empty deck with the original's settings, but none of its owner's limits or options."""
    settings = {each: getattr(original, each) for each in SETTINGS}
    scheduler = policy_of(original).scheduler_name
    return create_deck(owner=owner, name=name, now=now, scheduler=scheduler, **settings)
