"""Moves checked rows from the stage into the database. It only ever adds rows of one learner."""

from itertools import count

from django.db import DataError, IntegrityError
from django.db.models import Max

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import insert_ready_rows, update_rows

from ...outcomes import UnusableFileError
from ..catalogue import PROFILE
from ..exporting.rows import owned
from ..tables import Table, tables
from .errors import DamagedError
from .staging import Stage, staged_tables


def require_empty(learner: Learner) -> None:
    if learner.decks.exists() or learner.items.exists() or learner.tracks.exists():
        raise UnusableFileError(
            "An account file can only be restored into an empty account, and this one has decks, "
            "lessons or languages already. Restore it into a new account."
        )
    if learner.bin_entries.exists():
        raise UnusableFileError(
            "An account file can only be restored into an empty account, and this one has things "
            "in its bin. Empty the bin first, or restore the file into a new account."
        )


def save_account(stage: Stage, learner: Learner) -> None:
    """Call it under the learner's lock."""
    require_empty(learner)
    _make_room(learner)

    profile = stage.execute('SELECT * FROM "accounts.learner"').fetchone()
    Learner.objects.filter(pk=learner.pk).update(**{name: profile[name] for name in PROFILE})
    stage.execute('UPDATE "accounts.learner" SET _id = ?', [learner.pk])

    referred_to = {target for table in staged_tables() for target in table.references.values()}
    for table in staged_tables():
        if table.model is Learner:
            continue
        last_before = table.model._base_manager.aggregate(last=Max("pk", default=0))["last"]
        _insert(stage, table)
        if table in referred_to:
            _note_ids(stage, table, learner, after=last_before)
            _link_within(stage, table)


def _make_room(learner: Learner) -> None:
    """Deletes what an empty account gains by being looked at, such as its board and settings.

    Its own model runs stay, as they count towards costs and the daily cap.
    """
    learner.sessions.all().delete()
    for table in tables().values():
        if table.implied and table.key != ["uuid"]:
            owned(table, learner).delete()


def _insert(stage: Stage, table: Table) -> None:
    names = [field.name for field in table.columns]
    values = ", ".join(_value(table, name) for name in names)
    rows = stage.execute(f'SELECT {values} FROM "{table.name}" AS this ORDER BY rowid')
    try:
        for batch in batches(rows, table.rows_a_batch):
            insert_ready_rows(table.model, names, batch)
    except (DataError, IntegrityError) as error:
        raise DamagedError(f"{table.name} has rows that contradict each other") from error


def _value(table: Table, column: str) -> str:
    if target := table.references.get(column):
        return f'(SELECT _id FROM "{target.name}" WHERE _name = this."{column}")'
    return f'"{column}"'


def _note_ids(stage: Stage, table: Table, learner: Learner, *, after: int) -> None:
    """The database numbered the rows in the order in which they were staged."""
    ids = owned(table, learner).filter(pk__gt=after).order_by("pk").values_list("pk", flat=True)
    stage.executemany(
        f'UPDATE "{table.name}" SET _id = ? WHERE rowid = ?', zip(ids.iterator(), count(1))
    )


def _link_within(stage: Stage, table: Table) -> None:
    """References to the same table were left empty, as its rows had no ids yet."""
    for column in (name for name, target in table.references.items() if target == table):
        links = stage.execute(
            f'SELECT _id, {_value(table, column)} FROM "{table.name}" AS this'
            f' WHERE "{column}" IS NOT NULL'
        )
        for batch in batches(links):
            rows = [table.model(pk=pk, **{f"{column}_id": target}) for pk, target in batch]
            update_rows(rows, [column])
