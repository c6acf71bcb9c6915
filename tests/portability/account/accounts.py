"""What is in the database, read with no help from the exporter."""

import re

from django.apps import apps

from apps.accounts.erasure.rows import delete_batch, rows_in, rows_of
from apps.portability.account.catalogue import EXPORTED

UUID = re.compile(r"([0-9a-f]{8})-?([0-9a-f]{4})-?([0-9a-f]{4})-?[0-9a-f]{4}-?[0-9a-f]{12}")


def models():
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.app_config.name.startswith("apps.")]


def everything():
    return {(m, repr(plain(row))) for m in models() for row in m._base_manager.values()}


def plain(row):
    return {k: bytes(v) if isinstance(v, memoryview) else v for k, v in row.items()}


def rows_by_place(learner):
    """Every column of every row, with each foreign key as the place of the row it points to."""
    owned = {}
    for label in [*EXPORTED, "memory.tally"]:
        model = apps.get_model(label)
        rows = {row["id"]: row for chain in rows_in(model, learner.pk) for row in chain.values()}
        owned[model] = [plain(rows[pk]) for pk in sorted(rows)]
    places = {m: {row["id"]: n for n, row in enumerate(rows)} for m, rows in owned.items()}
    for model, rows in owned.items():
        for row in rows:
            del row["id"]
            for field in model._meta.concrete_fields:
                if field.is_relation and row[field.attname] is not None:
                    row[field.attname] = places[field.related_model][row[field.attname]]
    found = {model._meta.label_lower: rows for model, rows in owned.items()}
    found["memory.tally"].sort(key=repr)
    for item in found["content.item"]:
        del item["indexed_text"]  # The worker indexes restored items afresh.
    for exam in found["leitner.exam"]:
        del exam["stored_plan"], exam["stored_readiness"]  # It is planned afresh.
    del found["accounts.learner"]
    return found


def with_half_uuids(value):
    """A twin's UUID differs from the original's in its second half alone."""
    if isinstance(value, dict):
        return {with_half_uuids(key): with_half_uuids(each) for key, each in value.items()}
    if isinstance(value, list):
        return [with_half_uuids(each) for each in value]
    return UUID.sub(r"\1\2\3", str(value))


def erase(learner):
    """Leaves this database as another instance's would be: without the learner's UUIDs."""
    for rows in rows_of(learner.pk):
        while delete_batch(rows):
            pass
