"""Short ways to make decks and history in tests."""

from datetime import date, timedelta

from django.utils import timezone

from apps.content.drafts import ItemDraft
from apps.memory.events import ordered
from apps.memory.models import Card
from apps.memory.operations.binning import delete_items
from apps.memory.operations.decks import create_deck
from apps.memory.operations.emptying import empty_bin
from apps.memory.operations.items import add_items
from apps.memory.operations.reviews import record_review
from apps.memory.replay import logs_of

WORDS = {"Hund": "dog", "Katze": "cat", "Apfel": "apple"}


def days(count):
    return timedelta(days=count)


def numbered_words(count, prefix="Wort"):
    return {f"{prefix} {number}": f"word {number}" for number in range(1, count + 1)}


def make_deck(owner, words=WORDS, name="German", **fields):
    """A deck of `{front: back}`, or of a list of drafts."""
    now = timezone.now()
    fields = {"front_language": "de", "back_language": "en"} | fields
    deck = create_deck(owner=owner, name=name, now=now, **fields)
    drafts = [ItemDraft(*pair) for pair in words.items()] if isinstance(words, dict) else words
    add_items(deck=deck, drafts=drafts, now=now)
    return deck


def card_of(owner, front, variant="forward"):
    return Card.objects.get(owner=owner, item__front=front, variant=variant)


def review(card, rating, at):
    return record_review(learner=card.owner, card_id=card.pk, rating=rating, now=at)


def standing_reviews(card):
    """The day and the rating of each review that counts, in the order of time."""
    card.refresh_from_db()
    events = (entry.event for entry in ordered(logs_of([card])[card.pk]))
    return [(date.fromordinal(e.day), e.rating) for e in events if e.kind == "review" and e.rating]


def delete(items):
    """Puts the items, which are one learner's, in the bin."""
    return delete_items(learner=items[0].owner, items=items, now=timezone.now())


def empty_the_bin(learner):
    empty_bin(learner=learner, up_to=learner.bin_entries.latest("id"), now=timezone.now())
