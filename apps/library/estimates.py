"""What a deck would ask of its learner under each scheduler."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Count, Q

from apps.content.models import Deck
from apps.leitner.workload import Workload
from apps.memory.forecast import Sample, forecast
from apps.memory.models import Card
from apps.memory.replay import logs_of
from apps.memory.schedulers import Scheduler
from apps.memory.seeds import seed_of

SAMPLE_SIZE = 60


@dataclass(frozen=True)
class Estimate:
    """The figures are None until they have been worked out."""

    scheduler: Scheduler[Any]
    month: int | None = None
    year: int | None = None


def sample_of(deck: Deck, now: datetime) -> Sample:
    cards = Card.objects.asked_by_any([deck]).exclude(status=Card.Status.SUSPENDED)
    counts = cards.aggregate(all=Count("id"), logged=Count("id", filter=Q(sequence__gt=0)))
    chosen = list(cards.filter(sequence__gt=0).shuffled()[:SAMPLE_SIZE])
    logs = logs_of(chosen)
    return Sample(
        logs={seed_of(card.uuid): logs[card.pk] for card in chosen},
        logged_cards=counts["logged"],
        new_cards=counts["all"] - counts["logged"],
        new_per_day=_new_per_day(deck, now),
    )


def estimates(
    sample: Sample, schedulers: Iterable[Scheduler[Any]], *, today: int
) -> list[Estimate]:
    found = []
    for scheduler in schedulers:
        load = forecast(sample, scheduler, today=today)
        found.append(Estimate(scheduler, _roughly(load.month), _roughly(load.year)))
    return found


def _roughly(count: int) -> int:
    """Two significant figures: a sample cannot tell more."""
    return round(count, 2 - len(str(count)))


def _new_per_day(deck: Deck, now: datetime) -> int:
    if deck.new_per_day is not None:
        return deck.new_per_day
    return Workload(deck.owner, now).settings.new_per_day
