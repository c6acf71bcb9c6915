from collections import defaultdict
from typing import Any

from pydantic_core import to_json

from apps.content import tree
from apps.content.models import Deck, Direction, Item
from apps.memory.models import Card
from apps.memory.queries import policy_of

from .progress import last_changes
from .schema import Heading


def write_deck(deck: Deck) -> bytes:
    """UTF-8 on one line, so that a terminal can give it back as one message."""
    document, progress = _heading(deck, deck.name), _progress_by_item(deck)
    if beneath := tree.in_order(tree.beneath(deck)):
        document["subdecks"] = [
            _heading(each, tree.name_inside(each, deck), leave_out={"format", "version"})
            for each in beneath
        ]
    entries = [
        _entry(item, [tree.name_inside(each, deck) for each in decks], progress[item.pk])
        for item, decks in tree.items_with_decks(deck)
    ]
    return to_json(document | {"entries": entries})


def _heading(deck: Deck, name: str, leave_out: set[str] | None = None) -> dict[str, Any]:
    policy = policy_of(deck)
    heading = Heading(
        uuid=deck.uuid,
        name=name,
        main_language=deck.front_language,
        target_language=deck.back_language,
        asks=Deck.Asks(deck.asks),
        ask_by=Deck.AskBy(deck.ask_by),
        strict_accents=deck.strict_accents,
        strict_typos=deck.strict_typos,
        scheduler=policy.scheduler_name,
        retention=policy.options.get("retention"),
    )
    return heading.model_dump(by_alias=True, exclude_none=True, exclude=leave_out)


def _entry(item: Item, decks: list[str], progress: dict[str, Any]) -> dict[str, Any]:
    optional = {
        "acceptedSources": item.accepted_fronts,
        "reading": item.reading,
        "notes": item.notes,
        "hooks": item.hooks,
        "tags": item.tag_list,
        "decks": decks if any(decks) else None,
    }
    return {
        "uuid": item.uuid,
        "source": item.front,
        "target": item.back,
        "acceptedAnswers": item.accepted,
        **{key: value for key, value in optional.items() if value},
        "progress": progress,
    }


def _progress_by_item(deck: Deck) -> defaultdict[int, dict[str, Any]]:
    cards = Card.objects.in_tree(deck).filter(variant__in=Direction.values)
    changes = last_changes(cards)
    rows = cards.order_by("variant").values_list(
        "id", "item", "variant", "policy__scheduler_name", "state"
    )
    progress: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for card_id, item_id, direction, scheduler, state in rows.iterator():
        if card_id in changes:
            progress[item_id][direction] = {
                "scheduler": scheduler,
                "state": state.get("memory"),
                "suspended": state.get("suspended", False),
                "changedAt": changes[card_id],
            }
    return progress
