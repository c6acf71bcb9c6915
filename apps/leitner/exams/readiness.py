"""The recall to expect on an exam's date, as things stand and if its plan is followed.

It comes from the logs of an even sample of the cards, read by FSRS with the learner's parameters.
A box or a wait says too little, since it grows however early the answer was.
"""

from dataclasses import asdict, dataclass, replace
from datetime import datetime
from math import ceil
from statistics import fmean

from apps.accounts.locking import learner_lock
from apps.memory.folding import fold
from apps.memory.forecast import noon_of
from apps.memory.models import Card
from apps.memory.queries import learner_options
from apps.memory.replay import logs_of, with_policies
from apps.memory.schedulers import FSRS, Rating, Review
from apps.memory.schedulers.fsrs import FSRSState
from apps.memory.seeds import seed_of

from ..days_off.calendar import Calendar
from ..days_off.queries import calendar_of
from ..models import MAX_DAILY_CARDS, Exam, settings_of
from .pacing import Candidate, Counts, Pace
from .plans import census_of, plan_of, roll_of
from .projection import Projection, SimulatedCard, project
from .shares import share_of
from .subjects import named_by

SAMPLE_SIZE = 200
GOAL_PERCENT = 90


@dataclass(frozen=True)
class Readiness:
    """`Exam.stored_readiness`. Recall is in percent."""

    terms: str
    """Those of the plan."""
    stamp: str
    """It changes with any answer to one of the cards."""
    cards: int
    left_out: int
    new: int = 0
    as_things_stand: int = 0
    with_plan: int = 0
    never_begun: int = 0
    """How many cards the plan has no room for."""
    busiest_day: int = 0
    limit_needed: int | None = None
    with_limit_needed: int | None = None
    without_breaks: int | None = None
    """The recall if days off were studied too, where that would help."""

    @property
    def falls_short(self) -> bool:
        return bool(self.cards) and (self.never_begun > 0 or self.with_plan < GOAL_PERCENT)


def last_readiness(exam: Exam) -> Readiness | None:
    """For today's plan, though perhaps from before the latest answers."""
    plan, stored = plan_of(exam), exam.stored_readiness
    return Readiness(**stored) if plan and stored and stored["terms"] == plan.terms else None


def readiness_of(exam: Exam, now: datetime) -> Readiness:
    """It brings the day's plan up to date too, however large the exam is."""
    census = census_of(exam, now)
    calendar = calendar_of(settings_of(exam.owner), exam.owner.study_day(now))
    pace, stamp = share_of(exam, calendar, now, census).pace, repr(census)
    if (last := last_readiness(exam)) and last.stamp == stamp:
        return last
    plan, left_out = plan_of(exam), named_by(exam, now).count() - census.size
    blank = Readiness(plan.terms if plan else "", stamp, cards=0, left_out=max(left_out, 0))
    readiness = _estimated(blank, exam, pace, now)
    exam.stored_readiness = asdict(readiness)
    with learner_lock(exam.owner_id):
        Exam.objects.filter(pk=exam.pk).update(stored_readiness=exam.stored_readiness)
    return readiness


def _estimated(blank: Readiness, exam: Exam, pace: Pace, now: datetime) -> Readiness:
    roll = roll_of(exam, now)
    sample = _sample(exam, roll.cards)
    if not sample:
        return blank
    early = exam.planned_cards.filter(is_early=True).values_list("card", flat=True)
    trial = Trial(sample, roll.done(pace.today, set(early)), len(roll.cards) / len(sample))
    new, planned = sum(card.due_day is None for card in roll.cards), trial.of(pace)
    recalls = [card.recall(pace.date) for card in sample if card.memory] or [0]
    readiness = replace(
        blank,
        cards=len(roll.cards),
        new=new,
        as_things_stand=_percent(fmean(recalls) * (1 - new / len(roll.cards))),
        with_plan=_percent(planned.recall),
        never_begun=min(round(planned.not_begun * len(roll.cards)), new),
        busiest_day=round(max(planned.loads)),
    )
    # The two differ in how they sample, which must not make studying look harmful.
    readiness = replace(readiness, with_plan=max(readiness.with_plan, readiness.as_things_stand))
    return _with_remedies(readiness, trial, pace) if readiness.falls_short else readiness


@dataclass(frozen=True)
class Trial:
    """Tries paces on one sample."""

    sample: list[SimulatedCard]
    done: Counts
    scale: float

    def of(self, pace: Pace) -> Projection:
        return project(self.sample, pace, done=self.done, scale=self.scale)


def _with_remedies(readiness: Readiness, trial: Trial, pace: Pace) -> Readiness:
    def helps(projection: Projection) -> bool:
        begins_all = readiness.never_begun > 0 and not projection.not_begun
        return begins_all or _percent(projection.recall) > readiness.with_plan + 1

    if any(pace.calendar.effort(day) < 1 for day in pace.days):
        working = trial.of(replace(pace, calendar=Calendar()))
        if helps(working):
            readiness = replace(readiness, without_breaks=_percent(working.recall))
    unlimited = trial.of(replace(pace, limit=MAX_DAILY_CARDS))
    if not helps(unlimited):
        return readiness
    days = zip(unlimited.loads, map(pace.calendar.effort, pace.days), strict=True)
    loads = [load / effort for load, effort in days if effort]
    # The smallest of a few round numbers that is enough.
    for load in (0.75 * fmean(loads), fmean(loads), max(loads)):
        limit = min(10 * ceil(load / 10), MAX_DAILY_CARDS)
        found = trial.of(replace(pace, limit=limit))
        if not found.not_begun and _percent(found.recall) >= GOAL_PERCENT:
            break
    if limit <= pace.limit:
        return readiness
    return replace(readiness, limit_needed=limit, with_limit_needed=_percent(found.recall))


def _sample(exam: Exam, cards: list[Candidate]) -> list[SimulatedCard]:
    """New and begun cards in proportion. A few cards are repeated, which evens out their luck."""
    ranked = sorted(cards, key=lambda card: card.due_day or 0)
    size = len(ranked) * (SAMPLE_SIZE // len(ranked)) or SAMPLE_SIZE if ranked else 0
    chosen = [ranked[(2 * place + 1) * len(ranked) // (2 * size)] for place in range(size)]
    rows = with_policies(Card.objects.filter(id__in={card.id for card in chosen}))
    model, logs = FSRS(**learner_options(exam.owner, FSRS.name)), logs_of(rows)
    found = {}
    for row in rows:
        memory = fold(logs[row.pk], model, seed=seed_of(row.uuid)).read_by(model)
        found[row.pk] = row.policy.scheduler, model, row.memory, memory or _from_wait(row, model)
    return [
        SimulatedCard(card._replace(id=place), *found[card.id])
        for place, card in enumerate(chosen)
        if card.id in found
    ]


def _from_wait(card: Card, model: FSRS) -> FSRSState | None:
    """For a card whose log has no answers, but that has a schedule."""
    if card.due_day is None or card.memory is None:
        return None
    day = card.due_day - max(card.interval, 1)
    return model.adopt(Review(Rating.GOOD, day, noon_of(day)), due_day=card.due_day, mastered=False)


def _percent(chance: float) -> int:
    """Nothing is certain."""
    return min(round(100 * chance), 99)
