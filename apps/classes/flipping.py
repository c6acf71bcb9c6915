"""A shared deck's cards, for someone who has no copy of them."""

from dataclasses import replace

from apps.content.models import Deck, Item
from apps.lessons.exercises.gaps import blanked
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.sides import Sides, sides_of

from .queries import entries_shared_with


def cards_shared_with(deck: Deck) -> CardQuerySet:
    cards = Card.objects.filter(item__in=entries_shared_with(deck).values("item"))
    cards = cards.exclude(variant__in=deck.unasked_directions)
    return cards.select_related("item").order_by("item", "id")


def sides_for_reader(card: Card) -> tuple[Sides, str]:
    """With its notes. A lesson's card asks for its concept, as a gap where there can be one."""
    sides, item = sides_of(card), card.item
    if item.kind == Item.Kind.TIDBIT:
        prompt = replace(sides.answer, text=blanked(item.back, item.front))
        sides = Sides(prompt=prompt, answer=sides.prompt)
    return sides, "" if sides.answer.html else item.notes
