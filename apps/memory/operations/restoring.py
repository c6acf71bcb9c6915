"""Taking things out of the bin, as they were."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import count
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Length

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.content import tree
from apps.content.batches import batches
from apps.content.deck_names import with_suffix
from apps.content.models import BinEntry, Deck, DeckItem, Item
from apps.content.queries import deck_named
from apps.jobs.models import Job
from apps.jobs.operations import retry_job, start_job, withdraw_jobs

from ..jobs import DeleteDeck, Restore
from ..models import Card, Policy
from ..queries import policy_of
from ..replay import CARDS_A_BATCH
from .binning import MAX_ITEMS_AT_ONCE
from .cards import assign_review_decks, give_cards
from .decks import pass_down, put_in_tree
from .items import follow_holders
from .policies import move_cards


def restore(*, entry: BinEntry, now: datetime) -> list[str]:
    """Returns what else the learner should know. Raises `DoesNotExist` if the entry has gone."""
    with learner_lock(entry.owner_id):
        entry = BinEntry.objects.get(pk=entry.pk, emptied=False)
        notes = _prepare_homes(entry, now)
        places = DeckItem.with_bin.filter(bin_entry=entry)
        item_ids = list(places.values_list("item", flat=True).distinct())
        _put_back(places, now)
        restore_cards(cards=Card.with_bin.filter(bin_entry=entry), now=now)
        notes += notify(settings.ON_RESTORE, entry=entry, item_ids=item_ids, now=now)
        withdraw_jobs(jobs=Job.objects.about(entry).stopped(), now=now)
        BinEntry.objects.filter(pk=entry.pk).delete()
        _drop_spent_entries(entry.owner_id)
    return [note for note in notes if note]


def start_restoring(*, entry: BinEntry, now: datetime) -> Job | None:
    """The job that restores a large removal, or that had begun to. None if `restore` will do."""
    with learner_lock(entry.owner_id):
        entry = BinEntry.objects.get(pk=entry.pk, emptied=False)
        _stop_deleting_into(entry, now)
        if job := Job.objects.about(entry).outstanding().first():
            retry_job(job=job, now=now)
            return job
        if not is_large(entry):
            return None
        return start_job(
            task=Restore,
            owner_id=entry.owner_id,
            title=f"Restoring “{entry}”",
            arguments={"entry_id": entry.pk},
            subject=entry,
            is_large=True,
            now=now,
        )


def is_large(entry: BinEntry) -> bool:
    """Whether it, or a removal that must come back with it, is too much for one transaction."""
    places = DeckItem.with_bin.filter(bin_entry=entry)
    may_be_replayed = Card.with_bin.filter(
        Q(bin_entry=None) | Q(policy__is_current=False),
        item__in=places.values("item"),
        sequence__gt=0,
    )
    return (
        places[MAX_ITEMS_AT_ONCE:].exists()
        or may_be_replayed[CARDS_A_BATCH:].exists()
        or any(map(is_large, homes_of(entry)))
    )


def restore_all_but_items(*, entry: BinEntry, now: datetime) -> list[str]:
    """Its decks come back empty, and it becomes a removal of items. Call it under the lock."""
    notes = _prepare_homes(entry, now)
    notes += notify(settings.ON_RESTORE, entry=entry, item_ids=[], now=now)
    entry.kind = BinEntry.Kind.ITEMS
    BinEntry.objects.filter(pk=entry.pk).update(kind=entry.kind)
    return notes


def restore_some(*, entry: BinEntry, item_ids: Sequence[int], now: datetime) -> list[str]:
    """Those of the entry's items whose decks are there for them. Call it under the lock."""
    places = DeckItem.with_bin.filter(item__in=item_ids, bin_entry=entry, bin_entry__emptied=False)
    _put_back(places.filter(former_deck__bin_entry=None), now)
    return notify(settings.ON_RESTORE, entry=entry, item_ids=item_ids, now=now)


def restore_items(*, deck: Deck, item_ids: Iterable[int], now: datetime) -> None:
    """Brings back just these of the items that the deck has lost."""
    with learner_lock(deck.owner_id):
        for batch in batches(item_ids):
            places = DeckItem.with_bin.filter(former_deck=deck, item__in=batch)
            _put_back(places.filter(bin_entry__emptied=False), now)
        _drop_spent_entries(deck.owner_id)


def restore_cards(*, cards: QuerySet[Card], now: datetime) -> None:
    """Brings back cards that went to the bin without their items. Call it under the lock."""
    found = list(cards.filter(item__bin_entry=None, bin_entry__emptied=False))
    for card in found:
        assert card.bin_entry is not None
        if face := card.bin_entry.faces.get(str(card.uuid)):
            card.item.faces.setdefault(card.variant, face)
            card.item.save()
    for batch in batches(card.pk for card in found):
        Card.with_bin.filter(id__in=batch).update(bin_entry=None)
        _rejoin(Card.objects.filter(id__in=batch), now)
    if found:
        _drop_spent_entries(found[0].owner_id)


def homes_of(entry: BinEntry) -> Iterator[BinEntry]:
    """An item cannot come back to no deck, nor a card to no item, so these come back first.

    Restoring one may make the next needless, so each is looked for only when it is asked for.
    """
    places = DeckItem.with_bin.filter(bin_entry=entry)
    cards = Card.with_bin.filter(bin_entry=entry)
    has_deck = Q(former_deck__bin_entry=None) | Q(former_deck__bin_entry=entry)
    # With a correlated subquery, SQLite would read all the entry's places again for each.
    homeless = places.exclude(has_deck).exclude(item__in=places.filter(has_deck).values("item"))
    homes: list[QuerySet[Any, Any]] = [
        homeless.values("former_deck__bin_entry"),
        cards.values("item__bin_entry"),
    ]
    for ids in homes:
        needed = BinEntry.objects.filter(id__in=ids, emptied=False).exclude(pk=entry.pk)
        while home := needed.order_by("id").first():
            needed = needed.exclude(pk=home.pk)
            yield home


