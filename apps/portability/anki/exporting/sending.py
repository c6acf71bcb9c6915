"""Recording what a package holds. It is read from a snapshot, so this waits until it is written."""

from collections.abc import Sequence
from typing import NamedTuple

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses
from apps.content.batches import BATCH_SIZE
from apps.content.bulk import insert_rows, update_rows
from apps.content.models import Item
from apps.memory.models import Card
from apps.notes.rendering.variants import ordinal_of

from ..models import Exchange
from ..spool import Spool
from ..syncing.versions import CardMark, Version, received
from .history import OUT_OF_ROTATION

MAX_VERSIONS = 30
COLUMNS = ("guid", "item", "note_type", "versions", "cards")


class _Sending(NamedTuple):
    guid: str
    item_id: int
    note_type_id: int | None
    earlier: list[Version]
    """For a note that has no exchange yet."""
    version: Version | None
    cards: dict[int, tuple[str, int]]
    """The status and the flag, by ordinal."""


class Sendings:
    def __init__(self, owner: Learner) -> None:
        self._owner = owner
        self._batches: Spool[list[_Sending]] = Spool()
        self._batch: list[_Sending] = []

    def add(self, exchange: Exchange, version: Version | None, cards: Sequence[Card]) -> None:
        states = {ordinal_of(card.variant) or 0: (card.status, card.flag) for card in cards}
        if exchange.pk and not version and _marks_after(exchange, states) == exchange.marks:
            return
        earlier = [] if exchange.pk else exchange.version_list
        self._batch.append(
            _Sending(
                exchange.guid, exchange.item_id, exchange.note_type_id, earlier, version, states
            )
        )
        if len(self._batch) == BATCH_SIZE:
            self._batches.add(self._batch)
            self._batch = []

    def record(self) -> None:
        if self._batch:
            self._batches.add(self._batch)
        for batch in with_pauses(self._batches.take()):
            with learner_lock(self._owner.pk):
                self._record(batch)

    def _record(self, batch: list[_Sending]) -> None:
        """Since the snapshot, items may have gone and other packages may have come or left."""
        rows = Exchange.objects.filter(owner=self._owner, guid__in=[each.guid for each in batch])
        stored = {exchange.guid: exchange for exchange in rows}
        items = Item.with_bin.filter(id__in=[each.item_id for each in batch])
        item_ids = set(items.values_list("id", flat=True))
        type_ids = {None, *self._owner.note_types.values_list("id", flat=True)}
        new = {}
        for guid, item_id, type_id, earlier, version, states in batch:
            if item_id not in item_ids or type_id not in type_ids:
                continue
            exchange = stored.get(guid) or Exchange(versions=earlier, cards={})
            exchange.cards = _marks_after(exchange, states)
            if version:
                versions = [*exchange.versions, version]
                exchange.versions = versions[:1] + versions[1:][1 - MAX_VERSIONS :]
            if not exchange.pk:
                new[guid] = (guid, item_id, type_id, exchange.versions, exchange.cards)
        update_rows(list(stored.values()), ("versions", "cards"))
        insert_rows(Exchange, COLUMNS, new.values(), owner_id=self._owner.pk)


def _marks_after(exchange: Exchange, states: dict[int, tuple[str, int]]) -> dict[int, CardMark]:
    """Anki changes no card that it has. A new profile, though, has mastered ones suspended."""
    marks = exchange.marks
    if not marks and received(exchange.version_list):
        return marks  # Nothing was kept of how Anki has these cards.
    for ordinal, (status, flag) in states.items():
        mark = marks.get(ordinal) or CardMark([], [], False)
        suspended = sorted({*mark.suspended, status in OUT_OF_ROTATION})
        if mark.due is None:
            marks[ordinal] = mark._replace(suspended=suspended, flags=sorted({*mark.flags, flag}))
        elif status == Card.Status.MASTERED:
            marks[ordinal] = mark._replace(suspended=suspended)
    return marks
