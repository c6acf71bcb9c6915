import time
from collections.abc import Iterator
from contextlib import suppress

from django_q.tasks import async_task

from apps.accounts.models import Learner

from .batches import with_pauses
from .word_index import index_some_items, unindexed_items

SECONDS_PER_JOB = 20


def index_words() -> None:
    """Runs hourly. It indexes for a while, and then queues itself for the rest."""
    stop_at = time.monotonic() + SECONDS_PER_JOB
    for owner_id in with_pauses(_owners_waiting()):
        with suppress(Learner.DoesNotExist):
            index_some_items(owner_id)
        if time.monotonic() > stop_at:
            async_task("apps.content.tasks.index_words")
            return


def _owners_waiting() -> Iterator[int]:
    """Each is named again until none of their items is left. An account being erased is skipped."""
    items = unindexed_items().filter(owner__forgotten_at=None)
    while owner_id := items.order_by("owner").values_list("owner", flat=True).first():
        yield owner_id
