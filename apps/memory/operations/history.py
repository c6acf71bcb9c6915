"""Appending years of imported history, without holding the database while it is worked out."""

import json
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from tempfile import TemporaryFile
from typing import Any

from django.db import connection

from apps.content.batches import BATCH_SIZE, batches
from apps.content.bulk import insert_ready_rows, insert_rows, update_rows

from ..events import AFTER_EVERY_ID, RETROACTIVE, Entry, Event, Kind
from ..folding import columns_of, step
from ..models import Card, ReviewEvent, Tally
from ..replay import CARDS_A_BATCH, with_policies
from ..schedulers import Rating
from ..seeds import seed_of
from ..tallying import result_of
from .log import CARD_FIELDS, append_events
from .totals import Counts, adjust_totals

EVENT_FIELDS = (
    *("owner", "card", "policy", "at", "study_date"),
    *("sequence", "kind", "rating", "latency_ms", "data", "state_before", "state_after"),
)
TALLY_FIELDS = ("owner", "card", "item", "day", "result")


@dataclass
class _Planned:
    card: Card
    start: int
    """The card's sequence when it was read."""
    policy_id: int | None
    """The policy that it had then. None for a card that the import makes."""
    end: tuple[datetime, int] | None
    is_in_order: bool = True


class HistoryWriter:
    """What `append_events` does, in two steps.

    `add` folds events and keeps the rows on disk, and `write` copies them into the database.
    """

    def __init__(self) -> None:
        self._cards: dict[int, _Planned] = {}
        self._pending: list[tuple[Any, ...]] = []
        self._spool = TemporaryFile()  # noqa: SIM115 - it lives as long as the writer

    def start(self, card: Card) -> None:
        """Notes how a card stands. Call it before giving the card another policy."""
        if card.uuid.int not in self._cards:
            end = (card.last_at, AFTER_EVERY_ID) if card.last_at else None
            policy_id = card.policy_id if card.pk else None
            self._cards[card.uuid.int] = _Planned(card, card.sequence, policy_id, end)

    def add(self, card: Card, events: Sequence[Event]) -> None:
        """Brings `card` up to date in memory. Neither it nor its policy need be saved yet."""
        if not events:
            return
        self.start(card)
        key, seed = card.uuid.int, seed_of(card.uuid)
        planned, state, scheduler = self._cards[key], card.card_state, card.policy.scheduler
        before = json.dumps(card.state)
        for event in events:
            assert event.kind not in RETROACTIVE
            if planned.end and event.order < planned.end:
                planned.is_in_order = False
            planned.end = event.order
            result = result_of(event, state.last_day).value if event.kind == Kind.REVIEW else None
            card.sequence, card.place = card.sequence + 1, card.place + 1
            state = step(state, Entry(card.sequence, scheduler, event, card.place), seed=seed)
            after = json.dumps(state.stored)
            row = (card.sequence, *_values(event), before, after)
            self._pending.append((key, event.at, event.day, result, row))
            before = after
        vars(card).update(columns_of(state, scheduler), last_at=events[-1].at)
        if len(self._pending) >= BATCH_SIZE:
            self._flush()

    def write(self) -> int:
        """Call it under the lock, once every card has its id. Returns the number of reviews.

        A card that has changed meanwhile, or whose events belong earlier in its log, takes them
        the ordinary way.
        """
        cards, adapt = self._unchanged_cards(), connection.ops.adapt_datetimefield_value
        others: defaultdict[int, list[Event]] = defaultdict(list)
        counts: Counts = Counter()
        for batch in self._spooled():
            rows, tallies = [], []
            for key, at, day, result, row in batch:
                if (card := cards.get(key)) is None:
                    others[key].append(_event(at, day, row))
                    continue
                when = (adapt(at), date.fromordinal(day).isoformat())
                rows.append((card.owner_id, card.pk, card.policy_id, *when, *row))
                if result:
                    tallies.append((card.owner_id, card.pk, card.item_id, day, result))
                    counts[card.owner_id, day, result] += 1
            insert_ready_rows(ReviewEvent, EVENT_FIELDS, rows)
            insert_rows(Tally, TALLY_FIELDS, tallies)
        adjust_totals(added=counts)
        update_rows(list(cards.values()), CARD_FIELDS)
        return counts.total() + self._append(others)

    def _unchanged_cards(self) -> dict[int, Card]:
        unchanged = {}
        changed = (
            (key, each) for key, each in self._cards.items() if each.card.sequence > each.start
        )
        for batch in batches(changed):
            stored = Card.with_bin.filter(id__in=[each.card.pk for _, each in batch])
            rows = {
                row[0]: row for row in stored.values_list("id", "sequence", "policy", "review_deck")
            }
            for key, planned in batch:
                card = planned.card
                card.policy = card.policy  # Takes the id that the policy has been given since.
                if card.pk not in rows or not planned.is_in_order:
                    continue
                _, sequence, policy_id, review_deck_id = rows[card.pk]
                if sequence == planned.start and planned.policy_id in (None, policy_id):
                    card.counted_for_id = review_deck_id or card.counted_for_id
                    unchanged[key] = card
        return unchanged

    def _append(self, events: dict[int, list[Event]]) -> int:
        reviews = 0
        for keys in batches(events, CARDS_A_BATCH):
            changes = []
            ids = [self._cards[key].card.pk for key in keys]
            for card in with_policies(Card.with_bin.filter(id__in=ids)):
                planned = self._cards[card.uuid.int].card.policy
                if card.sequence == 0:
                    card.policy = planned
                reads_state = card.policy.scheduler_name == planned.scheduler_name
                wanted = (e for e in events[card.uuid.int] if reads_state or e.kind != Kind.IMPORT)
                changes += [(card, event) for event in wanted]
            append_events(changes)
            reviews += sum(event.kind == Kind.REVIEW for _, event in changes)
        return reviews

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
        event.rating.value if event.rating else None,
        event.latency_ms,
        None if event.data is None else json.dumps(event.data),
    )


def _event(at: datetime, day: int, row: tuple[Any, ...]) -> Event:
    _, kind, rating, latency_ms, data, *_ = row
    rating, data = rating and Rating(rating), data and json.loads(data)
    return Event(Kind(kind), at, day, rating, latency_ms=latency_ms, data=data)
