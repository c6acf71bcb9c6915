"""How a learner has done on a factor or a word, as the checklist and the areas show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from statistics import fmean

from django.db.models import Count, Prefetch, QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.content.wording import wait_in_words
from apps.memory.folding import columns_of
from apps.memory.models import Card
from apps.memory.schedulers import Decay
from apps.practice.figures import Figures
from apps.practice.logged import figures_of, with_close_reviews

from .bundles import Factor
from .models import Area, Track
from .queries import score_of


@dataclass(frozen=True)
class Record:
    figures: Figures = field(default_factory=Figures)
    last_seen: date | None = None
    confidence: int | None = None
    """The present score as a percentage, under the decay scheduler alone."""
    days_left: int | None = None
    is_due: bool = False
    is_buried: bool = False
    resting: str = ""
    """Why it is not asked, if it is suspended or mastered."""

    @property
    def attempts(self) -> int:
        return self.figures.graded

    @property
    def next_due(self) -> str:
        if self.is_due:
            return "now"
        if self.days_left is None:
            return ""
        return wait_in_words(self.days_left) if self.days_left else "later today"


@dataclass(frozen=True)
class FactorRow:
    factor: Factor
    ticked: bool
    record: Record


@dataclass(frozen=True)
class WordRow:
    item: Item
    word: str
    meaning: str
    meaning_language: str
    record: Record


def record_of(cards: Sequence[Card], learner: Learner, now: datetime) -> Record:
    """One record for all of an item's cards. It is due as soon as one of them is."""
    today = learner.study_day(now)
    last_day = max((card.last_day or 0 for card in cards), default=0)
    scores = [
        score_of(card, now)
        for card in cards
        if card.policy.scheduler_name == Decay.name and card.memory
    ]
    active = [card for card in cards if card.status == Card.Status.ACTIVE]
    days = [
        max(learner.study_day(c.due_at) if c.due_at else c.due_day or today, c.buried_until or 0)
        for c in active
    ]
    askable = [card for card in active if not card.is_buried(today)]
    resting = [c for c in cards if c.status in (Card.Status.SUSPENDED, Card.Status.MASTERED)]
    return Record(
        figures=figures_of(cards),
        last_seen=date.fromordinal(last_day) if last_day else None,
        confidence=round(100 * fmean(scores)) if scores else None,
        days_left=max(min(days) - today, 0) if days else None,
        is_due=any(c.due_at <= now if c.due_at else (c.due_day or 0) <= today for c in askable),
        is_buried=any(card.is_buried(today) for card in cards),
        resting=resting[0].get_status_display() if resting and not active else "",
    )


def factor_rows(track: Track, now: datetime) -> list[FactorRow]:
    """Every factor of the bundle, in teaching order, with its history whether ticked or not."""
    factors = {track.origin_of(factor): factor for factor in track.bundle.factors}
    found = Card.objects.filter(
        item__owner=track.owner, item__kind=Item.Kind.FACTOR, item__origin__in=factors
    )
    records = {}
    for card in with_close_reviews(found.select_related("item")):
        # It may follow another track of the language. This copy, never saved, follows this one.
        card.policy = track.policy
        card.due_at = columns_of(card.card_state, card.policy.scheduler)["due_at"]
        records[card.item.origin] = record_of([card], track.owner, now)
    ticked = set(track.ticks.values_list("item__origin", flat=True))
    return [
        FactorRow(factor, origin in ticked, records.get(origin, Record()))
        for origin, factor in factors.items()
    ]


def counted_areas(track: Track) -> QuerySet[Area]:
    """The track's areas, each with its `size` in words."""
    return track.areas.select_related("deck").annotate(size=Count("deck__entries")).order_by("id")


def words_of(area: Area) -> QuerySet[Item]:
    cards = Prefetch("cards", with_close_reviews(Card.objects.select_related("policy")))
    items = Item.objects.filter(entries__deck=area.deck).order_by("entries__position")
    return items.prefetch_related(cards)


def word_row(track: Track, item: Item, now: datetime) -> WordRow:
    record = record_of(list(item.cards.all()), track.owner, now)
    if track.is_on_back(item):
        return WordRow(item, item.back, item.front, item.front_language, record)
    return WordRow(item, item.front, item.back, item.back_language, record)
