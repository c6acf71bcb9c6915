"""The figures of cards' reviews since they were last new.

The log gives a close answer the rating of a hinted or hard one, so judgements tell them apart.
"""

from collections.abc import Iterable

from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery, Sum

from apps.memory.events import Kind
from apps.memory.models import Card, ReviewEvent

from .figures import Figures
from .models import Judgement, Verdict


def total_figures(cards: QuerySet[Card]) -> Figures:
    totals = cards.aggregate(reviews=Sum("reviews", default=0), misses=Sum("misses", default=0))
    return _figures(close=_close_reviews().filter(card__in=cards.values("id")).count(), **totals)


def with_close_reviews(cards: QuerySet[Card]) -> QuerySet[Card]:
    count = Func(F("id"), function="COUNT", output_field=IntegerField())
    close = _close_reviews().filter(card=OuterRef("pk")).values(count=count)
    return cards.annotate(close_reviews=Subquery(close))


def figures_of(cards: Iterable[Card]) -> Figures:
    """For cards that were read `with_close_reviews`."""
    each = (_figures(card.reviews, card.misses, vars(card)["close_reviews"]) for card in cards)
    return sum(each, Figures())


def _figures(reviews: int, misses: int, close: int) -> Figures:
    close = min(close, reviews - misses)  # An answer that arrives after a reset may precede it.
    return Figures(right=reviews - misses - close, close=close, wrong=misses)


def _close_reviews() -> QuerySet[Judgement]:
    reset_since = ReviewEvent.objects.filter(
        card=OuterRef("card"), kind=Kind.RESET, sequence__gt=OuterRef("review_sequence")
    )
    close = Judgement.objects.filter(verdict=Verdict.CLOSE, superseded=False)
    return close.filter(~Exists(reset_since), review_sequence__isnull=False)
