"""Writing years of imported history. It is folded first, and only copied under the lock."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from pydantic_core import to_json

from apps.content.batches import batches
from apps.content.bulk import (
    Row,
    add_to_counts,
    insert_numbered_rows,
    insert_ready_rows,
    time_text,
    update_ready_rows,
)

from ..events import AFTER_EVERY_ID, RETROACTIVE, Entry, Event, Kind
from ..folding import CardState, columns_of, step
from ..models import Card, DayTotal, Policy, ReviewEvent, Tally
from ..replay import with_policies
from ..seeds import seed_of
from ..tallying import result_of
from .log import append_events

EVENT_FIELDS = (
    *("card", "policy", "sequence", "kind", "at", "study_date"),
    *("rating", "latency_ms", "data", "state_before", "state_after"),
)
STATE_FIELDS = (
    *("sequence", "place", "last_at", "state", "status", "box", "interval"),
    *("due_day", "due_at", "first_day", "last_day", "reviews", "misses"),
)
REFOLDED_PER_STEP = 20


@dataclass(slots=True)
class History:
    """Events for one card, folded in memory. Set `policy` before adding any; it may be unsaved."""

    policy: Policy
    uuid: UUID = field(default_factory=uuid4)
    state: CardState = CardState()  # noqa: RUF009 - it is frozen
    sequence: int = 0
    place: int = 0
    last_at: datetime | None = None
    rows: list[Row] = field(default_factory=list)
    results: list[tuple[int, int]] = field(default_factory=list)
    """The day and the result of each review."""

    def add(self, events: Sequence[Event]) -> None:
        if not events:
            return
        state, scheduler, seed = self.state, self.policy.scheduler, seed_of(self.uuid)
        before = self._stored_state()
        for event in events:
            assert event.kind not in RETROACTIVE
            if event.kind == Kind.REVIEW:
                self.results.append((event.day, int(result_of(event, state.last_day))))
            self.sequence, self.place = self.sequence + 1, self.place + 1
            state = step(state, Entry(self.sequence, scheduler, event, self.place), seed=seed)
            after = _json_text(state.stored)
            self.rows.append((self.sequence, *_values(event), before, after))
            before = after
        self.state, self.last_at = state, events[-1].at

    def columns(self) -> Row:
        """The card's `STATE_FIELDS`, ready for the database."""
        columns = columns_of(self.state, self.policy.scheduler)
        columns.update(
            sequence=self.sequence,
            place=self.place,
            last_at=self.last_at and time_text(self.last_at),
            state=self._stored_state(),
            due_at=columns["due_at"] and time_text(columns["due_at"]),
        )
        return [columns[name] for name in STATE_FIELDS]

    def _stored_state(self) -> str:
        return self.rows[-1][-1] if self.rows else _json_text(self.state.stored)


class LaterHistory(History):
    """The same for a card that is stored already, and may change before this is written."""

    def __init__(self, card: Card) -> None:
        super().__init__(
            card.policy, card.uuid, card.card_state, card.sequence, card.place, card.last_at
        )
        self.card_id = card.pk
        self.as_read = (card.sequence, card.policy_id)
        self.events: list[Event] = []
        self.is_in_order = True
        self._end = (card.last_at, AFTER_EVERY_ID) if card.last_at else None

    def add(self, events: Sequence[Event]) -> None:
        for event in events:
            if self._end and event.order < self._end:
                self.is_in_order = False
            self._end = event.order
        self.events += events
        super().add(events)


class NewCard(NamedTuple):
    item_id: int
    variant: str
    flag: int
    policy_id: int
    history: History | None


def insert_cards(*, owner_id: int, cards: Sequence[NewCard], **shared: Any) -> list[int]:
    """Makes the cards in order, with their logs, and returns their ids. Call it under the lock."""
    names = ("item", "variant", "flag", "policy", "uuid")
    first = next((card.history for card in cards if card.history), None)
    blank = History(first.policy).columns() if first else ()
    rows = (
        (*card, history.uuid.hex, *history.columns()) if history else (*card, uuid4().hex, *blank)
        for *card, history in cards
    )
    ids = insert_numbered_rows(
        Card, (*names, *STATE_FIELDS) if first else names, rows, owner_id=owner_id, **shared
    )
    logs = [
        _Log(card_id, card.item_id, card.policy_id, card.history)
        for card_id, card in zip(ids, cards, strict=True)
        if card.history
    ]
    _insert_logs(owner_id, logs)
    return ids


def append_histories(*, owner_id: int, histories: Sequence[LaterHistory]) -> Iterator[int]:
    """Works a step at a time, and yields how many reviews each added. Call it under the lock.

    A card that has changed meanwhile, or whose events belong earlier in its log, takes them the
    ordinary way.
    """
    waiting = {history.card_id: history for history in histories}
    stored = Card.with_bin.filter(id__in=waiting).values_list(
        "id", "item", "sequence", "policy", "review_deck", "counted_for"
    )
    logs, rows, others = [], [], []
    for card_id, item_id, sequence, policy_id, review_deck_id, counted_for_id in stored:
        history = waiting[card_id]
        if history.is_in_order and history.as_read == (sequence, policy_id):
            logs.append(_Log(card_id, item_id, history.policy.pk, history))
            deck_id = review_deck_id or counted_for_id
            rows.append((history.policy.pk, deck_id, *history.columns(), card_id))
        else:
            others.append(history)
    _insert_logs(owner_id, logs)
    update_ready_rows(Card, ("policy", "counted_for", *STATE_FIELDS), rows)
    yield sum(len(log.history.results) for log in logs)
    for batch in batches(others, REFOLDED_PER_STEP):
        yield _append_slowly({history.card_id: history for history in batch})


class _Log(NamedTuple):
    card_id: int
    item_id: int
    policy_id: int
    history: History


def _insert_logs(owner_id: int, logs: Sequence[_Log]) -> None:
    events = ((pk, policy, *row) for pk, _, policy, history in logs for row in history.rows)
    insert_ready_rows(ReviewEvent, EVENT_FIELDS, events, owner_id=owner_id)
    tallies = ((pk, item, *each) for pk, item, _, history in logs for each in history.results)
    insert_ready_rows(Tally, ("card", "item", "day", "result"), tallies, owner_id=owner_id)
    results = Counter(each for log in logs for each in log.history.results)
    # As `adjust_totals` would, without building a model for each of thousands of days.
    totals = [(owner_id, *each, count) for each, count in results.items()]
    add_to_counts(DayTotal, ("owner", "day", "result", "count"), totals)


def _append_slowly(histories: dict[int, LaterHistory]) -> int:
    changes = []
    for card in with_policies(Card.with_bin.filter(id__in=histories)):
        history = histories[card.pk]
        if card.sequence == 0:
            card.policy = history.policy
        reads_state = card.policy.scheduler_name == history.policy.scheduler_name
        changes += [(card, e) for e in history.events if reads_state or e.kind != Kind.IMPORT]
    append_events(changes)
    return sum(event.kind == Kind.REVIEW for _, event in changes)


def _values(event: Event) -> Row:
    return (
        str(event.kind),
        time_text(event.at),
        _date_text(event.day),
        event.rating and int(event.rating),
        event.latency_ms,
        None if event.data is None else _json_text(event.data),
    )


def _json_text(value: dict[str, Any]) -> str:
    """Several times as quick as `json.dumps`, for a value this small."""
    return to_json(value).decode()


@lru_cache(maxsize=20_000)
def _date_text(day: int) -> str:
    return date.fromordinal(day).isoformat()
