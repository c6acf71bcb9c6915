import time
from collections.abc import Iterator
from contextlib import suppress

from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_rests

from .media import release_uploads
from .models import Media
from .word_index import index_some_items, unindexed_items

SECONDS_PER_JOB = 20
UPLOADS_PER_TRANSACTION = 20


def index_words() -> None:
    """Runs hourly. It indexes for a while, and then queues itself for the rest."""
    stop_at = time.monotonic() + SECONDS_PER_JOB
    for owner_id in with_rests(_owners_waiting()):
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


def clear_uploads() -> None:
    """Runs daily, and deletes the pictures and sounds of notes that were never saved."""
    expired = Media.objects.filter(kept_until__lte=timezone.now(), owner__forgotten_at=None)
    owners = expired.order_by("kept_until").values_list("owner", flat=True)
    for owner_id in with_rests(iter(owners.first, None)):
        with suppress(Learner.DoesNotExist), learner_lock(owner_id):
            own = expired.filter(owner=owner_id).values_list("id", flat=True)
            release_uploads(list(own[:UPLOADS_PER_TRANSACTION]))
