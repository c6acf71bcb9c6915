"""Emptying the bin. Apart from erasing an account, nothing else destroys history."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from datetime import datetime
from functools import partial

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses
from apps.content.media import free_media
from apps.content.models import BinEntry, Deck, DeckItem, Item, Media
from apps.content.models.bin import IMPORT_KIND
from apps.content.progress import batches_by_cost
from apps.jobs.models import Job
from apps.jobs.operations import retry_job, start_job
from apps.llm.clearing import clear_unused_runs

from ..jobs import EmptyBin, Restore
from ..models import Card, Tally
from ..replay import EVENTS_PER_BATCH
from .totals import adjust_totals, counts_of

ROWS_PER_BATCH = 200
MAX_ROWS_AT_ONCE = 6000
MAX_EVENTS_AT_ONCE = 10_000

Lock = Callable[[], AbstractContextManager[None]]


class StillRestoringError(Exception):
    """The bin holds the rest of something that the learner has asked to have back."""


def empty_bin(*, learner: Learner, up_to: BinEntry, now: datetime) -> Job | None:
    """Empties what the learner was shown, and not what another device has removed since.

    Returns the job that does it, if there is too much to wait for.
    """
    with learner_lock(learner.pk):
        if learner.jobs.of(Restore).unfinished().exists():
            raise StillRestoringError
        learner.bin_entries.filter(id__lte=up_to.pk).update(emptied=True)
        cards = Card.with_bin.filter(bin_entry__owner=learner, bin_entry__emptied=True)
        events = cards.aggregate(events=Sum("sequence", default=0))["events"]
        if events > MAX_EVENTS_AT_ONCE or rows_to_destroy(learner.pk) > MAX_ROWS_AT_ONCE:
            return start_destruction(learner_id=learner.pk, now=now)
    for _ in destroy_emptied(learner.pk, partial(learner_lock, learner.pk)):
        pass
    return None


def start_destruction(*, learner_id: int, now: datetime) -> Job:
    with learner_lock(learner_id):
        if job := Job.objects.of(EmptyBin).filter(owner=learner_id).outstanding().first():
            retry_job(job=job, now=now)
            return job
        return start_job(
            task=EmptyBin, owner_id=learner_id, title="Emptying the bin", is_large=True, now=now
        )


def rows_to_destroy(learner_id: int) -> int:
    entries = BinEntry.objects.filter(owner=learner_id, emptied=True)
    models = (Card, Item, DeckItem)
    return sum(model.with_bin.filter(bin_entry__in=entries).count() for model in models)


def destroy_emptied(learner_id: int, lock: Lock) -> Iterator[int]:
    """Takes the lock for each batch, and yields how many rows went. It is safe to repeat."""

    def batches() -> Iterator[int]:
        while True:
            with lock():
                emptied = BinEntry.objects.filter(owner=learner_id, emptied=True)
                if (entry := emptied.order_by("id").first()) is None:
                    clear_unused_runs(learner_id=learner_id, now=timezone.now())
                    return
                count = destroy_some(entry)
            yield count

    return with_pauses(batches())


def destroy_some(entry: BinEntry) -> int:
    """A batch of the entry's rows or, once they have gone, the entry."""
    cards = Card.with_bin.filter(bin_entry=entry).values_list("id", "sequence")[:ROWS_PER_BATCH]
    if ids := next(batches_by_cost(cards, EVENTS_PER_BATCH), []):
        adjust_totals(deleted=counts_of(Tally.objects.filter(card__in=ids)))
        Card.with_bin.filter(id__in=ids).only("id").delete()
    elif ids := _some_ids(Item, entry):
        if entry.kind != IMPORT_KIND:
            notify(settings.ON_ITEMS_DESTROYED, owner_id=entry.owner_id, item_ids=ids)
        files = Media.objects.filter(attachments__item__in=ids)
        media_ids = list(files.values_list("id", flat=True))
        adjust_totals(deleted=counts_of(Tally.objects.filter(card__item__in=ids)))
        Item.with_bin.filter(id__in=ids).only("id").delete()
        free_media(media_ids)
    elif ids := _some_ids(DeckItem, entry):
        DeckItem.with_bin.filter(id__in=ids).delete()
    elif not any(notify(settings.ON_DESTROY, entry=entry)):
        decks = Deck.with_bin.filter(bin_entry=entry)
        for subject in (entry, *decks):  # Their titles have its name.
            Job.objects.about(subject).delete()
        decks.delete()
        entry.delete()
    return len(ids)


def _some_ids(model: type[Item | DeckItem], entry: BinEntry) -> list[int]:
    return list(
        model.with_bin.filter(bin_entry=entry).values_list("id", flat=True)[:ROWS_PER_BATCH]
    )
