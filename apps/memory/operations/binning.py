"""Putting things in the bin. Nothing is deleted: rows are marked, in a few statements."""

from collections.abc import Callable, Mapping
from datetime import datetime

from django.db.models import Exists, F, OuterRef, QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.faces import Face
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import BinEntry, Deck, DeckItem, Item
from apps.jobs.models import Job
from apps.jobs.operations import retry_job, start_job, withdraw_jobs

from ..jobs import DeleteDeck
from ..models import Card
from .cards import assign_review_decks
from .items import follow_holders

Kind = BinEntry.Kind

MAX_ITEMS_AT_ONCE = 2000


def remove_items(*, deck: Deck, items: QuerySet[Item], now: datetime) -> BinEntry | None:
    """Takes items out of a deck and all beneath it. None if they held none of them."""
    entries = tree.entries_in_tree(deck).filter(item__in=items.values("id"))
    return to_bin(deck.owner, Kind.ITEMS, deck.name, now, lambda entry: take_out(entries, entry))


def delete_items(*, learner: Learner, items: QuerySet[Item], now: datetime) -> BinEntry | None:
    """Takes items out of every deck."""
    entries = DeckItem.objects.filter(item__in=items.filter(owner=learner).values("id"))
    return to_bin(learner, Kind.ITEMS, "", now, lambda entry: take_out(entries, entry))


def delete_deck(*, deck: Deck, now: datetime) -> BinEntry:
    """With all beneath it. Raises `Deck.DoesNotExist` if it has gone already."""
    kind = Kind.LESSON if deck.kind == Deck.Kind.LESSON else Kind.DECK
    entry = to_bin(deck.owner, kind, deck.name, now, lambda entry: take_deck(deck, entry))
    if entry is None:
        raise Deck.DoesNotExist
    return entry


def start_deletion(*, deck: Deck, now: datetime) -> Job | None:
    """The job that deletes a large deck, or that had begun to. None if `delete_deck` will do."""
    with learner_lock(deck.owner_id):
        deck = Deck.objects.get(pk=deck.pk)
        if job := Job.objects.of(DeleteDeck).about(deck).outstanding().first():
            retry_job(job=job, now=now)
            return job
        if not tree.entries_in_tree(deck)[MAX_ITEMS_AT_ONCE:].exists():
            return None
        return start_job(
            task=DeleteDeck,
            owner_id=deck.owner_id,
            title=f"Deleting “{deck}”",
            arguments={"deck_id": deck.pk},
            subject=deck,
            is_large=True,
            now=now,
        )


def join_removals(earlier: BinEntry | None, part: BinEntry | None) -> BinEntry | None:
    """Makes one removal of two, unless the earlier has left the bin. Call it under the lock."""
    whole = BinEntry.objects.filter(pk=earlier.pk, emptied=False).first() if earlier else None
    if whole is None or part is None:
        return whole or part
    for model in (Deck, DeckItem, Item, Card):
        model.with_bin.filter(bin_entry=part).update(bin_entry=whole)
    whole.kind, whole.name, whole.faces = part.kind, part.name, whole.faces | part.faces
    whole.save()
    part.delete()
    return whole


def to_bin(
    owner: Learner, kind: Kind, name: str, now: datetime, take: Callable[[BinEntry], int]
) -> BinEntry | None:
    """One removal. `take` marks rows with the entry under the lock, and says how many."""
    with learner_lock(owner.pk):
        entry = owner.bin_entries.create(
            kind=kind, name=name[:MAX_DECK_NAME_LENGTH], removed_at=now
        )
        if not take(entry):
            entry.delete()
            return None
    follow_holders(cards=Card.objects.filter(item__in=_taken_by(entry)), now=now)
    return entry


def take_out(entries: QuerySet[DeckItem], entry: BinEntry) -> int:
    """Items that another deck holds stay there. The others go to the bin, with their cards."""
    followed = Card.objects.filter(item=OuterRef("item"), policy__deck=OuterRef("deck"))
    count = entries.update(
        bin_entry=entry, former_deck=F("deck"), deck=None, was_followed=Exists(followed)
    )
    has_deck = Exists(DeckItem.objects.filter(item=OuterRef("pk")))
    Item.objects.filter(~has_deck, id__in=_taken_by(entry)).update(bin_entry=entry)
    binned = Item.with_bin.filter(bin_entry=entry)
    Card.objects.filter(item__in=binned).update(bin_entry=entry, review_deck=None)
    assign_review_decks(Card.objects.filter(item__in=_taken_by(entry)))
    return count


def take_deck(deck: Deck, entry: BinEntry) -> int:
    if (stored := Deck.objects.filter(pk=deck.pk).first()) is None:
        return 0
    decks = tree.with_all_beneath(stored)  # It may have been renamed since it was read.
    for each in decks:
        withdraw_jobs(jobs=Job.objects.about(each), now=entry.removed_at)
    take_out(tree.entries_in_tree(stored), entry)
    return decks.update(bin_entry=entry)


def take_cards(faces: Mapping[Card, Face], entry: BinEntry) -> int:
    """Cards whose items stay, such as that of a gap that has gone. Their faces go with them."""
    entry.faces |= {str(card.uuid): face for card, face in faces.items()}
    entry.save(update_fields=["faces"])
    cards = Card.objects.filter(id__in=[card.pk for card in faces])
    return cards.update(bin_entry=entry, review_deck=None)


def _taken_by(entry: BinEntry) -> QuerySet[DeckItem, int]:
    return DeckItem.with_bin.filter(bin_entry=entry).values_list("item", flat=True)
