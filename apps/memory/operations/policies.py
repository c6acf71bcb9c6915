"""Choosing schedulers and their options, and moving cards to them."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.jobs.models import Job
from apps.jobs.operations import start_job, withdraw_jobs

from ..events import Event, Kind
from ..jobs import Reschedule
from ..models import Card, Policy
from ..queries import cards_to_move, proposed_scheduler
from ..replay import CARDS_A_BATCH, id_batches, with_policies
from ..schedulers import Scheduler
from .log import append_events

MAX_CARDS_AT_ONCE = 10_000


def set_deck_policy(*, deck: Deck, scheduler: str, now: datetime, **options: Any) -> Policy:
    """Puts the deck and all its cards under a scheduler.

    A large deck is left to a job. Each card is whole under its old policy until its turn.
    """
    with learner_lock(deck.owner_id):
        policy = new_policy(deck.owner, proposed_scheduler(deck, scheduler, **options), deck=deck)
        withdraw_jobs(jobs=Job.objects.of(Reschedule).about(deck), now=now)
        cards = cards_to_move(deck)
        if (
            cards.filter(sequence__gt=0)[CARDS_A_BATCH:].exists()
            or cards[MAX_CARDS_AT_ONCE:].exists()
        ):
            start_job(
                task=Reschedule,
                owner_id=deck.owner_id,
                title=f"Rescheduling “{deck}”",
                arguments={"deck_id": deck.pk},
                subject=deck,
                is_large=True,
                now=now,
            )
        else:
            move_cards(cards=cards, policy=policy, now=now)
    return policy


def set_learner_options(*, learner: Learner, scheduler: str, now: datetime, **options: Any) -> None:
    """Changes options that hold for all of a learner's decks, such as the number of boxes.

    Cards in the bin take them when they are restored.
    """
    with learner_lock(learner.pk):
        defaults, _ = learner.scheduler_defaults.get_or_create(scheduler_name=scheduler)
        defaults.options |= options
        defaults.save()
        decks = Deck.with_bin.filter(
            owner=learner, policies__is_current=True, policies__scheduler_name=scheduler
        )
        policies = [
            new_policy(learner, proposed_scheduler(deck, scheduler), deck=deck) for deck in decks
        ]
    for policy in policies:
        followers = Card.objects.filter(policy__deck=policy.deck, policy__scheduler_name=scheduler)
        move_cards(cards=followers, policy=policy, now=now)


def choose_for_new_decks(*, learner: Learner, scheduler: str) -> None:
    with learner_lock(learner.pk):
        learner.scheduler_defaults.update(is_for_new_decks=False)
        learner.scheduler_defaults.update_or_create(
            scheduler_name=scheduler, defaults={"is_for_new_decks": True}
        )


def new_policy(owner: Learner, scheduler: Scheduler[Any], *, deck: Deck | None = None) -> Policy:
    if deck:
        deck.policies.filter(is_current=True).update(is_current=False)
    return Policy.objects.create(
        owner=owner, deck=deck, scheduler_name=scheduler.name, options=vars(scheduler)
    )


def move_cards(*, cards: QuerySet[Card], policy: Policy, now: datetime) -> None:
    """Another scheduler replays a card's log. Other options only apply from now on."""
    day = policy.owner.study_day(now)
    with learner_lock(policy.owner_id):
        policy = _in_force(policy)
        cards.filter(sequence=0).exclude(policy=policy).update(policy=policy)
    for batch in id_batches(cards.exclude(policy=policy)):
        with learner_lock(policy.owner_id):
            policy, changes, unchanged = _in_force(policy), [], []
            for card in with_policies(batch):
                if kind := _event_for_move(card, policy):
                    event = Event(kind, now, day, data={"from": card.policy.scheduler_name})
                    card.policy = policy
                    changes.append((card, event))
                else:
                    unchanged.append(card.pk)
            append_events(changes)
            Card.with_bin.filter(id__in=unchanged).update(policy=policy)


def _in_force(policy: Policy) -> Policy:
    """Between two batches, the deck may have been given another."""
    if policy.deck_id is None:
        return policy
    return Policy.objects.filter(deck=policy.deck_id, is_current=True).first() or policy


def _event_for_move(card: Card, policy: Policy) -> Kind | None:
    if card.sequence and card.policy.scheduler_name != policy.scheduler_name:
        return Kind.SWITCH
    return None if card.conforms_to(policy) else Kind.CONFORM
