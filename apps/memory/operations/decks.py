from datetime import datetime
from typing import Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck

from ..models import Card
from ..queries import proposed_scheduler
from ..schedulers import Leitner
from .cards import assign_review_decks, give_cards
from .policies import new_policy


def create_deck(
    *, owner: Learner, name: str, now: datetime, scheduler: str = Leitner.name, **fields: Any
) -> Deck:
    with learner_lock(owner.pk):
        deck = Deck.objects.create(owner=owner, name=name, created_at=now, **fields)
        new_policy(owner, proposed_scheduler(deck, scheduler), deck=deck)
    return deck


def save_deck(*, deck: Deck) -> None:
    """Saves a deck's changed fields, and brings its items and cards into line with them."""
    with learner_lock(deck.owner_id):
        before = Deck.objects.get(pk=deck.pk)
        deck.save()
        languages = {"front_language": deck.front_language, "back_language": deck.back_language}
        if (before.front_language, before.back_language) != tuple(languages.values()):
            deck.items.update(**languages)
        if before.asks != deck.asks:
            item_ids = list(deck.entries.order_by("position").values_list("item", flat=True))
            give_cards(deck=deck, item_ids=item_ids, directions=deck.directions)
        if (before.asks, before.paused) != (deck.asks, deck.paused):
            assign_review_decks(Card.objects.in_deck(deck))
