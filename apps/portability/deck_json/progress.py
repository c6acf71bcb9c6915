"""Putting a file's progress into cards' logs, at the time of its last review."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.models import Deck, Direction
from apps.memory.events import CHANGES_OF_SETTINGS, Event, Kind, ordered
from apps.memory.events import Entry as LogEntry
from apps.memory.folding import CardState, last_review_day
from apps.memory.models import Card
from apps.memory.operations.cards import give_cards
from apps.memory.operations.log import append_events
from apps.memory.operations.policies import move_cards, new_policy
from apps.memory.queries import proposed_scheduler
from apps.memory.replay import id_batches, logs_of, with_policies
from apps.memory.schedulers import Fibonacci, Scheduler
from apps.memory.schedulers.fibonacci import FibonacciState

from .schema import CardProgress, Entry

ITEMS_PER_STEP = 100
EARLIEST = date(1970, 1, 2)
KEPT = "Cards that keep the progress they had here, as the file's is no newer"
MOVED = "Cards that follow the file's scheduler rather than the deck's"

Wanted = Mapping[tuple[int, str], CardProgress]
"""By item id and direction."""


def last_changes(cards: QuerySet[Card]) -> dict[int, datetime]:
    """When each card was last studied or changed by hand."""
    changes = {}
    for batch in id_batches(cards.exclude(sequence=0)):
        for card_id, log in logs_of(list(batch.only("sequence"))).items():
            if times := _times_of_changes(log):
                changes[card_id] = times[-1]
    return changes


def _times_of_changes(log: Sequence[LogEntry]) -> list[datetime]:
    events = (entry.event for entry in ordered(log))
    return [each.at for each in events if each.kind not in {*CHANGES_OF_SETTINGS, Kind.REDATE}]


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


def take_progress(deck: Deck, wanted: Wanted, now: datetime) -> Iterator[Counter[str]]:
    """After each step it counts the cards that the learner should be told of. It needs the lock."""
    for item_ids in batches(sorted({item_id for item_id, _ in wanted}), ITEMS_PER_STEP):
        cards = Card.objects.filter(item__in=item_ids)
        held, newer, kept = with_policies(cards), {}, 0
        logs = logs_of(held)
        for card in held:
            progress = wanted.get((card.item_id, card.variant))
            if progress is None or _matches(card, progress):
                continue
            if _is_news(card, progress, _times_of_changes(logs[card.pk]), now):
                newer[card] = progress
            else:
                kept += 1
        if moved := _move_to_their_schedulers(deck, newer, now):
            newer = {card: newer[card] for card in with_policies(cards) if card in newer}
        changes = [
            (card, event)
            for card, theirs in newer.items()
            for event in events_for(card.card_state, card.policy.scheduler, theirs, deck.owner, now)
        ]
        append_events(changes)
        yield Counter({KEPT: kept, MOVED: moved})


def events_for(
    state: CardState, scheduler: Scheduler[Any], theirs: CardProgress, owner: Learner, now: datetime
) -> list[Event]:
    """What takes a card from its state to theirs."""
    # Dated as in the file, so that a later export from the same place counts as newer.
    at = min(theirs.changed_at or _last_review(scheduler, theirs, owner, now), now)
    day, events = owner.study_day(at), []
    if theirs.state != state.memory:
        events.append(
            Event(Kind.IMPORT if theirs.state else Kind.RESET, at, day, data=theirs.state)
        )
    if theirs.suspended != state.suspended:
        events.append(Event(Kind.SUSPEND if theirs.suspended else Kind.RESUME, at, day))
    return events


def _study_day(when: date, learner: Learner) -> int:
    if not isinstance(when, datetime):
        return when.toordinal()
    return learner.study_day(when if when.tzinfo else when.replace(tzinfo=learner.zone))


def _matches(card: Card, progress: CardProgress) -> bool:
    return (card.card_state.memory, card.card_state.suspended) == (
        progress.state,
        progress.suspended,
    )


def _is_news(card: Card, progress: CardProgress, own: list[datetime], now: datetime) -> bool:
    """Progress with no date, or one in the future, only ever fills an untouched card.

    A log with an event at that very moment is where the progress came from, or has taken it.
    Older progress goes beneath the card's later answers, if their scheduler can read it.
    """
    at = progress.changed_at
    if not own or at is None or at > now:
        return not own
    is_readable = progress.state is not None and progress.scheduler == card.policy.scheduler_name
    return at not in own and (at > own[-1] or is_readable)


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


def _last_review(
    scheduler: Scheduler[Any], progress: CardProgress, learner: Learner, now: datetime
) -> datetime:
    """The file does not say, so it is the start of the day that the card's wait counts from."""
    standing = CardState(progress.state).standing(scheduler)
    if standing is None:
        return now
    day = last_review_day(standing, by=learner.study_day(now))
    return day_start(date.fromordinal(max(day, EARLIEST.toordinal())), learner.zone)
