from datetime import timedelta

from django.utils import timezone
from django_q.models import OrmQ
from django_q.tasks import async_task

from apps.accounts.models import Learner
from apps.content.models import Deck

from .models import Card
from .operations.clock import TOLERANCE, recover_from_clock
from .operations.emptying import destroy_emptied
from .operations.policies import move_cards
from .queries import cards_to_move, policy_of

CARDS_A_JOB = 2000


def move_deck_cards(deck_id: int) -> None:
    """Moves some of a deck's cards to its policy, and queues itself for the rest."""
    deck = Deck.objects.filter(pk=deck_id).first()
    if deck is None:
        return
    ids = list(cards_to_move(deck).values_list("id", flat=True)[:CARDS_A_JOB])
    if ids:
        cards = Card.objects.in_deck(deck).filter(id__in=ids)
        move_cards(cards=cards, policy=policy_of(deck), now=timezone.now())
        async_task("apps.memory.tasks.move_deck_cards", deck_id)


def finish_emptying(learner_id: int) -> None:
    destroy_emptied(learner_id)


def recover_learners(seconds_ahead: float) -> None:
    """Queued by a worker that has seen the clock go back by so much."""
    now = timezone.now()
    owners = Card.with_bin.filter(last_at__gt=now + TOLERANCE).values("owner")
    for learner in Learner.objects.filter(id__in=owners):
        recover_from_clock(learner=learner, now=now, error=timedelta(seconds=seconds_ahead))


def is_moving(deck: Deck) -> bool:
    """A job stays in the queue while it runs, and leaves it only after queueing the next."""
    job = ("apps.memory.tasks.move_deck_cards", (deck.pk,))
    return any((queued.func(), queued.args()) == job for queued in OrmQ.objects.all())
