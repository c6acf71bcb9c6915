"""Figures about a learner's history and coming work. Days are study days."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, Item

from . import scope
from .models import Card, Tally
from .models.cards import CardQuerySet


@dataclass(frozen=True)
class Totals:
    answers: int = 0
    tests: int = 0
    recalled: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.answers + other.answers, self.tests + other.tests, self.recalled + other.recalled
        )

    @property
    def retention(self) -> float | None:
        """True retention: the percentage of tests of memory that were passed."""
        return 100 * self.recalled / self.tests if self.tests else None


@dataclass(frozen=True)
class HardItem:
    item: Item
    misses: int
    answers: int


@dataclass(frozen=True)
class Load:
    overdue: int
    by_day: dict[int, int]


def tallies_of(
    learner: Learner, deck: Deck | None = None, *, results: Sequence[int] = Tally.Result.values
) -> QuerySet[Tally]:
    """Less those of cards in the bin."""
    # Naming every result lets the database use the index's next column, the day.
    tallies = learner.tallies.filter(result__in=results)
    if deck:
        tallies = tallies.filter(item__in=tree.entries_in_tree(deck).values("item"))
    # The index has a tally's item and not its card, so cards are named only where they must be.
    binned = scope.binned_cards(learner)
    entries = set(binned.values_list("item__bin_entry", flat=True).distinct())
    if entries - {None}:
        tallies = tallies.exclude(item__in=Item.with_bin.filter(bin_entry__in=entries))
    if None in entries:
        tallies = tallies.exclude(card__in=binned.filter(item__bin_entry=None))
    return tallies


def daily_totals(learner: Learner, days: range, deck: Deck | None = None) -> dict[int, Totals]:
    """The totals of each of the days, whether or not the learner studied on it."""
    counts, results = _counts(learner, (days[0], days[-1]), deck), Tally.Result.values
    return {
        day: Totals(
            answers=sum(counts[result, day] for result in results),
            tests=sum(counts[result, day] for result in Tally.TESTS),
            recalled=counts[Tally.Result.RECALLED, day],
        )
        for day in days
    }


def _counts(
    learner: Learner, period: tuple[int, int], deck: Deck | None
) -> Counter[tuple[int, int]]:
    """By result and day. It counts the tallies wanted, or takes the others from the day totals."""

    def count(tallies: QuerySet[Tally]) -> Counter[tuple[int, int]]:
        rows = tallies.filter(day__range=period).values_list("result", "day").annotate(Count("id"))
        return Counter({(result, day): number for result, day, number in rows})

    if deck and not scope.holds_most(deck):
        by_card = Tally.objects.filter(card__in=Card.objects.in_tree(deck))
        return count(by_card if scope.holds_few(deck) else tallies_of(learner, deck))
    binned = scope.binned_cards(learner)
    in_bin = binned.count()
    if in_bin and not scope.outnumber(learner.items.all(), in_bin):
        return count(tallies_of(learner, deck))
    stored = learner.day_totals.filter(day__range=period).values_list("result", "day", "count")
    counts = Counter({(result, day): number for result, day, number in stored})
    if in_bin:
        counts -= count(Tally.objects.filter(card__in=binned))
    if deck:
        others = Card.objects.filter(item__in=scope.items_outside(deck))
        counts -= count(Tally.objects.filter(card__in=others))
    return counts


def has_answers_before(learner: Learner, day: int, deck: Deck | None = None) -> bool:
    if not learner.day_totals.filter(day__lt=day).exists():
        return False
    if deck is None:
        return tallies_of(learner).filter(day__lt=day).exists()
    return Card.objects.in_tree(deck).filter(tallies__day__lt=day).exists()


def hardest_items(
    learner: Learner, days: range, deck: Deck | None = None, *, limit: int
) -> list[HardItem]:
    """The items missed most often on those days, with all of an item's cards taken together."""
    period = (days[0], days[-1])
    # It is quicker to pass over a few items of other decks than to look up every miss in this one.
    is_most = deck is not None and scope.holds_most(deck)
    others = set(scope.items_outside(deck)) if deck and is_most else set()
    missed = tallies_of(learner, None if is_most else deck, results=Tally.MISSES)
    by_item = missed.filter(day__range=period).values_list("item").annotate(misses=Count("*"))
    ranked = by_item.order_by("-misses", "item")[: limit + len(others)]
    misses = dict([row for row in ranked if row[0] not in others][:limit])
    answered = Tally.objects.filter(card__item__in=misses, card__bin_entry=None, day__range=period)
    answers = Counter(answered.values_list("item", flat=True))
    items = Item.objects.in_bulk(misses)
    return [HardItem(items[pk], misses[pk], answers[pk]) for pk in misses if pk in items]


def reviewed_cards(learner: Learner, deck: Deck | None = None) -> CardQuerySet:
    """Those of the daily review that have a due day."""
    cards = Card.objects.filter(owner=learner, review_deck__isnull=False).active()
    return cards.filter(scope.offered_or_held_by(deck)) if deck else cards


def coming_load(learner: Learner, days: range, deck: Deck | None = None) -> Load:
    """How many of the daily review's cards next fall due on each of the days, or did before."""
    cards = reviewed_cards(learner, deck)
    rows = cards.filter(due_day__lt=days.stop).values_list("due_day").annotate(n=Count("*"))
    due = Counter(dict(rows))
    buried = Card.with_bin.filter(owner=learner).buried(days.start).values("id")
    # SQLite would go through all the cards to find that none is buried.
    if buried.exists():
        put_off = cards.filter(id__in=buried, due_day__lt=F("buried_until"))
        for due_day, until in put_off.values_list("due_day", "buried_until"):
            due[due_day] -= 1
            due[until] += 1
    overdue = sum(count for day, count in due.items() if day < days.start)
    return Load(overdue=overdue, by_day={day: due[day] for day in days})
