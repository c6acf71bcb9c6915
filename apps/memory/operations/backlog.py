"""Appending years of history at once, without holding the database while it is worked out."""

import json
import pickle
from collections.abc import Iterator, Sequence
from datetime import date
from tempfile import TemporaryFile
from typing import Any

from django.db import connection

from apps.content.batches import BATCH_SIZE, batches
from apps.content.bulk import insert_ready_rows, insert_rows, update_rows

from ..folding import RETROACTIVE, Entry, Event, Kind, step
from ..models import Card, ReviewEvent, Tally
from ..seeds import seed_of
from ..tallying import TALLY_FIELDS, result_of
from .log import CARD_FIELDS

SPOOLED_FIELDS = (
    *("sequence", "at", "kind", "study_date", "rating", "latency_ms"),
    *("data", "state_before", "state_after"),
)


class Backlog:
    """What `append_events` does, in two steps. `add` folds events and keeps the rows on disk;
    `write` only copies them into the database."""

    def __init__(self) -> None:
        self._cards: dict[Any, tuple[Card, int]] = {}
        self._pending: list[tuple[Any, ...]] = []
        self._adapt_time = connection.ops.adapt_datetimefield_value
        self._spool = TemporaryFile()  # noqa: SIM115 - it lives as long as the backlog

    def add(self, card: Card, events: Sequence[Event]) -> None:
        """Brings `card` up to date in memory. Neither it nor its policy need be saved yet."""
        if not events:
            return
        state, scheduler, key = card.card_state, card.policy.scheduler, card.uuid.int
        before, start, seed = json.dumps(card.state), card.sequence, seed_of(card.uuid)
        for event in events:
            assert event.kind not in RETROACTIVE
            result = result_of(event, state.last_day).value if event.kind == Kind.REVIEW else None
            card.sequence += 1
            state = step(state, Entry(card.sequence, scheduler, event), seed=seed)
            after = json.dumps(state.stored)
            row = (card.sequence, self._adapt_time(event.at), *_values(event), before, after)
            self._pending.append((key, event.day, result, row))
            before = after
        self._cards.setdefault(key, (card, start))
        for name, value in card.columns_for(state).items():
            setattr(card, name, value)
        if len(self._pending) >= BATCH_SIZE:
            self._flush()

    def write(self) -> int:
        """Call it in a transaction, once every card has its id. Returns the number of reviews.

        A card that was answered or deleted in the meantime is left as it is.
        """
        cards, reviews = self._unchanged_cards(), 0
        for card in cards.values():
            card.policy = card.policy  # Takes the id that the policy has been given since.
        for batch in self._spooled():
            rows, tallies = [], []
            for key, day, result, row in batch:
                if (each := cards.get(key)) is not None:
                    rows.append((each.owner_id, each.pk, each.policy_id, *row))
                    if result:
                        tallies.append((each.owner_id, each.pk, each.item_id, day, result))
            insert_ready_rows(ReviewEvent, ("owner", "card", "policy", *SPOOLED_FIELDS), rows)
            insert_rows(Tally, TALLY_FIELDS, tallies)
            reviews += len(tallies)
        update_rows(list(cards.values()), CARD_FIELDS)
        return reviews

    def _unchanged_cards(self) -> dict[int, Card]:
        sequences: dict[int, int] = {}
        for batch in batches(sorted(card.pk for card, _ in self._cards.values())):
            locked = Card.objects.filter(id__in=batch).select_for_update(no_key=True)
            sequences.update(locked.order_by("id").values_list("id", "sequence"))
        return {
            key: card
            for key, (card, start) in self._cards.items()
            if sequences.get(card.pk) == start
        }

    def _flush(self) -> None:
        pickle.dump(self._pending, self._spool)
        self._pending = []

    def _spooled(self) -> Iterator[list[tuple[Any, ...]]]:
        self._flush()
        with self._spool as spool:
            end = spool.tell()
            spool.seek(0)
            while spool.tell() < end:
                yield pickle.load(spool)


def _values(event: Event) -> tuple[object, ...]:
    return (
        event.kind.value,
        date.fromordinal(event.day).isoformat(),
        event.rating.value if event.rating else None,
        event.latency_ms,
        None if event.data is None else json.dumps(event.data),
    )
