"""What each of a learner's exams asks today, and how much of that is left."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card

from ..days_off.calendar import Calendar
from ..days_off.queries import calendar_of
from ..models import MAX_DAYS_AHEAD, Exam, ReviewSettings, settings_of
from .pacing import Pace
from .plans import Census, is_out_of_date, pace_of, plan_of, replan


class Waiting(NamedTuple):
    id: int
    review_deck_id: int
    """0 in a lesson."""
    is_new: bool


@dataclass(frozen=True)
class Share:
    exam: Exam
    pace: Pace
    waiting: list[Waiting]
    """In the order in which they are asked."""
    done: int

    @property
    def left(self) -> int:
        return len(self.waiting)

    @property
    def total(self) -> int:
        return self.done + self.left

    @cached_property
    def new(self) -> int:
        return sum(card.is_new for card in self.waiting)

    @property
    def left_ids(self) -> list[int]:
        return [card.id for card in self.waiting]

    def ids_ahead(self, day: int) -> list[int]:
        """Those that a later day would add, less any that were answered today beyond the share."""
        plan = plan_of(self.exam)
        ids = plan.ahead.get(str(day), []) if plan else []
        answered = Card.objects.filter(id__in=ids).values_list("id", "last_day")
        done = {pk for pk, last_day in answered if last_day and last_day >= self.pace.today}
        return [pk for pk in ids if pk not in done]

    @property
    def is_day_off(self) -> bool:
        return not self.pace.calendar.effort(self.pace.today)

    @property
    def days_left(self) -> int:
        return self.pace.date - self.pace.today


def coming_exams(learner: Learner, day: int) -> QuerySet[Exam]:
    """The soonest first. One whose deck is in the bin waits there with it."""
    days = date.fromordinal(day), date.fromordinal(day + MAX_DAYS_AHEAD + 1)
    exams = learner.exams.filter(date__range=days, deck__bin_entry=None)
    return exams.select_related("deck", "search").order_by("date", "id")


def has_exams(settings: ReviewSettings, day: int) -> bool:
    """Whether it is worth looking for any."""
    return settings.last_exam is not None and settings.last_exam.toordinal() >= day


def share_of(exam: Exam, calendar: Calendar, now: datetime, census: Census | None = None) -> Share:
    """It plans the day first, if that has not been done or has been overtaken."""
    pace = pace_of(exam, calendar, exam.owner.study_day(now))
    if not is_out_of_date(exam, pace, now, census):
        share, is_overtaken = _stored(exam, pace)
        if not is_overtaken:
            return share
    replan(exam, pace, now)
    return _stored(exam, pace)[0]


def _stored(exam: Exam, pace: Pace) -> tuple[Share, bool]:
    """It is overtaken when a card is reset, or an earlier day's answer arrives from a device."""
    rows = exam.planned_cards.filter(card__bin_entry=None).order_by("position")
    fields = ("card__review_deck", "card__status", "card__last_day", "card__buried_until")
    day, waiting, done, is_overtaken = pace.today, [], 0, False
    for card, then, deck, status, last_day, buried in rows.values_list("card", "last_day", *fields):
        if last_day and last_day >= day:
            done += 1
            continue
        is_overtaken |= (last_day or 0) != then
        is_set_aside = status == "suspended" or (buried or 0) > day
        if not is_set_aside and (deck or exam.is_on_lesson):
            waiting.append(Waiting(card, deck or 0, is_new=status == "new"))
    return Share(exam, pace, waiting, done), is_overtaken


def first_today(deck: Deck, now: datetime) -> set[int]:
    """The ids of the cards that its exam still wants asked today."""
    day = deck.owner.study_day(now)
    if (exam := coming_exams(deck.owner, day).filter(deck=deck).first()) is None:
        return set()
    return set(share_of(exam, calendar_of(settings_of(deck.owner), day), now).left_ids)
