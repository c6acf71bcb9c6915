"""Moves checked rows from the stage into the database. It only ever adds rows of one learner."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import IO, cast
from uuid import UUID

from django.db import DataError, IntegrityError
from django.db.models import Max

from apps.accounts.long_transactions import Steps
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import Row, insert_ready_rows, update_ready_rows
from apps.content.media import NewMedia, delete_media
from apps.content.models import Media

from ...outcomes import UnusableFileError
from ..catalogue import PROFILE
from ..exporting.rows import owned
from ..tables import Table, table_of, tables
from .errors import DamagedError
from .staging import Stage, count_of, staged_tables

ROWS_PER_STEP = 1000
CHARACTERS_PER_STEP = 4_000_000


def require_empty(learner: Learner) -> None:
    if any(rows.exists() for rows in (learner.decks, learner.items, learner.tracks, learner.books)):
        raise UnusableFileError(
            "An account file can only be restored into an empty account, and this one has decks, "
            "lessons or languages already. Restore it into a new account."
        )
    if learner.bin_entries.exists():
        raise UnusableFileError(
            "An account file can only be restored into an empty account, and this one has things "
            "in its bin. Empty the bin first, or restore the file into a new account."
        )


def staged_media(stage: Stage) -> list[NewMedia]:
    def opened(row_id: int) -> IO[bytes]:
        return cast(IO[bytes], stage.blobopen("content.media", "data", row_id, readonly=True))

    rows = stage.execute('SELECT rowid, digest, content_type, size FROM "content.media" ORDER BY 1')
    return [
        NewMedia(UUID(digest), kind, size, partial(opened, pk)) for pk, digest, kind, size in rows
    ]


def save_rows(stage: Stage, learner: Learner) -> Steps[None]:
    """All but the profile. The media are saved already."""
    require_empty(learner)
    _make_room(learner)
    stage.execute('UPDATE "accounts.learner" SET _id = ?', [learner.pk])
    yield from _note_media_ids(stage, learner)

    left = [table for table in staged_tables() if table.model not in (Learner, Media)]
    referred_to = {target for table in left for target in table.references.values()}
    done, total = 0, sum(count_of(stage, table.name) for table in left)
    for table in left:
        for inserted in _insert(stage, table, learner, notes_ids=table in referred_to):
            done += inserted
            yield done / total
        for _ in _link_within(stage, table):
            yield done / total


def save_profile(stage: Stage, learner: Learner) -> None:
    profile = stage.execute('SELECT * FROM "accounts.learner"').fetchone()
    Learner.objects.filter(pk=learner.pk).update(**{name: profile[name] for name in PROFILE})


def _make_room(learner: Learner) -> None:
    """Deletes what an empty account gains by being looked at, such as its board and settings.

    Its own model runs stay, as they count towards costs and the daily cap.
    """
    learner.sessions.all().delete()
    delete_media(owned(table_of(Media), learner))
    for table in tables().values():
        if table.implied and table.key != ["uuid"]:
            owned(table, learner).delete()


def _note_media_ids(stage: Stage, learner: Learner) -> Steps[None]:
    rows = stage.execute('SELECT rowid, digest FROM "content.media"').fetchall()
    for batch in batches(rows):
        places = {UUID(digest): place for place, digest in batch}
        stored = learner.media.filter(digest__in=places).values_list("id", "digest")
        ids = [(pk, places[digest]) for pk, digest in stored]
        stage.executemany('UPDATE "content.media" SET _id = ? WHERE rowid = ?', ids)
        yield 0


def _insert(stage: Stage, table: Table, learner: Learner, *, notes_ids: bool) -> Iterator[int]:
    """Yields how many rows each step has inserted."""
    names = [field.name for field in table.columns]
    values = ", ".join(_value(table, name) for name in names)
    rows = stage.execute(f'SELECT {values} FROM "{table.name}" AS this ORDER BY rowid')
    places = count(1)
    for batch in _steps_of(rows):
        newest = table.model._base_manager.aggregate(last=Max("pk", default=0))["last"]
        try:
            insert_ready_rows(table.model, names, batch)
        except (DataError, IntegrityError) as error:
            raise DamagedError(f"{table.name} has rows that contradict each other") from error
        if notes_ids:
            ids = _ids_after(newest, table, learner, len(batch))
            stage.executemany(
                f'UPDATE "{table.name}" SET _id = ? WHERE rowid = ?', zip(ids, places, strict=False)
            )
        yield len(batch)


def _steps_of(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """One row may hold a whole book."""
    batch, length = [], 0
    for row in rows:
        batch.append(row)
        length += sum([len(value) for value in row if type(value) is str])
        if len(batch) == ROWS_PER_STEP or length > CHARACTERS_PER_STEP:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _ids_after(newest: int, table: Table, learner: Learner, inserted: int) -> list[int]:
    """The database numbered the rows in order. On PostgreSQL, others' rows may come between."""
    newer = table.model._base_manager.filter(pk__gt=newest).order_by("pk")
    ids = list(newer.values_list("pk", flat=True))
    if len(ids) > inserted:
        own = owned(table, learner).filter(pk__in=ids).order_by("pk")
        return list(own.values_list("pk", flat=True))
    return ids


def _value(table: Table, column: str) -> str:
    if target := table.references.get(column):
        return f'(SELECT _id FROM "{target.name}" WHERE _name = this."{column}")'
    return f'"{column}"'


def _link_within(stage: Stage, table: Table) -> Iterator[None]:
    """References to the same table were left empty, as its rows had no ids yet."""
    for column in (name for name, target in table.references.items() if target == table):
        links = stage.execute(
            f'SELECT {_value(table, column)}, _id FROM "{table.name}" AS this'
            f' WHERE "{column}" IS NOT NULL'
        )
        for batch in batches(links):
            update_ready_rows(table.model, [column], map(tuple, batch))
            yield
