"""Making and changing decks, so that they stay a tree (`content/tree.py`)."""

from datetime import datetime
from typing import Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.deck_names import joined, last_part, parent_name, tidy_name
from apps.content.models import Deck
from apps.content.queries import first_named

from ..models import Card
from ..queries import proposed_scheduler
from ..schedulers import Leitner
from .cards import assign_review_decks, give_cards
from .policies import new_policy

INHERITED = ("paused", "paused_by_parent", "archived", "archived_by_parent")


def create_deck(
    *, owner: Learner, name: str, now: datetime, scheduler: str = Leitner.name, **fields: Any
) -> Deck:
    """With any deck above it that is missing. It does not look for a namesake."""
    with learner_lock(owner.pk):
        deck = Deck(owner=owner, name=name, created_at=now, **fields)
        put_in_tree(deck, now, scheduler)
        deck.save()
        new_policy(owner, proposed_scheduler(deck, scheduler), deck=deck)
    return deck


def put_in_tree(deck: Deck, now: datetime, scheduler: str = Leitner.name) -> None:
    """Gives it a parent, and that parent's spelling, pause and archiving. It is left unsaved."""
    if not deck.is_in_tree:
        return
    deck.name, parent = tidy_name(deck.name), None
    if name := parent_name(deck.name):
        parent = first_named(tree.tree_decks(deck.owner_id), name) or create_deck(
            owner=deck.owner,
            name=name,
            now=now,
            scheduler=scheduler,
            front_language=deck.front_language,
            back_language=deck.back_language,
        )
        deck.name = tidy_name(joined([parent.name, last_part(deck.name)]))
    deck.follow(parent)


def save_deck(*, deck: Deck) -> None:
    """Saves a deck's changed fields, and brings its items and cards into line with them.

    A pause reaches all beneath it.
    """
    with learner_lock(deck.owner_id):
        before = Deck.objects.get(pk=deck.pk)
        deck.save()
        languages = {"front_language": deck.front_language, "back_language": deck.back_language}
        if (before.front_language, before.back_language) != tuple(languages.values()):
            deck.items.update(**languages)
        if before.asks != deck.asks:
            item_ids = list(deck.entries.order_by("position").values_list("item", flat=True))
            give_cards(deck=deck, item_ids=item_ids, directions=deck.directions)
        if (before.paused, before.archived) != (deck.paused, deck.archived):
            _pass_down(deck)
            assign_review_decks(Card.objects.in_tree(deck))
        elif before.asks != deck.asks:
            assign_review_decks(Card.objects.in_deck(deck))


def _pass_down(deck: Deck) -> None:
    by_name = {deck.name: deck}
    beneath = sorted(tree.beneath(deck), key=lambda each: len(each.name))
    for each in beneath:
        each.follow(by_name.get(parent_name(each.name), deck))
        by_name[each.name] = each
    Deck.objects.bulk_update(beneath, INHERITED, batch_size=200)
