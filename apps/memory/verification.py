"""The part of `mnemo verify` that checks cards. Each check yields a sentence for a difference."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck, DeckItem, Item
from apps.content.wording import counted
from apps.jobs.models import Job

from .folding import replayed
from .jobs import Reschedule
from .models import Card, Policy, Tally
from .operations.totals import counts_of
from .replay import id_batches, logs_of, with_policies
from .seeds import seed_of
from .tallying import results_of


def all_differences() -> Iterator[str]:
    return chain(differences(Card.with_bin.all()), wrong_totals(), _stray_items(), _split_decks())


def differences(cards: QuerySet[Card]) -> Iterator[str]:
    """The cards whose stored state or tallies do not follow from their logs."""
    for owner_id in list(cards.order_by("owner").values_list("owner", flat=True).distinct()):
        for batch in id_batches(cards.filter(owner=owner_id)):
            # Locked, so that an answer given meanwhile is not mistaken for a difference.
            with learner_lock(owner_id):
                stored = with_policies(batch)
                logs, tallies = logs_of(stored), _stored_tallies(stored)
            for card in stored:
                log = logs[card.pk]
                columns = replayed(log, card.policy.scheduler, seed=seed_of(card.uuid))
                wrong = [name for name, value in columns.items() if getattr(card, name) != value]
                if [entry.sequence for entry in log] != list(range(1, card.sequence + 1)):
                    wrong.append("sequence")
                expected = [(card.owner_id, card.item_id, *each) for each in results_of(log)]
                if sorted(tallies[card.pk]) != sorted(expected):
                    wrong.append("tallies")
                if wrong:
                    yield f"Card {card.uuid} differs from its log in: {', '.join(wrong)}."


def _stored_tallies(cards: Sequence[Card]) -> defaultdict[int, list[tuple[int, ...]]]:
    tallies: defaultdict[int, list[tuple[int, ...]]] = defaultdict(list)
    rows = Tally.objects.filter(card__in=cards)
    for row in rows.values_list("card", "owner", "item", "day", "result"):
        tallies[row[0]].append(row[1:])
    return tallies


def wrong_totals() -> Iterator[str]:
    """An account being erased loses its totals and its tallies at different times."""
    for learner in Learner.objects.filter(forgotten_at=None):
        with learner_lock(learner.pk):
            expected = counts_of(learner.tallies.all())
            rows = learner.day_totals.values_list("day", "result", "count")
            stored = {(learner.pk, day, result): count for day, result, count in rows}
        if stored != expected:
            yield f"Learner {learner.uuid}: the totals of their days differ from their tallies."


def _stray_items() -> Iterator[str]:
    """Items that are neither whole nor in the bin. An account being erased has many."""
    items = Item.objects.filter(owner__forgotten_at=None, owner__held_at=None)
    has_card = Exists(Card.with_bin.filter(item=OuterRef("pk")))
    has_deck = Exists(DeckItem.objects.filter(item=OuterRef("pk")))
    in_use = Exists(Card.objects.filter(item=OuterRef("pk"))) | has_deck
    checks = {
        "it has no card": items.exclude(has_card),
        "it is in no deck": items.exclude(kind=Item.Kind.FACTOR).exclude(has_deck),
        "it is in the bin, yet in use": Item.with_bin.exclude(bin_entry=None).filter(in_use),
    }
    for problem, found in checks.items():
        for uuid in found.values_list("uuid", flat=True):
            yield f"Item {uuid}: {problem}."


def _split_decks() -> Iterator[str]:
    """Decks with cards on a scheduler that the deck has left, unless a job has yet to finish."""
    current = Policy.objects.filter(deck=OuterRef("policy__deck"), is_current=True)
    left_behind = Card.objects.filter(
        ~Exists(current.filter(scheduler_name=OuterRef("policy__scheduler_name"))),
        item__entries__deck=F("policy__deck"),
        owner__held_at=None,
    )
    counts = dict(left_behind.values_list("policy__deck").annotate(Count("id")).order_by())
    for deck in Deck.objects.filter(id__in=counts):
        if not Job.objects.of(Reschedule).about(deck).outstanding().exists():
            cards = counted(counts[deck.pk], "card")
            yield f"Deck {deck.uuid}: it is on two schedulers, with {cards} left on the old one."
