"""Which card of the kept item takes each card of its duplicate."""

from collections.abc import Callable

from apps.content.models import Direction
from apps.memory.models import Card
from apps.memory.sides import sides_of

OPPOSITE = {Direction.FORWARD.value: "reverse", Direction.REVERSE.value: "forward"}


def paired(*, kept: list[Card], others: list[Card], is_turned_round: bool) -> dict[Card, Card]:
    """By the duplicate's card. Gaps go by what they hide, as their numbers may differ.

    `is_turned_round` says that one item's front is the other's back.
    """

    asks = {card: _asks(card) for card in (*kept, *others)}

    def same_direction(own: Card, other: Card) -> bool:
        return other.variant in OPPOSITE and own.variant == direction_for(other, is_turned_round)

    def same_gap(own: Card, other: Card) -> bool:
        return other.variant not in OPPOSITE and asks[own] == asks[other]

    def same_answer(own: Card, other: Card) -> bool:
        return bool(asks[own][1]) and asks[own][1] == asks[other][1]

    def only_cards(own: Card, other: Card) -> bool:
        return len(kept) == len(others) == 1 and not {own.variant, other.variant} <= {*OPPOSITE}

    tests: list[Callable[[Card, Card], bool]] = [
        same_direction,
        lambda own, other: own.variant == other.variant and same_gap(own, other),
        same_gap,
        same_answer,
        only_cards,
    ]
    pairs: dict[Card, Card] = {}
    for test in tests:
        for other in (card for card in others if card not in pairs):
            free = (card for card in kept if card not in pairs.values())
            if own := next((card for card in free if test(card, other)), None):
                pairs[other] = own
    return pairs


def direction_for(card: Card, is_turned_round: bool) -> str:
    return OPPOSITE[card.variant] if is_turned_round else card.variant


def _asks(card: Card) -> tuple[str, str]:
    sides = sides_of(card)
    return sides.prompt.text.casefold(), sides.answer.text.casefold()
