"""Reading cards' logs back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import QuerySet, Sum

from apps.accounts.pauses import with_pauses
from apps.content.batches import batches
from apps.content.models import Item
from apps.content.progress import batches_by_cost

from .events import Entry
from .models import Card, Policy, ReviewEvent
from .models.events import event_of

CARDS_A_BATCH = 500
EVENTS_PER_BATCH = 3000
# Besides its log, an item takes about as long to deal with as this many events.
EVENTS_PER_ITEM = 15


def logs_of(cards: Sequence[Card]) -> defaultdict[int, list[Entry]]:
    """The log of each of a batch of cards, by card id, in the order of arrival."""
    rows = (
        ReviewEvent.objects.filter(card__in=[card.pk for card in cards if card.sequence])
        .order_by("card", "sequence")
        .values_list(
            *("card_id", "sequence", "policy_id", "kind", "at", "study_date"),
            *("rating", "signal", "latency_ms", "target", "data", "answer"),
            named=True,
        )
    )
    policies = Policy.objects.in_bulk({row.policy_id for row in rows})
    logs = defaultdict(list)
    for row in rows:
        scheduler = policies[row.policy_id].scheduler
        logs[row.card_id].append(Entry(row.sequence, scheduler, event_of(row)))
    return logs


def item_batches(items: QuerySet[Item]) -> Iterator[list[int]]:
    """The items' ids, in batches whose cards could all be replayed in a moment."""
    events = items.annotate(events=Sum("cards__sequence", default=0)).order_by("id")
    costs = ((pk, EVENTS_PER_ITEM + count) for pk, count in events.values_list("id", "events"))
    return batches_by_cost(costs, EVENTS_PER_BATCH)


def with_policies(cards: QuerySet[Card]) -> list[Card]:
    """Cards of one policy share one object, and so one scheduler."""
    return list(cards.prefetch_related("policy").order_by("id"))


def id_batches(cards: QuerySet[Card]) -> Iterator[QuerySet[Card]]:
    """The same cards, a batch at a time. A batch is read afresh, so read it under the lock."""
    ids = list(cards.order_by("id").values_list("id", flat=True))
    for batch in with_pauses(batches(ids, CARDS_A_BATCH)):
        yield cards.filter(id__in=batch)
