"""Whose parameters can be fitted, and how things stand for one learner."""

from dataclasses import dataclass
from importlib.util import find_spec

from django.db.models import Exists, OuterRef, QuerySet

from apps.accounts.models import Learner

from ..models import Card, Fit, Policy, Tally
from ..queries import learner_options
from ..schedulers import FSRS
from ..statistics import tallies_of

TESTS_A_FIT = 400
"""The tests of memory that the first fit needs, and that each later one needs anew."""


@dataclass(frozen=True)
class FitStatus:
    uses_fsrs: bool
    is_installed: bool
    has_own_parameters: bool
    tests_missing: int
    """Before the first fit."""
    latest: Fit | None


def is_installed() -> bool:
    return find_spec("fsrs_rs_python") is not None


def fsrs_policies_in_use() -> QuerySet[Policy]:
    has_cards = Exists(Card.objects.filter(policy=OuterRef("pk")))
    return Policy.objects.filter(has_cards, scheduler_name=FSRS.name)


def memory_tests(learner: Learner) -> QuerySet[Tally]:
    return tallies_of(learner, results=Tally.TESTS)


def has_enough_new_history(learner: Learner) -> bool:
    latest = Fit.objects.filter(owner=learner).first()
    # Deleting a deck takes its history away, which is as much of a change as adding some.
    return abs(memory_tests(learner).count() - (latest.tests if latest else 0)) >= TESTS_A_FIT


def fit_status(learner: Learner) -> FitStatus:
    return FitStatus(
        uses_fsrs=fsrs_policies_in_use().filter(owner=learner).exists(),
        is_installed=is_installed(),
        has_own_parameters="parameters" in learner_options(learner, FSRS.name),
        tests_missing=TESTS_A_FIT - memory_tests(learner)[:TESTS_A_FIT].count(),
        latest=Fit.objects.filter(owner=learner).first(),
    )
