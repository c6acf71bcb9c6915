"""Making and changing decks, so that they stay a tree (`content/tree.py`)."""

from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.deck_names import joined, last_part, parent_name, tidy_name
from apps.content.models import BinEntry, Deck
from apps.content.naming import check_name
from apps.content.queries import first_named

from ..models import Card
from ..queries import proposed_scheduler, scheduler_for_new_decks
from .cards import assign_review_decks, give_cards
from .policies import new_policy

FOLLOW_THE_PARENT = ("name", "paused", "paused_by_parent", "archived", "archived_by_parent")


def create_deck(
    *, owner: Learner, name: str, now: datetime, scheduler: str = "", **fields: Any
) -> Deck:
    """With any deck above it that is missing. It does not look for a namesake."""
    with learner_lock(owner.pk):
        scheduler = scheduler or scheduler_for_new_decks(owner)
        deck = Deck(owner=owner, name=name, created_at=now, **fields)
        put_in_tree(deck, scheduler)
        deck.save()
        new_policy(owner, proposed_scheduler(deck, scheduler), deck=deck)
    return deck


def save_deck(*, deck: Deck) -> None:
    """Saves a deck's changed fields, and brings its items and cards into line with them.

    A new name moves it, and a pause or an archiving rests it, with all beneath it. A name that it
    cannot have raises `DeckNameError`.
    """
    with learner_lock(deck.owner_id):
        before = Deck.objects.get(pk=deck.pk)
        is_renamed = before.name != deck.name
        if is_renamed and deck.is_in_tree:
            check_name(before, deck.name)
        if is_renamed or _rest_of(before) != _rest_of(deck):
            beneath = list(tree.beneath(before))
            put_in_tree(deck)
            pass_down(deck, beneath, old_name=before.name)
        deck.save()
        if is_renamed:
            _rename_in_bin(before, deck.name)
            for path in settings.ON_DECK_RENAMED:
                import_string(path)(owner_id=deck.owner_id, old=before.name, new=deck.name)
        languages = {"front_language": deck.front_language, "back_language": deck.back_language}
        if (before.front_language, before.back_language) != tuple(languages.values()):
            deck.items.update(**languages)
        if before.asks != deck.asks:
            item_ids = list(deck.entries.order_by("position").values_list("item", flat=True))
            give_cards(deck=deck, item_ids=item_ids, directions=deck.directions)
        if _rest_of(before) != _rest_of(deck):
            assign_review_decks(Card.objects.in_tree(deck))
        elif before.asks != deck.asks:
            assign_review_decks(Card.objects.in_deck(deck))


def set_archived(*, deck: Deck, archived: bool) -> Deck:
    """Returns the deck that was changed: one that went with its parent comes back with it."""
    with learner_lock(deck.owner_id):
        deck = Deck.objects.get(pk=deck.pk)
        if not archived:
            deck = tree.above(deck).filter(archived=True).first() or deck
        deck.archived = archived
        save_deck(deck=deck)
    return deck


def set_folded(*, deck: Deck, folded: bool) -> None:
    with learner_lock(deck.owner_id):
        Deck.objects.filter(pk=deck.pk).update(folded=folded)


def put_in_tree(deck: Deck, scheduler: str = "") -> None:
    """Gives it a parent, and that parent's spelling, pause and archiving. It is left unsaved."""
    if not deck.is_in_tree:
        return
    deck.name, parent = tidy_name(deck.name), None
    if name := parent_name(deck.name):
        parent = first_named(tree.tree_decks(deck.owner_id), name) or create_deck(
            owner=deck.owner,
            name=name,
            now=deck.created_at,
            scheduler=scheduler,
            front_language=deck.front_language,
            back_language=deck.back_language,
        )
        deck.name = tidy_name(joined([parent.name, last_part(deck.name)]))
    deck.follow(parent)


def pass_down(deck: Deck, beneath: list[Deck], *, old_name: str) -> None:
    """Saves those that were beneath the deck under its old name, so that they follow it."""
    by_old_name = {old_name: deck}
    has_moved = deck.name != old_name
    for each in sorted(beneath, key=lambda each: len(each.name)):
        parent, by_old_name[each.name] = by_old_name.get(parent_name(each.name), deck), each
        if has_moved:
            each.name = tidy_name(joined([parent.name, last_part(each.name)]))
        each.follow(parent)
        each.save(update_fields=FOLLOW_THE_PARENT)


def _rest_of(deck: Deck) -> tuple[bool, bool]:
    return deck.paused, deck.archived


def _rename_in_bin(before: Deck, name: str) -> None:
    """So that a deck that was deleted from beneath it comes back beneath it."""
    binned = Deck.with_bin.filter(owner=before.owner_id, kind=Deck.Kind.WORDS)
    binned = binned.exclude(bin_entry=None)
    of_a_namesake = binned.filter(name=before.name).values("bin_entry")
    for deck in binned.filter(tree.is_beneath(before)).exclude(bin_entry__in=of_a_namesake):
        moved = tidy_name(name + deck.name[len(before.name) :])
        BinEntry.objects.filter(pk__in=[deck.bin_entry_id], name=deck.name).update(name=moved)
        Deck.with_bin.filter(pk=deck.pk).update(name=moved)
