"""What an exam's plan gains over the plain schedule, for a simulated learner."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

from apps.leitner.days_off.calendar import Calendar
from apps.leitner.exams.pacing import Candidate, Pace
from apps.leitner.exams.projection import SimulatedCard, project
from apps.memory.forecast import MEMORY
from apps.memory.schedulers import FSRS, Leitner, Scheduler

TODAY = 740_000
RUNS = 5
EXAM_LIMIT = 200
DEFAULT_REVIEWS, DEFAULT_NEW = 20, 10
HISTORY_DAYS = 300
# New cards, cards begun in the last `HISTORY_DAYS`, and days until the exam.
CASES = ((180, 0, 10), (300, 300, 30), (0, 600, 14), (900, 0, 7))


def exam() -> Iterator[str]:
    yield (
        "| Cards and days | Scheduler | Answers | Busiest day | With the plan"
        " | Plain, as many answers | Plain, default limits |"
    )
    yield "|---|---|--:|--:|--:|--:|--:|"
    for new, begun, days in CASES:
        for scheduler in (Leitner(), FSRS()):
            runs = [_run(scheduler, new, begun, days, seed) for seed in range(RUNS)]
            answers, busiest, planned, matched, default, its_answers = map(
                fmean, zip(*runs, strict=True)
            )
            yield (
                f"| {new} new, {begun} begun, {days} days | {scheduler.label} | {answers:,.0f}"
                f" | {busiest:.0f} | {planned:.1%} | {matched:.1%}"
                f" | {default:.1%} in {its_answers:,.0f} |"
            )


def _run(scheduler: Scheduler[Any], new: int, begun: int, days: int, seed: int) -> list[float]:
    luck, date = Random(seed), TODAY + days
    cards = [SimulatedCard(Candidate(pk, None), scheduler, MEMORY) for pk in range(begun + new)]
    for card in cards[:begun]:
        _study_until_today(card, luck)
    plan = project(cards, Pace(TODAY, date, EXAM_LIMIT, Calendar()), seed=seed)
    answers = _answers(plan.cards)
    # It has the benefit of hindsight: the best of these paces for new cards.
    paces = {-(-new // max(round(days * part), 1)) for part in (0.25, 0.5, 0.75, 1)}
    matched = max(_recall(_plain_with(cards, date, answers, pace, luck), date) for pace in paces)
    default = _plain_by_default(cards, date, luck)
    return [
        *(answers, max(plan.loads), plan.recall),
        *(matched, _recall(default, date), _answers(default)),
    ]


def _study_until_today(card: SimulatedCard, luck: Random) -> None:
    day: int | None = TODAY - luck.randint(1, HISTORY_DAYS)
    while day is not None and day < TODAY and not card.candidate.mastered:
        card.answer(day, luck)
        day = max(card.candidate.due_day or 0, day + 1)
    card.answers = 0


def _plain_by_default(
    start: Sequence[SimulatedCard], date: int, luck: Random
) -> list[SimulatedCard]:
    """The daily review, in which new cards follow once nothing is left due."""
    cards = [replace(card) for card in start]
    for day in range(TODAY, date):
        due, new, _ = _queues(cards, day)
        for card in due[:DEFAULT_REVIEWS] + new[: DEFAULT_NEW * (len(due) <= DEFAULT_REVIEWS)]:
            card.answer(day, luck)
    return cards


def _plain_with(
    start: Sequence[SimulatedCard], date: int, answers: int, new_per_day: int, luck: Random
) -> list[SimulatedCard]:
    """As many answers, evenly by day: the day's new cards, the due, then those due soonest."""
    cards = [replace(card) for card in start]
    for day in range(TODAY, date):
        left = (answers - _answers(cards)) / (date - day)
        due, new, others = _queues(cards, day)
        for card in new[:new_per_day] + due + others + new[new_per_day:]:
            if left <= 0:
                break
            before = card.answers
            card.answer(day, luck)
            left -= card.answers - before
    return cards


def _queues(cards: Sequence[SimulatedCard], day: int) -> list[list[SimulatedCard]]:
    """The due, the most overdue first; the new; and the rest as Practise has them."""

    def days_left(card: SimulatedCard) -> int:
        return (card.candidate.due_day or 0) - day

    active = [card for card in cards if card.memory and not card.candidate.mastered]
    due = [card for card in active if days_left(card) <= 0]
    return [
        sorted(due, key=lambda card: days_left(card) / max(card.candidate.interval, 1)),
        [card for card in cards if not card.memory],
        sorted((card for card in active if days_left(card) > 0), key=days_left),
    ]


def _answers(cards: Sequence[SimulatedCard]) -> int:
    return sum(card.answers for card in cards)


def _recall(cards: Sequence[SimulatedCard], date: int) -> float:
    return fmean(card.recall(date) for card in cards)
