"""What members have chosen to show their team's owner."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.db.models import Count, OuterRef, Subquery

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.memory.models import Card, Tally

from .models import Membership, Team
from .queries import decks_shared_with, shared_with

DAYS_COUNTED = 30
ITEMS_SHOWN = 5


@dataclass(frozen=True)
class Progress:
    last_studied: date | None
    missed: list[tuple[Item, int]]
    """The items are the originals, so nothing that the member typed into a copy is shown."""


def progress_shown(team: Team, members: Sequence[Membership], now: datetime) -> dict[int, Progress]:
    """By learner id, for those of the members who have chosen to show it."""
    willing = [member.learner_id for member in members if member.shows_progress]
    studied = Card.objects.filter(owner=OuterRef("pk"), last_day__isnull=False)
    last_day = Subquery(studied.order_by("-last_day").values("last_day")[:1])
    last_days = Learner.objects.filter(pk__in=willing).values_list("pk", last_day)
    missed = _most_missed(team, willing, since=team.owner.study_day(now) - DAYS_COUNTED)
    return {
        pk: Progress(date.fromordinal(day) if day else None, missed.get(pk, []))
        for pk, day in last_days
    }


def _most_missed(
    team: Team, learner_ids: list[int], *, since: int
) -> dict[int, list[tuple[Item, int]]]:
    shares = shared_with(team)
    decks = [
        pk for each in shares for pk in decks_shared_with(each.deck).values_list("id", flat=True)
    ]
    misses = Tally.objects.filter(owner__in=learner_ids, result__in=Tally.MISSES, day__gt=since)
    misses = misses.filter(card__bin_entry=None)
    in_copies = misses.filter(item__copied__copy__original__in=shares.values("deck"))
    in_originals = misses.filter(item__entries__deck__in=decks)
    counts: dict[int, Counter[UUID]] = defaultdict(Counter)
    for tallies, key in ((in_copies, "item__copied__key"), (in_originals, "item__uuid")):
        counted = tallies.values_list("owner", key).annotate(count=Count("id", distinct=True))
        for learner_id, uuid, count in counted.order_by(key):
            counts[learner_id][uuid] = count
    ranked = {pk: each.most_common(ITEMS_SHOWN) for pk, each in counts.items()}
    uuids = {uuid for each in ranked.values() for uuid, _ in each}
    items = Item.objects.filter(entries__deck__in=decks).in_bulk(uuids, field_name="uuid")
    return {
        pk: [(items[uuid], count) for uuid, count in each if uuid in items]
        for pk, each in ranked.items()
    }
