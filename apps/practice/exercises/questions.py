"""The part of an exercise's content that the basic types share."""

from dataclasses import asdict
from typing import Any

from apps.memory.models import Card
from apps.memory.sides import Side, Sides, sides_of


def frozen_sides(card: Card) -> dict[str, Any]:
    sides = sides_of(card)
    return {
        "item": str(card.item.uuid),
        "prompt": asdict(sides.prompt),
        "answer": asdict(sides.answer),
        "accepted": list(sides.accepted),
        "notes": card.item.notes_and_hooks,
    }


def thawed_sides(content: dict[str, Any]) -> Sides:
    return Sides(Side(**content["prompt"]), Side(**content["answer"]), tuple(content["accepted"]))
