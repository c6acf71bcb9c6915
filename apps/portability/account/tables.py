"""The file's tables, read off the models."""

from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import cast

from django.apps import apps
from django.db import models

from apps.accounts.models import Learner
from apps.content.bulk import Column

from .catalogue import EXPORTED, LEARNER_FIELDS, LEFT_OUT

ROWS_A_BATCH = 500
ROWS_WITH_FILES_PER_BATCH = 50


@dataclass(frozen=True)
class Table:
    model: type[models.Model]

    @cached_property
    def name(self) -> str:
        return self.model._meta.label_lower

    @cached_property
    def columns(self) -> list[Column]:
        """What a restore fills in."""
        columns = [field for field in self.model._meta.concrete_fields if not field.primary_key]
        if self.model is Learner:
            return [field for field in columns if field.name in LEARNER_FIELDS]
        return columns

    @cached_property
    def references(self) -> dict[str, "Table"]:
        return {
            field.name: table_of(cast(type[models.Model], field.related_model))
            for field in self.columns
            if field.is_relation and field.name not in LEFT_OUT.get(self.name, ())
        }

    @cached_property
    def implied(self) -> set[str]:
        """References to the learner, or to what they have one of. The file need not say which."""
        return {name for name, target in self.references.items() if target.key == []}

    @cached_property
    def fields(self) -> list[Column]:
        """What a row has in the file."""
        unsaid = self.implied.union(LEFT_OUT.get(self.name, ()))
        return [field for field in self.columns if field.name not in unsaid]

    @cached_property
    def key(self) -> list[str] | None:
        """The fields that name a row within an account. None if only its place does."""
        if self.model is Learner:
            return []
        if any(field.name == "uuid" for field in self.columns):
            return ["uuid"]
        options = self.model._meta
        keys = [
            *([field.name] for field in self.columns if field.one_to_one and not field.null),
            *options.unique_together,
            *(constraint.fields for constraint in options.total_unique_constraints),
        ]
        keys = [key for key in keys if not any(options.get_field(name).null for name in key)]
        return [name for name in keys[0] if name not in self.implied] if keys else None

    @property
    def rows_a_batch(self) -> int:
        holds_files = any(isinstance(field, models.BinaryField) for field in self.columns)
        return ROWS_WITH_FILES_PER_BATCH if holds_files else ROWS_A_BATCH

    def lookups(self, name: str) -> list[str]:
        """The query paths of a field's value. A reference has one for each part of a key."""
        target = self.references.get(name)
        if target is None:
            return [name]
        assert target.key, f"{target.name} needs a UUID, because {self.name} refers to it."
        return [f"{name}__{lookup}" for part in target.key for lookup in target.lookups(part)]


@cache
def table_of(model: type[models.Model]) -> Table:
    return Table(model)


@cache
def tables() -> dict[str, Table]:
    """By name, each after those it refers to."""
    found: list[type[models.Model]] = [apps.get_model(label) for label in EXPORTED]
    listed = {table.name: table for table in map(table_of, found)}
    needs = {
        name: sorted({target.name for target in table.references.values()} - {name})
        for name, table in listed.items()
    }
    return {name: listed[name] for name in TopologicalSorter(needs).static_order()}
