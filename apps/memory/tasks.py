"""What the worker does for decks and the bin. Each can be taken up again after any batch."""

from datetime import timedelta

from django.utils import timezone

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import BinEntry, Deck, DeckItem, Item
from apps.content.progress import with_progress
from apps.jobs.failures import JobError
from apps.jobs.work import Work

from .models import Card
from .operations import binning, restoring
from .operations.clock import TOLERANCE, recover_from_clock
from .operations.emptying import destroy_emptied, rows_to_destroy
from .operations.policies import move_cards
from .queries import cards_to_move, policy_of
from .replay import item_batches


def move_deck_cards(work: Work, deck_id: int) -> None:
    """Saving another scheduler, or deleting the deck, cancels the job."""
    deck = Deck.with_bin.get(pk=deck_id)
    items = Item.objects.filter(id__in=cards_to_move(deck).values("item"))
    for ids in with_progress(work, item_batches(items), "card"):
        with work.lock():
            held = DeckItem.objects.filter(item__in=ids, deck=deck).values_list("item", flat=True)
            cards = Card.objects.filter(item__in=list(held))
            move_cards(cards=cards, policy=policy_of(deck), now=timezone.now())


def move_deck_to_bin(work: Work, deck_id: int, entry_id: int = 0) -> None:
    """The items go first, and the deck last. Until then the bin has a removal of items."""
    deck, entry = Deck.with_bin.get(pk=deck_id), BinEntry.objects.filter(pk=entry_id).first()
    for ids in with_progress(work, item_batches(tree.items_in_tree(deck)), "card"):
        with work.lock():
            deck.refresh_from_db(fields=["name"])
            items = Item.objects.filter(id__in=ids)
            part = binning.remove_items(deck=deck, items=items, now=timezone.now())
            entry = binning.join_removals(entry, part)
            work.remember(entry_id=entry.pk if entry else 0)
    with work.lock():
        deck.refresh_from_db()
        # Deleting a deck cancels the jobs about it, so this one must be over by then.
        work.finish()
        binning.join_removals(entry, binning.delete_deck(deck=deck, now=timezone.now()))


def restore_from_bin(work: Work, entry_id: int) -> None:
    if entry := BinEntry.objects.filter(pk=entry_id, emptied=False).first():
        done = restoring.confirmation(entry)
        notes = dict.fromkeys(filter(None, _restore_in_batches(work, entry)))
        work.finish({"message": " ".join([done, *notes])})


def finish_emptying(work: Work) -> None:
    learner_id = work.job.owner_id
    while work.job.is_unfinished:
        done, total = 0, rows_to_destroy(learner_id)
        for count in destroy_emptied(learner_id, work.lock):
            done += count
            work.progress("Deleting for good", done / max(total, done, 1))
        with work.lock():  # Until the job is over, emptying the bin again starts no other.
            if not BinEntry.objects.filter(owner=learner_id, emptied=True).exists():
                work.finish()


def recover_learners(seconds_ahead: float) -> None:
    """Queued by a worker that has seen the clock go back by so much."""
    now = timezone.now()
    owners = Card.with_bin.filter(last_at__gt=now + TOLERANCE).values("owner")
    for learner in Learner.objects.filter(id__in=owners):
        recover_from_clock(learner=learner, now=now, error=timedelta(seconds=seconds_ahead))


def _restore_in_batches(work: Work, entry: BinEntry) -> list[str]:
    """The decks come first, and their items after. Restoring another removal may end this one."""
    notes = []
    for home in restoring.homes_of(entry):
        note = restoring.note_on_home(home)
        notes += [*_restore_in_batches(work, home), note]
    still_there = BinEntry.objects.filter(pk=entry.pk, emptied=False)
    with work.lock():
        if not still_there.exists():
            return notes
        if not restoring.is_large(entry):
            return notes + restoring.restore(entry=entry, now=timezone.now())
        notes += restoring.restore_all_but_items(entry=entry, now=timezone.now())
    places = DeckItem.with_bin.filter(bin_entry=entry)
    items = Item.with_bin.filter(id__in=places.values("item"))
    for ids in with_progress(work, item_batches(items), "card"):
        with work.lock():
            notes += restoring.restore_some(entry=entry, item_ids=ids, now=timezone.now())
    with work.lock():
        if places.filter(former_deck__bin_entry__isnull=False).exists():
            raise JobError("Its deck was deleted while it was being restored.")
        if still_there.exists():
            notes += restoring.restore(entry=entry, now=timezone.now())
    return notes
