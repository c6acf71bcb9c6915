"""What a track has to practise, and what needs it most.

A need is 0 for something fully known, 1 when it falls due, and more below the threshold. A card
that was never asked has the need of the starting score. Suspended and buried cards and paused
decks are left out.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from statistics import fmean

from django.db.models import Q

from apps.content.models import Direction
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.schedulers.decay import START

from .bundles import Factor
from .models import Area, Track

CARDS_AN_AREA = 60
"""An attached deck may be huge, so only so many started cards and so many new ones are read."""
CARDS_THAT_SET_NEED = 6
ASSUMED_SCORE = 0.7
"""Grammar that is assumed known is checked once the rest has been answered right."""

PairKey = tuple[str | None, int | None]
"""A factor's key and an area's primary key."""


@dataclass(frozen=True)
class FactorNeed:
    factor: Factor
    card: Card
    need: float


@dataclass(frozen=True)
class WordNeed:
    """One direction of a word, whichever side of its item is in the track's language."""

    card: Card
    need: float
    word: str
    meaning: str
    into_target: bool
    """Whether the card shows the meaning and asks for the word."""


@dataclass(frozen=True)
class AreaNeed:
    area: Area
    words: list[WordNeed]
    """The neediest first."""

    @property
    def need(self) -> float:
        return fmean(word.need for word in self.words[:CARDS_THAT_SET_NEED])


@dataclass(frozen=True)
class Pair:
    """The factor is None if no grammar is ticked, and the area if the track has no words."""

    factor: FactorNeed | None
    area: AreaNeed | None

    @property
    def key(self) -> PairKey:
        return (
            self.factor.factor.key if self.factor else None,
            self.area.area.pk if self.area else None,
        )


def factor_needs(track: Track, now: datetime) -> list[FactorNeed]:
    """The ticked factors, neediest first and otherwise in teaching order."""
    ticked = _askable(track, now).filter(item__ticks__track=track)
    cards = {card.item.origin: card for card in ticked}
    scheduler = track.scheduler  # The card may follow another track of the same language.

    def score(factor: Factor, card: Card) -> float:
        is_assumed = card.memory is None and factor.key in track.assumed_grammar
        return ASSUMED_SCORE if is_assumed else score_of(card, now)

    needs = [
        FactorNeed(factor, card, scheduler.need_at(score(factor, card)))
        for factor in track.bundle.factors
        if (card := cards.get(track.origin_of(factor)))
    ]
    return sorted(needs, key=lambda each: -each.need)


def score_of(card: Card, now: datetime) -> float:
    """The present score of a card that follows the decay scheduler."""
    return float(card.memory.score_at(now)) if card.memory else START


def area_needs(track: Track, now: datetime) -> list[AreaNeed]:
    """The areas that have something to ask, neediest first, each with its neediest cards."""
    day = track.owner.study_day(now)
    askable, ids = _word_cards(track, now), {}
    for area in track.areas.filter(deck__paused=False).select_related("deck"):
        cards = askable.asked_by(area.deck)
        started = cards.active().most_overdue_first(day).values_list("id", flat=True)
        new = cards.new().order_by("item", "id").values_list("id", flat=True)
        ids[area] = [*started[:CARDS_AN_AREA], *new[:CARDS_AN_AREA]]
    # A query for whole cards is slow to build, so there is one for all the areas.
    found = Card.objects.for_asking().in_bulk([pk for each in ids.values() for pk in each])
    needs = [
        AreaNeed(area, words)
        for area, own in ids.items()
        if (words := _word_needs(track, [found[pk] for pk in own if pk in found], now))
    ]
    return sorted(needs, key=lambda each: -each.need)


def needs_of_words(track: Track, words: Collection[str], now: datetime) -> list[WordNeed]:
    """The cards of those of the track's words that are spelt so, as a bundle's `Word.word` is."""
    cards = _word_cards(track, now).filter(
        Q(item__front__in=words) | Q(item__back__in=words),
        item__entries__deck__areas__track=track,
    )
    return [each for each in _word_needs(track, cards.distinct(), now) if each.word in words]


def ranked_pairs(track: Track, now: datetime, *, avoid: Sequence[PairKey] = ()) -> list[Pair]:
    """Every pair, the one to ask next first. `avoid` holds those already asked, oldest first.

    No pair comes twice until all have come once, nor a factor twice running if there is another.
    Each use of a factor or an area also counts against its need.
    """
    factors: Sequence[FactorNeed | None] = factor_needs(track, now)
    areas: Sequence[AreaNeed | None] = area_needs(track, now)
    if not factors and not areas:
        return []
    asked = Counter(avoid)
    uses = Counter(part for key in avoid for part in key)
    last = avoid[-1] if avoid else (None, None)

    def rank(pair: Pair) -> tuple[int, bool, bool, float]:
        parts = zip((pair.factor, pair.area), pair.key, strict=True)
        need = sum(part.need / (1 + uses[key]) for part, key in parts if part)
        return asked[pair.key], pair.key == last, pair.key[0] == last[0], -need

    return sorted((Pair(*each) for each in product(factors or [None], areas or [None])), key=rank)


def pair_in_most_need(track: Track, now: datetime, *, avoid: Sequence[PairKey] = ()) -> Pair | None:
    """None for a track with neither grammar nor words."""
    return next(iter(ranked_pairs(track, now, avoid=avoid)), None)


def _askable(track: Track, now: datetime) -> CardQuerySet:
    cards = Card.objects.in_rotation().not_buried(track.owner_id, track.owner.study_day(now))
    return cards.for_asking()


def _word_cards(track: Track, now: datetime) -> CardQuerySet:
    return _askable(track, now).filter(variant__in=Direction.values)


def _word_needs(track: Track, cards: Iterable[Card], now: datetime) -> list[WordNeed]:
    day, scheduler = track.owner.study_day(now), track.scheduler
    needs = []
    for card in cards:
        item, need = card.item, card.need(day, now)
        on_back = track.is_on_back(item)
        needs.append(
            WordNeed(
                card,
                # Other schedulers' needs have no ceiling, and would crowd out every other area.
                scheduler.need_at(START) if need is None else min(need, scheduler.need_at(0)),
                word=item.back if on_back else item.front,
                meaning=item.front if on_back else item.back,
                into_target=(card.variant == Direction.REVERSE) != on_back,
            )
        )
    return sorted(needs, key=lambda each: -each.need)
