"""Emptying the bin. Apart from erasing an account, nothing else destroys history."""

import time
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db.models import Q
from django_q.tasks import async_task

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.batches import with_pauses
from apps.content.models import BinEntry, Deck, DeckItem, Item, Media
from apps.content.operations import free_media

from ..models import Card, Tally
from .totals import adjust_totals, counts_of

ROWS_PER_BATCH = 200
SECONDS_PER_TURN = 5


def empty_bin(*, learner: Learner, up_to: BinEntry) -> None:
    """Empties what the learner was shown, and not what another device has removed since."""
    with learner_lock(learner.pk):
        learner.bin_entries.filter(id__lte=up_to.pk).update(emptied=True)
    destroy_emptied(learner.pk)


def destroy_emptied(learner_id: int) -> None:
    """Destroys for a while, then queues itself for the rest. It is safe to repeat."""
    stop_at = time.monotonic() + SECONDS_PER_TURN
    with suppress(Learner.DoesNotExist):
        for _ in with_pauses(_batches_destroyed(learner_id)):
            if time.monotonic() > stop_at:
                queue_destruction(learner_id)
                return


def queue_destruction(learner_id: int) -> None:
    async_task("apps.memory.tasks.finish_emptying", learner_id)


def _batches_destroyed(learner_id: int) -> Iterator[None]:
    while True:
        with learner_lock(learner_id):
            entry = BinEntry.objects.filter(owner=learner_id, emptied=True).order_by("id").first()
            if entry is None:
                return
            _destroy_some(entry)
        yield


def _destroy_some(entry: BinEntry) -> None:
    """A batch of the entry's rows or, once they have gone, the entry."""
    for model in (Card, Item, DeckItem):
        rows = model.with_bin.filter(bin_entry=entry).values_list("id", flat=True)
        if ids := list(rows[:ROWS_PER_BATCH]):
            files = Media.objects.filter(attachments__item__in=ids if model is Item else [])
            media_ids = list(files.values_list("id", flat=True))
            if model is not DeckItem:
                lost = Q(card__in=ids) if model is Card else Q(card__item__in=ids)
                adjust_totals(deleted=counts_of(Tally.objects.filter(lost)))
            model.with_bin.filter(id__in=ids).only("id").delete()
            free_media(media_ids)
            return
    notify(settings.ON_DESTROY, entry=entry)
    Deck.with_bin.filter(bin_entry=entry).delete()
    entry.delete()
