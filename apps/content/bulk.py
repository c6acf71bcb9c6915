"""Writing an import's rows quickly, since on SQLite everyone else waits behind it.

`bulk_create` and `bulk_update` spend most of their time building models and SQL.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import groupby
from secrets import token_bytes
from typing import Any, cast

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models
from django.db.models import Max

from .batches import batches

Row = Sequence[Any]
Column = models.Field[Any, Any]

ROWS_A_STATEMENT = 100
STATEMENTS_A_CALL = 50
FILES_PER_STATEMENT = 25
# The drivers take values of every other field as they are.
CONVERTED_FIELDS = (models.UUIDField, models.JSONField, models.DateField, models.BinaryField)
# SQLite copies each page that a statement changes to a temporary file, and caches only 2 MB.
IMPORT_PRAGMAS = {"temp_store": 2, "cache_size": -24_000}


@contextmanager
def tuned_for_import() -> Iterator[None]:
    """Lets SQLite use some more memory for a while, which saves a third of its time."""
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor != "sqlite" or db.in_atomic_block:
        yield
        return
    before = _set_pragmas(IMPORT_PRAGMAS)
    try:
        yield
    finally:
        with suppress(DatabaseError):
            _set_pragmas(before)


def new_uuids(count: int) -> list[str]:
    """Each is like `uuid4().hex`, which asks the system for every one and is five times slower."""
    data = bytearray(token_bytes(16 * count))
    data[6::16] = (byte & 0x0F | 0x40 for byte in data[6::16])  # The version.
    data[8::16] = (byte & 0x3F | 0x80 for byte in data[8::16])  # The variant.
    return data.hex(" ", 16).split()


def insert_rows(
    model: type[models.Model], names: Sequence[str], rows: Iterable[Row], **shared: Any
) -> None:
    """Inserts rows of the named fields. Other fields take their `shared` value or default."""
    insert_ready_rows(model, names, ready(model, names, rows), **shared)


def insert_ready_rows(
    model: type[models.Model], names: Sequence[str], rows: Iterable[Row], **shared: Any
) -> None:
    """The same, for values that the driver takes as they are, such as JSON already as text."""
    db = connections[DEFAULT_DB_ALIAS]
    varying = _fields(model, names)
    fixed = [f for f in model._meta.concrete_fields if f not in varying and not f.auto_created]
    values = {f: f.get_db_prep_save(shared.get(f.attname, f.get_default()), db) for f in fixed}
    constants = {field: value for field, value in values.items() if value is not None}
    columns = [f'"{field.column}"' for field in (*varying, *constants)]
    start = f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES '
    places, rest = f"({','.join(['%s'] * len(columns))})", tuple(constants.values())
    holds_files = any(isinstance(field, models.BinaryField) for field in varying)
    a_statement, a_call = (
        (FILES_PER_STATEMENT, 1) if holds_files else (ROWS_A_STATEMENT, STATEMENTS_A_CALL)
    )
    with db.cursor() as cursor:
        # All statements but the last are alike, so the driver reads their SQL once a call.
        for size, alike in groupby(batches(rows, a_statement), len):
            statements = (_flattened(each, rest) for each in alike)
            for call in batches(statements, a_call):
                cursor.executemany(start + ",".join([places] * size), call)


def insert_numbered_rows(
    model: type[models.Model],
    names: Sequence[str],
    rows: Iterable[Row],
    *,
    owner_id: int,
    **shared: Any,
) -> list[int]:
    """As `insert_ready_rows`, and returns their ids in order. Call it under the owner's lock."""
    newest = model._base_manager.aggregate(id=Max("id", default=0))["id"]
    insert_ready_rows(model, names, rows, owner_id=owner_id, **shared)
    # Asked for the owner's rows, a database may read all that they have.
    newer = model._base_manager.filter(id__gt=newest).order_by("id").values_list("id", "owner")
    return [pk for pk, owner in newer if owner == owner_id]


def update_rows(objects: Sequence[models.Model], names: Sequence[str]) -> None:
    """Saves the named fields of objects of one model."""
    if not objects:
        return
    model = type(objects[0])
    fields = _fields(model, names)
    rows = ([*(getattr(each, field.attname) for field in fields), each.pk] for each in objects)
    update_ready_rows(model, names, ready(model, names, rows))


def update_ready_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Row]) -> None:
    """Each row is the named fields' values, as the driver takes them, and then its id."""
    assignments = ", ".join(f'"{field.column}" = %s' for field in _fields(model, names))
    sql = f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "id" = %s'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for batch in batches(rows):
            cursor.executemany(sql, batch)


def add_to_counts(model: type[models.Model], names: Sequence[str], rows: Sequence[Row]) -> None:
    """Adds each row's last value to that of the stored row with its other values, or inserts it."""
    *key, count = columns = [f'"{field.column}"' for field in _fields(model, names)]
    table = f'"{model._meta.db_table}"'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(names))})"
            f" ON CONFLICT ({', '.join(key)})"
            f" DO UPDATE SET {count} = {table}.{count} + excluded.{count}",
            rows,
        )


def ready(model: type[models.Model], names: Sequence[str], rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, with the named fields' values as the driver takes them."""
    fields = _fields(model, names)
    converters = [
        (i, _converter(f)) for i, f in enumerate(fields) if isinstance(f, CONVERTED_FIELDS)
    ]
    if not converters:
        yield from rows
        return
    for row in rows:
        values = list(row)
        for index, convert in converters:
            values[index] = convert(values[index])
        yield values


def time_text(moment: datetime) -> str:
    """As Django keeps it in SQLite. PostgreSQL reads that too."""
    in_utc = moment if moment.tzinfo is UTC else moment.astimezone(UTC)
    return in_utc.isoformat(" ").removesuffix("+00:00")


def _set_pragmas(values: dict[str, int]) -> dict[str, int]:
    """Returns what they were."""
    before = {}
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for name, value in values.items():
            before[name] = cursor.execute(f"PRAGMA {name}").fetchall()[0][0]
            cursor.execute(f"PRAGMA {name} = {value}")
    return before


def _flattened(rows: Iterable[Row], after_each: Row) -> list[Any]:
    values: list[Any] = []
    for row in rows:
        values += row
        values += after_each
    return values


def _fields(model: type[models.Model], names: Sequence[str]) -> list[Column]:
    return [cast(Column, model._meta.get_field(name)) for name in names]


def _converter(field: Column) -> Callable[[Any], Any]:
    """Most JSON values are empty, so each kind of empty value is converted once."""
    db = connections[DEFAULT_DB_ALIAS]
    empty: dict[type, Any] = {}
    is_uuid = isinstance(field, models.UUIDField)

    def convert(value: Any) -> Any:
        if is_uuid and isinstance(value, str):
            return value.replace("-", "")
        if isinstance(value, datetime) and isinstance(field, models.DateTimeField):
            return time_text(value)
        if value:
            return field.get_db_prep_save(value, db)
        if type(value) not in empty:
            empty[type(value)] = field.get_db_prep_save(value, db)
        return empty[type(value)]

    return convert
