"""Putting a file's progress into cards' logs, wherever it is newer than their own."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime

from django.db.models import Max, QuerySet

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.models import Deck, Direction
from apps.memory.folding import Event, Kind
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.cards import give_cards
from apps.memory.operations.log import append_events
from apps.memory.operations.policies import move_cards, new_policy
from apps.memory.queries import proposed_scheduler
from apps.memory.replay import CARDS_A_BATCH, locked
from apps.memory.schedulers import Fibonacci
from apps.memory.schedulers.fibonacci import FibonacciState

from .schema import CardProgress, Entry

KEPT = "Cards that keep the progress they had here, as the file's is no newer"
MOVED = "Cards that follow the file's scheduler rather than the deck's"

Wanted = Mapping[tuple[int, str], CardProgress]
"""By item id and direction."""


def last_changes(cards: QuerySet[Card]) -> dict[int, datetime]:
    """When each card was last studied or changed by hand. A change of settings is neither."""
    events = ReviewEvent.objects.filter(card__in=cards).exclude(
        kind__in=[Kind.SWITCH, Kind.CONFORM]
    )
    return dict(events.values_list("card").annotate(Max("at")).order_by())


def progress_of(entry: Entry, learner: Learner, now: datetime) -> dict[Direction, CardProgress]:
    """The plain format has one count of errors for an entry. It goes to source → target."""
    plain = {
        Direction.FORWARD: (entry.source_level, entry.source_next_review, entry.error_count),
        Direction.REVERSE: (entry.target_level, entry.target_next_review, 0),
    }
    return {
        direction: CardProgress.model_construct(
            scheduler=Fibonacci.name,
            state=vars(FibonacciState(level, _study_day(due or now, learner), errors=errors)),
        )
        for direction, (level, due, errors) in plain.items()
        if level or due or errors
    } | entry.progress


def make_missing_cards(deck: Deck, wanted: Wanted) -> int:
    """A deck that asks one way can still have progress in the other."""
    return sum(
        give_cards(
            deck=deck,
            item_ids=[item_id for item_id, variant in wanted if variant == direction],
            directions=[direction],
        )
        for direction in Direction
        if direction not in deck.directions
    )


def take_progress(deck: Deck, wanted: Wanted, now: datetime) -> Counter[str]:
    """Counts the cards that the learner should be told of. Call it inside a transaction."""
    kept = moved = 0
    for item_ids in batches(sorted({item_id for item_id, _ in wanted}), CARDS_A_BATCH):
        cards = Card.objects.filter(item__in=item_ids)
        held, changes, newer = locked(cards), last_changes(cards), {}
        for card in held:
            progress = wanted.get((card.item_id, card.variant))
            if progress is None or _matches(card, progress):
                continue
            if _is_newer(progress, changes.get(card.pk), now):
                newer[card] = progress
            else:
                kept += 1
        if strangers := _move_to_their_schedulers(deck, newer, now):
            moved += strangers
            newer = {card: newer[card] for card in locked(cards) if card in newer}
        append_events(
            [(c, event) for c in newer for event in _events(c, newer[c], deck.owner, now)]
        )
    return Counter({KEPT: kept, MOVED: moved})


def _study_day(when: date, learner: Learner) -> int:
    if not isinstance(when, datetime):
        return when.toordinal()
    return learner.study_day(when if when.tzinfo else when.replace(tzinfo=learner.zone))


def _matches(card: Card, progress: CardProgress) -> bool:
    return (card.card_state.memory, card.card_state.suspended) == (
        progress.state,
        progress.suspended,
    )


def _is_newer(progress: CardProgress, own: datetime | None, now: datetime) -> bool:
    """Progress with no date, or one in the future, only ever fills an untouched card."""
    return own is None or (progress.changed_at is not None and own < progress.changed_at <= now)


def _move_to_their_schedulers(deck: Deck, newer: dict[Card, CardProgress], now: datetime) -> int:
    """Only its own scheduler can read a state, so the card goes to that one."""
    moving = {
        card.pk: progress.scheduler
        for card, progress in newer.items()
        if progress.state and progress.scheduler != card.policy.scheduler_name
    }
    for name in sorted(set(moving.values())):
        cards = Card.objects.filter(id__in=[pk for pk in moving if moving[pk] == name])
        policy = new_policy(deck.owner, proposed_scheduler(deck, name))
        move_cards(cards=cards, policy=policy, now=now)
    return len(moving)


def _events(card: Card, progress: CardProgress, learner: Learner, now: datetime) -> Iterator[Event]:
    # Dated as in the file, so that a later export from the same place counts as newer.
    at = min(progress.changed_at or now, now)
    day = learner.study_day(at)
    if progress.state != card.card_state.memory:
        yield Event(Kind.IMPORT if progress.state else Kind.RESET, at, day, data=progress.state)
    if progress.suspended != card.card_state.suspended:
        yield Event(Kind.SUSPEND if progress.suspended else Kind.RESUME, at, day)
