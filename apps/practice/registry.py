"""Finds what the lists in `mnemo.settings.registries` name."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string

from .exercises.base import ExerciseType
from .planning import BatchPlanner, Planner


def _gathered(paths: Iterable[str]) -> list[Any]:
    return [each for path in paths for each in import_string(path)]


@cache
def exercise_types() -> dict[str, ExerciseType]:
    return {each.name: each for each in _gathered(settings.EXERCISE_TYPES)}


@cache
def planners() -> dict[str, Planner]:
    return {each.kind: each for each in _gathered(settings.SESSION_PLANNERS)}


def batch_planners() -> dict[str, BatchPlanner]:
    return {kind: each for kind, each in planners().items() if isinstance(each, BatchPlanner)}
