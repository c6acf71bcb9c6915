"""Reading cards' logs back, and checking stored state against them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet

from .folding import Entry, Event, Kind, fold
from .models import Card, Policy, ReviewEvent, Tally
from .schedulers import Rating, Signal
from .seeds import seed_of
from .tallying import TALLY_FIELDS, TallyRow, tallies_of_log

CARDS_A_BATCH = 500


def logs_of(cards: Sequence[Card]) -> defaultdict[int, list[Entry]]:
    """The log of each of a batch of cards, by card id."""
    rows = (
        ReviewEvent.objects.filter(card__in=[card.pk for card in cards if card.sequence])
        .order_by("card", "sequence")
        .values_list(
            *("card_id", "sequence", "policy_id", "kind", "at", "study_date"),
            *("rating", "signal", "latency_ms", "target", "data"),
            named=True,
        )
    )
    policies = Policy.objects.in_bulk({row.policy_id for row in rows})
    logs = defaultdict(list)
    for row in rows:
        event = Event(
            kind=Kind(row.kind),
            at=row.at,
            day=row.study_date.toordinal(),
            rating=Rating(row.rating) if row.rating else None,
            signal=Signal(row.signal) if row.signal else None,
            latency_ms=row.latency_ms,
            target=row.target,
            data=row.data,
        )
        logs[row.card_id].append(Entry(row.sequence, policies[row.policy_id].scheduler, event))
    return logs


def locked(cards: QuerySet[Card]) -> list[Card]:
    """The cards with their policies, held against other writers until the transaction ends.

    Locks are taken in the order of ids, so that two writers cannot deadlock. Policies are fetched
    afterwards: PostgreSQL drops a locked row from a join whose key changed while it waited.
    """
    found = list(cards.select_for_update(of=["self"], no_key=True).order_by("id"))
    policies = Policy.objects.in_bulk({card.policy_id for card in found})
    for card in found:
        card.policy = policies[card.policy_id]
    return found


def locked_card(card_id: int, *, owner_id: int) -> Card:
    """The same for one card, as every answer needs."""
    [card] = locked(Card.objects.filter(pk=card_id, owner=owner_id))
    return card


def id_batches(cards: QuerySet[Card]) -> Iterator[QuerySet[Card]]:
    """The same cards, a batch at a time, so that no transaction or list of them is long."""
    ids = list(cards.order_by("id").values_list("id", flat=True))
    for start in range(0, len(ids), CARDS_A_BATCH):
        yield Card.objects.filter(id__in=ids[start : start + CARDS_A_BATCH])


def differences(cards: QuerySet[Card]) -> Iterator[str]:
    """A sentence for each card whose stored state or tallies do not follow from its log."""
    for batch in id_batches(cards):
        # Locked, so that an answer given meanwhile is not mistaken for a difference.
        with transaction.atomic():
            stored = locked(batch)
            logs, tallies = logs_of(stored), _stored_tallies(stored)
        for card in stored:
            log = logs[card.pk]
            replayed = card.columns_for(fold(log, card.policy.scheduler, seed=seed_of(card.uuid)))
            wrong = [name for name, value in replayed.items() if getattr(card, name) != value]
            if [entry.sequence for entry in log] != list(range(1, card.sequence + 1)):
                wrong.append("sequence")
            if sorted(tallies[card.pk]) != sorted(tallies_of_log(card, log)):
                wrong.append("tallies")
            if wrong:
                yield f"Card {card.uuid} differs from its log in: {', '.join(wrong)}."


def _stored_tallies(cards: Sequence[Card]) -> defaultdict[int, list[TallyRow]]:
    tallies = defaultdict(list)
    for row in Tally.objects.filter(card__in=cards).values_list(*TALLY_FIELDS, named=True):
        tallies[row.card].append(row)
    return tallies
