"""Finds a learner's rows by following foreign keys, so that a new model needs no code here."""

from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import models, transaction
from django.db.models import ForeignObjectRel, Model, QuerySet

from apps.accounts.models import Learner

ROWS_A_BATCH = 500
ROWS_WITH_FILES_PER_BATCH = 32


def rows_of(learner_id: int) -> Iterator[QuerySet[Any]]:
    """All that deleting the learner would cascade to, with rows before those they refer to.

    In this order no batch cascades into a larger one, or is held back by a RESTRICT.
    """
    for model in _referrers_first(Learner, seen=set()):
        if model is not Learner:
            yield from rows_in(model, learner_id)


def rows_in(model: type[Model], learner_id: int) -> list[QuerySet[Any]]:
    """One query for each chain of foreign keys to the learner. The first finds all the rows."""
    return [
        model._base_manager.filter(**{lookup: learner_id}) for lookup in _lookups().get(model, [])
    ]


def owner_id_of(row: Model) -> int | None:
    lookups = _lookups().get(type(row))
    rows = type(row)._base_manager.filter(pk=row.pk)
    return rows.values_list(lookups[0], flat=True).first() if lookups else None


def delete_batch(rows: QuerySet[Any]) -> int:
    """Deletes some of the rows, and what Django admin's history says of them."""
    holds_files = any(isinstance(field, models.BinaryField) for field in rows.model._meta.fields)
    size = ROWS_WITH_FILES_PER_BATCH if holds_files else ROWS_A_BATCH
    ids = list(rows.order_by().values_list("pk", flat=True)[:size])
    if ids:
        with transaction.atomic():
            LogEntry.objects.filter(
                content_type__app_label=rows.model._meta.app_label,
                content_type__model=rows.model._meta.model_name,
                object_id__in=ids,
            ).delete()
            rows.model._base_manager.filter(pk__in=ids).only("pk").delete()
    return len(ids)


@cache
def _lookups() -> dict[type[Model], list[str]]:
    found: dict[type[Model], list[str]] = {}
    chains: list[tuple[list[type[Model]], str, bool]] = [([Learner], "pk", False)]
    for chain, lookup, may_break in chains:  # Breadth first, so the cheapest query comes first.
        chains.extend(
            ([*chain, key.model], f"{key.name}__{lookup}", may_break or key.null)
            for key in (relation.field for relation in _references_to(chain[-1], models.CASCADE))
            if key.model not in chain
        )
    for chain, lookup, _ in sorted(chains, key=itemgetter(2)):
        found.setdefault(chain[-1], []).append(lookup)
    return found


def _referrers_first(model: type[Model], seen: set[type[Model]]) -> Iterator[type[Model]]:
    seen.add(model)
    for relation in _references_to(model, models.CASCADE, models.RESTRICT):
        if relation.field.model not in seen:
            yield from _referrers_first(relation.field.model, seen)
    yield model


def _references_to(model: type[Model], *on_delete: object) -> list[ForeignObjectRel]:
    return [
        field
        for field in model._meta.get_fields(include_hidden=True)
        if isinstance(field, ForeignObjectRel) and field.on_delete in on_delete
    ]
