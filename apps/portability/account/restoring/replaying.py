"""Folds each staged card's log, as `mnemo verify` will, and stages the tallies that follow."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import lru_cache
from uuid import UUID

from apps.memory.events import Entry, Event, Kind
from apps.memory.folding import replayed
from apps.memory.models import Card, Policy, Tally
from apps.memory.schedulers import Rating, Signal
from apps.memory.seeds import seed_of
from apps.memory.tallying import results_of

from ..catalogue import LEFT_OUT
from ..document import Row
from ..tables import table_of
from .errors import DamagedError
from .staging import Stage, count_of, row_adder
from .values import EARLIEST, LATEST, stored

DAYS = range(EARLIEST.toordinal(), LATEST.toordinal())
POSSIBLE = {"due_day": DAYS, "interval": range(len(DAYS)), "box": range(2**15)}


def replay_cards(stage: Stage) -> Iterator[bool]:
    """Says of each card whether it differed from its log, in which case the log wins.

    Refusing such a card would shut out old files whenever a scheduler's arithmetic was mended.
    """
    stage.execute('CREATE INDEX logs ON "memory.reviewevent" (card, sequence)')
    add_tally = row_adder(stage, table_of(Tally))

    @lru_cache(maxsize=1000)
    def policy_named(name: str) -> Policy:
        row = stage.execute('SELECT * FROM "memory.policy" WHERE _name = ?', [name]).fetchone()
        return Policy(scheduler_name=row["scheduler_name"], options=json.loads(row["options"]))

    for number in range(1, count_of(stage, "memory.card") + 1):
        row = stage.execute('SELECT * FROM "memory.card" WHERE rowid = ?', [number]).fetchone()
        events = stage.execute(
            'SELECT * FROM "memory.reviewevent" WHERE card = ? ORDER BY sequence', [row["_name"]]
        )
        card = Card(uuid=UUID(row["uuid"]), policy=policy_named(row["policy"]))
        try:
            log = [
                Entry(each["sequence"], policy_named(each["policy"]).scheduler, _event(each))
                for each in events
            ]
            columns = _replayed(card, log, row["sequence"])
        except Exception as error:  # Schedulers trust their input, and fail on bad in many ways.
            raise DamagedError(f"the history of card {card.uuid} does not add up") from error
        for day, result in results_of(log):
            add_tally({"card": row["_name"], "item": row["item"], "day": day, "result": result})
        yield _mend(stage, row, columns)


def _event(row: sqlite3.Row) -> Event:
    return Event(
        kind=Kind(row["kind"]),
        at=datetime.fromisoformat(row["at"]).replace(tzinfo=UTC),
        day=date.fromisoformat(row["study_date"]).toordinal(),
        rating=Rating(row["rating"]) if row["rating"] else None,
        signal=Signal(row["signal"]) if row["signal"] else None,
        latency_ms=row["latency_ms"],
        target=row["target"],
        data=row["data"] and json.loads(row["data"]),
        answer=row["answer"] and UUID(row["answer"]),
    )


def _replayed(card: Card, log: list[Entry], length: int) -> Row:
    if len(log) != length or any(entry.sequence != place for place, entry in enumerate(log, 1)):
        raise ValueError("The log has a gap.")
    columns = replayed(log, card.policy.scheduler, seed=seed_of(card.uuid))
    for name, possible in POSSIBLE.items():
        value = columns[name]
        if value is not None and not (isinstance(value, int) and value in possible):
            raise ValueError(f"The {name} is out of range.")
    return columns


def _mend(stage: Stage, row: sqlite3.Row, columns: Row) -> bool:
    fields = [field for field in table_of(Card).columns if field.name in columns]
    values = {field.name: stored(field, columns[field.name]) for field in fields}
    same_state = json.loads(row["state"]) == json.loads(values["state"])
    in_file = values.keys() - {"state", *LEFT_OUT["memory.card"]}
    changes = ", ".join(f'"{name}" = ?' for name in values)
    stage.execute(
        f'UPDATE "memory.card" SET {changes} WHERE _name = ?', [*values.values(), row["_name"]]
    )
    return not same_state or any(row[name] != values[name] for name in in_file)
