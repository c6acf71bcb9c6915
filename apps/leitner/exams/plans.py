"""Applying the pace to an exam's cards. A day's share is stored, so that it holds all day."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Sum

from apps.accounts.locking import learner_lock
from apps.memory.models import Card

from ..days_off.calendar import Calendar
from ..models import Exam, PlannedCard
from .pacing import Candidate, Counts, Pace
from .subjects import cards_of, goals_of, keep_matches

DAYS_AHEAD, MAX_CARDS_AHEAD = 6, 1000
MAX_CARDS_RECOUNTED = 5000
"""Where more must be read, added cards are noticed when the exam's panel is next shown."""


class Census(NamedTuple):
    """Enough about an exam's cards to tell whether they have changed."""

    size: int
    sum_of_ids: int
    events: int


@dataclass(frozen=True)
class Plan:
    """`Exam.stored_plan`."""

    day: int
    terms: str
    """All that it was made from, but for the cards."""
    size: int
    sum_of_ids: int
    is_slow_to_count: bool
    ahead: dict[str, list[int]]
    """By day, the cards that the next days would add, for a device with no signal."""


@dataclass(frozen=True)
class Roll:
    """An exam's cards as they stand."""

    cards: list[Candidate]
    """With an item's later cards after every item's first, to keep them days apart."""
    ranks: dict[int, int]
    """By id, the place of each such later card among its item's."""
    items: dict[int, int]
    """By card id."""
    begun_today: int
    buried: set[int]

    def done(self, day: int, early: Collection[int]) -> Counts:
        """What was answered today, by the pile that it came from."""
        answered = {card.id for card in self.cards if (card.last_day or 0) >= day}
        brought = len(answered.intersection(early))
        return Counts(self.begun_today, max(len(answered) - self.begun_today - brought, 0), brought)


def pace_of(exam: Exam, calendar: Calendar, day: int) -> Pace:
    return Pace(day, exam.date.toordinal(), exam.daily_limit, calendar)


def plan_of(exam: Exam) -> Plan | None:
    return Plan(**exam.stored_plan) if exam.stored_plan else None


def census_of(exam: Exam, now: datetime) -> Census:
    sums = {"sum_of_ids": Sum("id", default=0), "events": Sum("sequence", default=0)}
    return Census(**cards_of(exam, now).aggregate(size=Count("id"), **sums))


def is_out_of_date(exam: Exam, pace: Pace, now: datetime, census: Census | None) -> bool:
    """Today's answers never make it so, or the share would shift while it was being answered."""
    plan = plan_of(exam)
    if plan is None or plan.terms != _terms(exam, pace):
        return True
    if plan.is_slow_to_count and not census:
        return False
    census = census or census_of(exam, now)
    return (census.size, census.sum_of_ids) != (plan.size, plan.sum_of_ids)


def roll_of(exam: Exam, now: datetime) -> Roll:
    day = exam.owner.study_day(now)
    rows = cards_of(exam, now).values_list(
        *("id", "due_day", "interval", "last_day", "status", "item", "first_day", "buried_until")
    )
    cards, ranks, items, begun_today, buried = [], {}, {}, 0, set()
    seen: dict[int, int] = {}
    for pk, due_day, interval, last_day, status, item, first_day, buried_until in sorted(rows):
        cards.append(Candidate(pk, due_day, interval, last_day, status == "mastered"))
        items[pk] = item
        rank = seen[item] = seen.get(item, -1) + 1
        if rank:
            ranks[pk] = rank
        if first_day and first_day >= day:
            begun_today += 1
        if buried_until and buried_until > day:
            buried.add(pk)
    if ranks:
        cards.sort(key=lambda card: ranks.get(card.id, 0))
    return Roll(cards, ranks, items, begun_today, buried)


def replan(exam: Exam, pace: Pace, now: datetime) -> None:
    """Stores today's share, in which what has been answered stays.

    A large exam takes a second to plan, so only the writing is done under the lock. Whatever
    changes meanwhile makes the plan out of date, as it would have a moment later.
    """
    keep_matches(exam, now)
    roll, day, before = roll_of(exam, now), pace.today, plan_of(exam)
    answered = {card.id for card in roll.cards if (card.last_day or 0) >= day}
    waiting = {card.id: card for card in roll.cards if card.id not in answered}
    is_todays = before is not None and before.day == day
    rows = [row for row in exam.planned_cards.all() if row.card_id in answered] if is_todays else []
    share = pace.share(
        (card for card in waiting.values() if card.id not in roll.buried),
        roll.done(day, early=[row.card_id for row in rows if row.is_early]),
    )
    for_goals = _for_goals(exam, pace, roll, taken={*answered, *share.ids})
    early, ids = {*share.early, *for_goals}, share.ids + for_goals
    for position, pk in enumerate(sorted(ids, key=lambda pk: roll.ranks.get(pk, 0))):
        row = PlannedCard(exam_id=exam.pk, card_id=pk, item_id=roll.items[pk], position=position)
        row.is_early, row.last_day = pk in early, waiting.pop(pk).last_day or 0
        rows.append(row)
    read = exam.owner.cards.count() if exam.search else len(roll.cards)
    plan = Plan(
        day=day,
        terms=_terms(exam, pace),
        size=len(roll.cards),
        sum_of_ids=sum(card.id for card in roll.cards),
        is_slow_to_count=read > MAX_CARDS_RECOUNTED,
        ahead=_ahead(waiting, pace),
    )
    _store(exam, plan, rows)


def _for_goals(exam: Exam, pace: Pace, roll: Roll, *, taken: set[int]) -> list[int]:
    """One card of each item that an assignment needs today, and that the day lacks so far."""
    if not (needed := pace.cannot_wait(goals_of(exam))):
        return []
    needed -= {roll.items[pk] for pk in taken}
    found: dict[int, int] = {}
    for card in roll.cards:
        if roll.items[card.id] in needed and card.id not in roll.buried:
            found.setdefault(roll.items[card.id], card.id)
    return list(found.values())[: max(pace.limit - len(taken), 0)]


def _store(exam: Exam, plan: Plan, rows: list[PlannedCard]) -> None:
    exam.stored_plan = asdict(plan)
    with learner_lock(exam.owner_id):
        if Exam.objects.filter(pk=exam.pk).update(stored_plan=exam.stored_plan):
            cards = Card.with_bin.filter(id__in=[row.card_id for row in rows])
            still_there = set(cards.values_list("id", flat=True))
            exam.planned_cards.all().delete()
            PlannedCard.objects.bulk_create(row for row in rows if row.card_id in still_there)


def _ahead(waiting: dict[int, Candidate], pace: Pace) -> dict[str, list[int]]:
    """Each card once, since the device itself brings back those that it has asked."""
    ahead: dict[str, list[int]] = {}
    for day in filter(pace.calendar.effort, pace.days[1:]):
        if len(ahead) == DAYS_AHEAD or sum(map(len, ahead.values())) >= MAX_CARDS_AHEAD:
            break
        ahead[str(day)] = replace(pace, today=day).share(waiting.values()).ids[:MAX_CARDS_AHEAD]
        for pk in ahead[str(day)]:
            del waiting[pk]
    return ahead


def _terms(exam: Exam, pace: Pace) -> str:
    subject = exam.search.query if exam.search else exam.is_resting
    return f"{pace.today} {pace.date} {pace.limit} {pace.calendar} {subject} {exam.assignment}"
