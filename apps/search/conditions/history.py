"""Terms about a card's answers. An answer that was undone or overturned counts as it now stands."""

from datetime import date
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from apps.memory.events import Kind
from apps.memory.models import Card, ReviewEvent, Tally
from apps.memory.schedulers import Rating

from ..syntax import Term
from .base import Comparison, Condition, Library, first_of_days


def rated(term: Term, library: Library) -> Condition:
    days, colon, button = term.value.partition(":")
    since = Comparison(">=", first_of_days(term, days, library))
    return answered(since, rating_in(term, button) if colon else None, library)


def rating_in(term: Term, text: str) -> Rating:
    if text not in [str(each.value) for each in Rating]:
        raise term.mistake("the answer is 1 for a miss, 2 for hard, 3 for good or 4 for easy")
    return Rating(int(text))


def answered(day: Comparison, rating: Rating | None, library: Library) -> Condition:
    if rating in (None, Rating.AGAIN):
        results = Tally.MISSES if rating else Tally.Result.values
        tallies = Tally.objects.filter(day.of("day"), owner=library.learner, result__in=results)
        return _has_one_of(tallies, library)
    return Condition(card=Q(id__in=_reviews(day, rating, library).values("card")))


def lapses(count: Comparison, library: Library) -> Condition:
    """As in Anki, a lapse is forgetting what was known, and not a miss while still learning it."""
    forgotten = Tally.objects.filter(owner=library.learner, result=Tally.Result.FORGOTTEN)
    counted = forgotten.values("card", "item").annotate(count=Count("*"))
    if count.holds_for(0):  # Such a card has no row to count.
        return Condition(card=~Q(id__in=counted.exclude(count.of("count")).values("card")))
    return _has_one_of(counted.filter(count.of("count")), library)


def _has_one_of(tallies: QuerySet[Tally, Any], library: Library) -> Condition:
    """A gap's card can be in the bin without its item."""
    binned = Card.with_bin.filter(bin_entry__owner=library.learner).values("id")
    items = tallies.exclude(card__in=binned).values_list("item", flat=True)
    return Condition(card=Q(id__in=tallies.values("card")), items_of_card=items)


def _reviews(day: Comparison, rating: Rating, library: Library) -> QuerySet[ReviewEvent]:
    """Tallies tell only a miss from the rest, so other ratings are read from the log."""
    corrections = ReviewEvent.objects.filter(card=OuterRef("card"), target=OuterRef("sequence"))
    amendments = corrections.filter(kind=Kind.AMEND).order_by("-at", "-sequence")
    redatings = corrections.filter(kind=Kind.REDATE).order_by("-id")
    reviews = library.learner.events.filter(kind=Kind.REVIEW).alias(
        final_rating=Case(
            When(Exists(amendments), Subquery(amendments.values("rating")[:1])), default=F("rating")
        ),
        final_date=Coalesce(Subquery(redatings.values("study_date")[:1]), "study_date"),
    )
    on = date.fromordinal(min(max(day.number, 1), date.max.toordinal()))
    if day.sign in ("=", ">=", ">"):
        # A correction of the clock only ever moves an answer back, so an index can find these.
        reviews = reviews.filter(study_date__gte=on)
    return reviews.filter(day.of("final_date", on), final_rating=rating)
