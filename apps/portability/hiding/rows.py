"""Writing rows ahead."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from secrets import randbits
from uuid import UUID, uuid4

from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import paced
from apps.content.batches import batches
from apps.content.bulk import insert_numbered_rows, insert_ready_rows
from apps.content.media import NewMedia, save_media
from apps.content.models import Attachment, BinEntry, Deck, Item
from apps.content.models.bin import IMPORT_KIND
from apps.memory.models import Policy

from ..outcomes import Progress
from .tasks import destroy_called_off

RENEWED_AFTER = timedelta(minutes=1)


class CalledOff(Exception):
    """The import was taken for dead, and what it had written is being destroyed."""


class HiddenRows:
    """One try at an import. Its entry is made when it first writes."""

    def __init__(self, owner: Learner, key: UUID) -> None:
        self.owner = owner
        self._entry = BinEntry(owner=owner, kind=IMPORT_KIND, name=str(key))
        self._row = BinEntry.with_imports.filter(uuid=self._entry.uuid)
        self._deck: Deck | None = None

    @contextmanager
    def lock(self) -> Iterator[BinEntry]:
        """A short transaction. Rows are hidden by giving them the entry."""
        with paced(), learner_lock(self.owner.pk):
            yield self._renewed()

    def keep_alive(self) -> None:
        if self._entry.pk and abs(timezone.now() - self._entry.removed_at) > RENEWED_AFTER:
            with learner_lock(self.owner.pk, despite_hold=True):
                self._renewed()

    def check(self) -> None:
        """Call it under the lock, before showing any row."""
        if self._entry.pk and not self._row.filter(emptied=False).exists():
            raise CalledOff

    def save_policy(self, policy: Policy) -> None:
        """Events need their policy. It waits in a hidden deck. Call it inside `lock`."""
        self._deck = self._deck or Deck.objects.create(owner=self.owner, bin_entry=self._entry)
        policy.deck, policy.is_current = self._deck, False
        policy.save()

    def save_media(self, files: Sequence[NewMedia], progress: Progress) -> int:
        """Returns how many are new to the learner.

        Each is attached to a hidden item. So it stays until the import ends, and then goes with
        that item unless a real one has it too.
        """
        if not files:
            return 0
        shown = Attachment.objects.filter(item__owner=self.owner)
        shown = shown.exclude(item__bin_entry__kind=IMPORT_KIND)
        known = set(shown.values_list("media__digest", flat=True))
        stored = set(self.owner.media.values_list("digest", flat=True))
        for batch in batches(file.digest for file in files if file.digest in stored):
            with self.lock():
                self._attach(batch)
        save_media(
            owner_id=self.owner.pk,
            files=files,
            progress=lambda done: progress("Saving pictures and sounds", done),
            on_saved=self._attach,
        )
        return len({file.digest for file in files} - known)

    def destroy(self) -> None:
        """Whatever is still hidden. If that is much, the worker finishes it."""
        if self._entry.pk:
            with learner_lock(self.owner.pk):
                self._row.update(emptied=True)
            destroy_called_off(self.owner.pk)

    def _renewed(self) -> BinEntry:
        self._entry.removed_at = timezone.now()
        if self._entry.pk is None:
            self._entry.save()
        elif not self._row.filter(emptied=False).update(removed_at=self._entry.removed_at):
            raise CalledOff
        return self._entry

    def _attach(self, digests: Sequence[UUID]) -> None:
        media_ids = list(self.owner.media.filter(digest__in=digests).values_list("id", flat=True))
        item_ids = insert_numbered_rows(
            Item,
            ["uuid", "number"],
            # No real item has a negative number, so these are not in the way of the import's own.
            ([uuid4().hex, -randbits(63)] for _ in media_ids),
            owner_id=self.owner.pk,
            fingerprint=0,
            edited_at=timezone.now(),
            bin_entry_id=self._renewed().pk,
        )
        insert_ready_rows(Attachment, ("item", "media"), zip(item_ids, media_ids, strict=True))