def confirmation(entry: BinEntry) -> str:
    return "Restored." if entry.kind == BinEntry.Kind.ITEMS else f"Restored “{entry}”."


def note_on_home(home: BinEntry) -> str:
    is_items = home.kind == BinEntry.Kind.ITEMS
    return "" if is_items else f"“{home}” was in the bin too, and is back with it."


def _prepare_homes(entry: BinEntry, now: datetime) -> list[str]:
    _stop_deleting_into(entry, now)
    notes = []
    for home in homes_of(entry):
        notes += [*restore(entry=home, now=now), note_on_home(home)]
    notes += _restore_decks(entry)
    _leave_with_their_decks(DeckItem.with_bin.filter(bin_entry=entry))
    return notes


def _stop_deleting_into(entry: BinEntry, now: datetime) -> None:
    """Restoring the first part of a deck undoes its deletion."""
    deletions = Job.objects.of(DeleteDeck).filter(owner=entry.owner_id)
    withdraw_jobs(jobs=deletions.filter(arguments__entry_id=entry.pk), now=now)


def _restore_decks(entry: BinEntry) -> Iterator[str]:
    binned = Deck.with_bin.filter(bin_entry=entry)
    while deck := binned.order_by(Length("name"), "id").first():
        name, beneath = deck.name, list(binned.filter(tree.is_beneath(deck)))
        # Lessons, and the areas of two tracks, may share a name.
        if deck.is_in_tree and deck_named(entry.owner, name):
            deck.name = _free_name(deck)
            yield f"You have another “{name}” now, so this one is called “{deck}”."
        put_in_tree(deck)
        deck.bin_entry = None
        deck.save()
        pass_down(deck, beneath, old_name=name)
        for batch in batches(each.pk for each in beneath):
            binned.filter(id__in=batch).update(bin_entry=None)
        if deck.archived_by_parent:
            yield "It is archived, as the deck above it is."


def _free_name(deck: Deck) -> str:
    suffixes = (" (restored)" if n == 1 else f" (restored {n})" for n in count(1))
    names = (with_suffix(deck.name, suffix) for suffix in suffixes)
    return next(name for name in names if not deck_named(deck.owner, name))


def _leave_with_their_decks(places: QuerySet[DeckItem]) -> None:
    """A place in a deck that is still in the bin returns when that deck does."""
    deck = Deck.with_bin.filter(pk=OuterRef("former_deck"))
    waiting = places.filter(former_deck__bin_entry__isnull=False)
    waiting.update(bin_entry=Subquery(deck.values("bin_entry")))


def _put_back(places: QuerySet[DeckItem], now: datetime) -> None:
    for batch in batches(places.order_by("id").values_list("id", flat=True)):
        rows = DeckItem.with_bin.filter(id__in=batch)
        # The item may have joined the deck again, and even have left it again.
        same = DeckItem.with_bin.filter(item=OuterRef("item"))
        is_back = Exists(same.filter(deck=OuterRef("former_deck")))
        is_twice = Exists(
            same.filter(former_deck=OuterRef("former_deck"), id__in=batch, id__lt=OuterRef("id"))
        )
        rows.filter(is_back | is_twice).delete()

        items = rows.values("item")
        # Compared in SQL, SQLite would read all the entry's cards again for each item.
        cards = Card.with_bin.filter(item__in=items).values_list(
            "id", "bin_entry", "item__bin_entry"
        )
        for ids in batches(pk for pk, own, of_item in list(cards) if own and own == of_item):
            Card.with_bin.filter(id__in=ids).update(bin_entry=None)
        Item.with_bin.filter(id__in=items).update(bin_entry=None)
        rows.update(deck=F("former_deck"), former_deck=None, bin_entry=None)

        for deck in Deck.objects.filter(id__in=rows.values("deck")):
            _catch_up_with(deck, rows.filter(deck=deck), now)
        rows.update(was_followed=False)
        _rejoin(Card.objects.filter(item__in=items), now)


def _catch_up_with(deck: Deck, places: QuerySet[DeckItem], now: datetime) -> None:
    """The deck may ask in another direction by now, or by another scheduler."""
    asked = Card.objects.filter(item=OuterRef("item")).exclude(variant__in=deck.unasked_directions)
    unasked = list(places.filter(~Exists(asked)).values_list("item", flat=True))
    give_cards(deck=deck, item_ids=unasked, directions=deck.directions)
    followers = Card.objects.filter(
        item__in=places.filter(was_followed=True).values("item"), policy__deck__isnull=False
    )
    move_cards(cards=followers, policy=policy_of(deck), now=now)


def _rejoin(cards: QuerySet[Card], now: datetime) -> None:
    assign_review_decks(cards)
    follow_holders(cards=cards, now=now)
    outdated = cards.filter(policy__is_current=False)
    for policy in Policy.objects.filter(is_current=True, deck__in=outdated.values("policy__deck")):
        move_cards(cards=outdated.filter(policy__deck=policy.deck_id), policy=policy, now=now)


def _drop_spent_entries(owner_id: int) -> None:
    """Removals of items that have all come back some other way."""
    entries = BinEntry.objects.filter(owner=owner_id, kind=BinEntry.Kind.ITEMS)
    for model in (DeckItem, Item, Card):
        entries = entries.exclude(Exists(model.with_bin.filter(bin_entry=OuterRef("pk"))))
    entries.delete()
