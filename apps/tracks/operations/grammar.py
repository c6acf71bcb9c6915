from collections.abc import Collection, Iterator
from datetime import datetime

from django.db import transaction

from apps.accounts.locking import learner_lock
from apps.content.drafts import ItemDraft
from apps.content.models import Direction, Item
from apps.content.operations import find_or_create_items
from apps.memory.models import Card
from apps.memory.operations.cards import create_cards
from apps.memory.operations.policies import move_cards

from ..bundles import Factor, Level
from ..models import TickedFactor, Track


@transaction.atomic
def tick_factors(*, track: Track, keys: Collection[str], now: datetime) -> None:
    """Ticks the bundle's factors that have these keys. The first tick makes a factor's card."""
    drafts = [
        ItemDraft(factor.name, factor.explanation, origin=track.origin_of(factor))
        for factor in track.bundle.factors
        if factor.key in keys
    ]
    item_ids = find_or_create_items(
        owner=track.owner, drafts=drafts, kind=Item.Kind.FACTOR, languages=("en", "en"), now=now
    )
    create_cards(policy=track.policy, wanted=((pk, Direction.FORWARD.value) for pk in item_ids))
    move_cards(cards=Card.objects.filter(item__in=item_ids), policy=track.policy, now=now)
    ticks = [TickedFactor(track=track, item_id=pk) for pk in item_ids]
    TickedFactor.objects.bulk_create(ticks, ignore_conflicts=True)
    refresh_factors(track=track)


def tick_level(*, track: Track, now: datetime) -> None:
    """Ticks all that is taught up to the track's level."""
    rank = Level(track.level).rank
    keys = [factor.key for factor in track.bundle.factors if factor.level.rank <= rank]
    tick_factors(track=track, keys=keys, now=now)


def untick_factors(*, track: Track, keys: Collection[str]) -> None:
    origins = [track.origin_of(factor) for factor in track.bundle.factors if factor.key in keys]
    track.ticks.filter(item__origin__in=origins).delete()


def refresh_factors(*, track: Track) -> None:
    """Brings the learner's factors into line with the bundle, writing only what differs."""
    if any(_outdated_factors(track)):
        with learner_lock(track.owner_id):
            for item, factor, foundations in _outdated_factors(track):
                item.front, item.back = factor.name, factor.explanation
                item.save()
                item.prerequisites.set(foundations)


def _outdated_factors(track: Track) -> Iterator[tuple[Item, Factor, set[Item]]]:
    factors = {track.origin_of(factor): factor for factor in track.bundle.factors}
    found = track.owner.items.filter(kind=Item.Kind.FACTOR, origin__in=factors)
    items = {factors[item.origin].key: item for item in found.prefetch_related("prerequisites")}
    for item in items.values():
        factor = factors[item.origin]
        foundations = {items[key] for key in factor.builds_on if key in items}
        is_reworded = (item.front, item.back) != (factor.name, factor.explanation)
        if is_reworded or foundations != set(item.prerequisites.all()):
            yield item, factor, foundations
