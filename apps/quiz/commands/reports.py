"""What is due, and how the active set is going."""

from apps.content import tree
from apps.content.models import Deck, Direction
from apps.memory.models import Card
from apps.practice.logged import total_figures

from ..queries import levels, most_missed, waiting
from ..replies import Line, entry_count, line, named
from .base import Turn
from .entries import pair


def due(turn: Turn, argument: str) -> list[Line]:
    lines = [line("Due in “", named(turn.deck.name), "”:")]
    for direction in Direction:
        cards = waiting(turn.deck, direction, turn.now)
        day = None if cards.due else cards.next_due
        later = f"; next on {day.day} {day:%B %Y}" if day else ""
        way = _way(turn.deck, direction)
        lines.append(line(f"{way}: {cards.due:,} due, {cards.new:,} new{later}"))
    return lines


def stats(turn: Turn, argument: str) -> list[Line]:
    deck = turn.deck
    lines = [line("“", named(deck.name), f"”: {entry_count(tree.items_in_tree(deck).count())}")]
    for direction in Direction:
        if counts := levels(deck, direction):
            spread = ", ".join(f"{name}: {count:,}" for name, count in counts.items())
            lines.append(line(f"{_way(deck, direction)} · {spread}"))
    figures = total_figures(Card.objects.in_tree(deck))
    accuracy = f"{figures.percent_right}% ({figures.right:,}/{figures.graded:,}){figures.others}"
    lines.append(line(f"Accuracy: {accuracy if figures.graded else 'no answers yet'}"))
    if missed := most_missed(deck):
        lines.append(line("Most missed:"))
        lines += [line("• ", *pair(item), f" ({errors:,}×)") for item, errors in missed]
    return lines


def _way(deck: Deck, direction: Direction) -> str:
    source, target = deck.front_language or "source", deck.back_language or "target"
    is_forward = direction == Direction.FORWARD
    return f"{source} → {target}" if is_forward else f"{target} → {source} (reverse)"
