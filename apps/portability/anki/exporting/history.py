"""Cards' schedules and logs in Anki's terms."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from apps.memory.events import Entry, Kind
from apps.memory.folding import trace
from apps.memory.models import Card
from apps.memory.schedulers import FSRS
from apps.memory.seeds import seed_of

from ..importing.history import milliseconds
from ..records import BURIED_QUEUE, MOVED_EASE, STARTING_EASE, SUSPENDED_QUEUE, LogKind, Stage

OUT_OF_ROTATION = (Card.Status.SUSPENDED, Card.Status.MASTERED)


class Ids:
    """Anki's ids are times in milliseconds. One that is taken becomes the next that is free."""

    def __init__(self) -> None:
        self._last = 0

    def at(self, wanted: int) -> int:
        self._last = max(wanted, self._last + 1)
        return self._last


def with_ids(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[object, ...]]:
    """Rows of `log_rows`, in the order of time."""
    ids = Ids()
    for at, card_id, button, interval, last_interval, ease, *rest in rows:
        row_id = ids.at(at)
        ease = MOVED_EASE if ease and row_id != at else ease
        yield row_id, card_id, button, interval, last_interval, ease, *rest


def schedule_of(card: Card, *, first_day: int, today: int, position: int) -> tuple[object, ...]:
    """The columns from `type` to `data`. Anki has no mastered cards, so those are suspended."""
    stage = Stage.NEW if card.due_day is None else Stage.REVIEW
    queue = BURIED_QUEUE if card.is_buried(today) else stage.value
    if card.status in OUT_OF_ROTATION:
        queue = SUSPENDED_QUEUE
    if card.due_day is None:
        return stage.value, queue, position, 0, 0, 0, 0, ""
    data = {}
    if card.policy.scheduler_name == FSRS.name:
        data = {"s": card.memory.stability, "d": card.memory.difficulty}
    due, interval = card.due_day - first_day, max(card.interval, 1)
    counts = (card.reviews, card.misses)
    return stage.value, queue, due, interval, STARTING_EASE, *counts, json.dumps(data)


def log_rows(card: Card, log: Sequence[Entry], anki_id: int) -> Iterator[tuple[object, ...]]:
    """Answers as they finally stood, and resets. Each begins with its time, in place of an id."""
    day, last_interval, kind = None, 0, LogKind.LEARNING
    for entry, state in trace(log, card.policy.scheduler, seed=seed_of(card.uuid)):
        event = entry.event
        start = (milliseconds(event.at), anki_id)
        if event.kind == Kind.RESET and event.data is None:
            yield *start, 0, 0, last_interval, 0, 0, LogKind.MANUAL.value
            day, last_interval, kind = None, 0, LogKind.LEARNING
        elif event.kind == Kind.REVIEW and event.rating:
            standing = state.standing(entry.scheduler)
            interval = standing.interval if standing else 0
            kind = _kind(kind, is_same_day=day in (None, state.last_day))
            effort = (STARTING_EASE, event.latency_ms or 0, kind.value)
            yield *start, event.rating.value, interval, last_interval, *effort
            day, last_interval = state.last_day, interval


def _kind(previous: LogKind, *, is_same_day: bool) -> LogKind:
    if not is_same_day:
        return LogKind.REVIEW
    return LogKind.LEARNING if previous == LogKind.LEARNING else LogKind.RELEARNING
