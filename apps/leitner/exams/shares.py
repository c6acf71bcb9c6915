"""What each of a learner's exams asks today, and how much of that is left."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Coalesce

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card

from ..days_off.calendar import Calendar
from ..days_off.queries import calendar_of
from ..models import MAX_DAYS_AHEAD, Exam, PlannedCard, ReviewSettings, settings_of
from .pacing import Pace
from .plans import is_out_of_date, pace_of, replan


@dataclass(frozen=True)
class Share:
    exam: Exam
    pace: Pace
    done: int
    left: int
    new: int
    """Of those that are left."""

    @property
    def total(self) -> int:
        return self.done + self.left

    def left_ids(self) -> list[int]:
        return list(left_of([self.exam], self.pace.today).values_list("card", flat=True))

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


def share_of(exam: Exam, calendar: Calendar, now: datetime, *, recount: bool = False) -> Share:
    """It plans the day first, if that has not been done or has been overtaken."""
    pace = pace_of(exam, calendar, exam.owner.study_day(now))
    if not is_out_of_date(exam, pace, now, recount=recount):
        share, is_overtaken = _stored(exam, pace)
        if not is_overtaken:
            return share
    replan(exam, pace, now)
    return _stored(exam, pace)[0]


def left_of(exams: Sequence[Exam], day: int) -> QuerySet[PlannedCard]:
    """For exams that have been planned today, in order. A card is there once for each exam."""
    rows = PlannedCard.objects.filter(exam__in=[exam.pk for exam in exams])
    rows = rows.filter(_is_left(day, in_lesson=any(exam.is_on_lesson for exam in exams)))
    return rows.order_by("exam__date", "exam_id", "position")


def _is_left(day: int, *, in_lesson: bool) -> Q:
    is_left = (
        ~Q(card__last_day__gte=day)
        & ~Q(card__status=Card.Status.SUSPENDED)
        & ~Q(card__buried_until__gt=day)
        & Q(card__bin_entry=None)
    )
    return is_left if in_lesson else is_left & Q(card__review_deck__isnull=False)


def _stored(exam: Exam, pace: Pace) -> tuple[Share, bool]:
    """It is overtaken when a card is reset, or an earlier day's answer arrives from a device."""
    day = pace.today
    is_left = _is_left(day, in_lesson=exam.is_on_lesson)
    rows = exam.planned_cards.alias(seen=Coalesce("card__last_day", 0))
    counts = rows.aggregate(
        done=Count("id", filter=Q(card__last_day__gte=day)),
        left=Count("id", filter=is_left),
        new=Count("id", filter=is_left & Q(card__status=Card.Status.NEW)),
    )
    is_overtaken = rows.filter(seen__lt=day).exclude(seen=F("last_day")).exists()
    return Share(exam, pace, **counts), is_overtaken


def first_in_lesson(deck: Deck, now: datetime) -> set[int]:
    """The ids of the cards that its exam still wants asked today."""
    day = deck.owner.study_day(now)
    if (exam := coming_exams(deck.owner, day).filter(deck=deck).first()) is None:
        return set()
    return set(share_of(exam, calendar_of(settings_of(deck.owner), day), now).left_ids())
