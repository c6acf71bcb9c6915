"""Clearing what imports have left."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock, wait_for_holds
from apps.accounts.long_transactions import delete_spent_records
from apps.accounts.models import Learner, UndoRecord
from apps.accounts.pauses import with_pauses
from apps.content.models import BinEntry
from apps.content.models.bin import IMPORT_KIND
from apps.memory.models import Card, Policy
from apps.memory.operations.emptying import destroy_some

ABANDONED_AFTER = timedelta(minutes=15)
SECONDS_PER_DESTRUCTION = 5


def import_entries() -> QuerySet[BinEntry]:
    return BinEntry.with_imports.filter(kind=IMPORT_KIND)


def call_off(entries: QuerySet[BinEntry]) -> None:
    """Has the worker destroy these imports' rows. One that is still running then stops."""
    for owner_id in set(entries.values_list("owner", flat=True)):
        with suppress(Learner.DoesNotExist), learner_lock(owner_id, despite_hold=True):
            entries.filter(owner=owner_id).update(emptied=True)
            _queue_destruction(owner_id)


def clear_abandoned_imports() -> None:
    """For those that nobody has called off, such as a command's that was killed."""
    wait_for_holds(seconds=0)
    is_silent = Q(removed_at__lt=timezone.now() - ABANDONED_AFTER)
    call_off(import_entries().filter(is_silent | Q(emptied=True)))
    for owner_id in set(UndoRecord.objects.values_list("owner", flat=True)):
        delete_spent_records(owner_id)


def destroy_called_off(owner_id: int) -> None:
    """Destroys for a while, then queues itself for the rest. It is safe to repeat."""
    stop_at = time.monotonic() + SECONDS_PER_DESTRUCTION
    with suppress(Learner.DoesNotExist):
        for _ in with_pauses(iter(lambda: _destroy_batch(owner_id), False)):
            if time.monotonic() > stop_at:
                _queue_destruction(owner_id)
                return


def _destroy_batch(owner_id: int) -> bool:
    """False once nothing is left."""
    with learner_lock(owner_id):
        entry = import_entries().filter(owner=owner_id, emptied=True).order_by("id").first()
        if entry is None:
            return False
        if not Card.with_bin.filter(bin_entry=entry).exists():
            Policy.objects.filter(deck__bin_entry=entry).delete()
        destroy_some(entry)
    return True


def _queue_destruction(owner_id: int) -> None:
    async_task("apps.portability.hiding.tasks.destroy_called_off", owner_id)
