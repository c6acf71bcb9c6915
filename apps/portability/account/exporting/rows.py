"""Reads an account out of the database, a few rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.accounts.erasure.rows import rows_in
from apps.accounts.locking import wait_for_hold
from apps.accounts.models import Learner
from apps.content.models import Attachment, Media

from ...hiding.tasks import import_entries
from ..document import Row
from ..tables import Table

# The way from each kind of row that an import writes ahead to the bin entry that hides it.
HIDDEN_BY = {
    "content.attachment": "item__bin_entry",
    "content.binentry": "pk",
    "content.deck": "bin_entry",
    "content.item": "bin_entry",
    "memory.card": "bin_entry",
    "memory.policy": "deck__bin_entry",
    "memory.reviewevent": "card__bin_entry",
}


@contextmanager
def snapshot(learner_id: int) -> Iterator[None]:
    """Reads the database as of one moment, and holds up no writer.

    Otherwise an answer given during a download would leave a log that is ahead of its card.
    """
    db = connections[DEFAULT_DB_ALIAS]
    if db.in_atomic_block:
        yield
    elif isinstance(db, SQLite):
        # `atomic` would take the write lock.
        db.cursor().execute("BEGIN DEFERRED")
        try:
            while Learner.objects.filter(pk=learner_id).exclude(held_at=None).exists():
                db.rollback()
                wait_for_hold(learner_id)
                db.cursor().execute("BEGIN DEFERRED")
            yield
        finally:
            db.rollback()
    else:
        with transaction.atomic():
            db.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def owned(table: Table, learner: Learner) -> QuerySet[Any]:
    """Less what an unfinished import has written, and the files of notes not yet saved."""
    rows = rows_in(table.model, learner.pk)[0]
    attachments = Attachment.objects.filter(media=OuterRef("pk"))
    if table.model is Media:
        rows = rows.filter(Q(kept_until=None) | Exists(attachments))
    imports = import_entries().filter(owner=learner)
    if not (table.model is Media or table.name in HIDDEN_BY) or not imports.exists():
        return rows
    if table.model is not Media:
        return rows.exclude(**{f"{HIDDEN_BY[table.name]}__in": imports})
    hidden = attachments.filter(item__bin_entry__in=imports)
    return rows.filter(~Exists(hidden) | Exists(attachments.exclude(item__bin_entry__in=imports)))


def exported_rows(table: Table, learner: Learner) -> Iterator[Row]:
    """In the order of their making, which a restore keeps because pages sort by it."""
    lookups: list[str] = []
    places, compound = {}, {}
    for field in table.fields:
        start = places[field.name] = len(lookups)
        lookups += table.lookups(field.name)
        if field.name in table.references:
            compound[field.name] = slice(start, len(lookups))
    rows = owned(table, learner).order_by("pk").values_list(*lookups)
    for values in rows.iterator(table.rows_a_batch):
        row = {name: values[place] for name, place in places.items()}
        for name, parts in compound.items():
            if row[name] is not None:
                row[name] = "/".join(map(str, values[parts]))
        yield row
