"""Makes a tree of the decks of the first release, in its database or its account files.

As in `upgrading.py`, the models are those of the registry that is given.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from django.apps.registry import Apps

from apps.content.deck_names import joined, last_part, parent_name, tidy_name, with_suffix

from .schedulers import Leitner


def completing_trees(registry: Apps, **owned: int) -> Iterator[None]:
    """A deck at a time. `owned` is `owner=…` for one learner, or nothing for all."""
    model = registry.get_model("content.Deck")
    decks = model._base_manager.filter(kind="words", bin_entry=None, **owned)
    for owner_id in set(decks.values_list("owner", flat=True)):
        yield from _completing_tree(registry, list(decks.filter(owner=owner_id).order_by("id")))


def _completing_tree(registry: Apps, decks: list[Any]) -> Iterator[None]:
    """Missing parents are made, and the later of two namesakes gets a number."""
    taken = {tidy_name(deck.name).casefold() for deck in decks}
    placed: dict[str, str] = {}

    def place(name: str, child: Any) -> str:
        if parent := parent_name(name):
            if parent.casefold() not in placed:
                _make_parent(registry, place(parent, child), child)
            name = tidy_name(joined([placed[parent.casefold()], last_part(name)]))
        placed[name.casefold()] = name
        return name

    for deck in sorted(decks, key=lambda deck: tidy_name(deck.name).count("::")):
        name = tidy_name(deck.name)
        if name.casefold() in placed:
            numbered = (with_suffix(name, f" ({number})") for number in count(2))
            name = next(each for each in numbered if each.casefold() not in taken | placed.keys())
        name = place(name, deck)
        if name != deck.name:
            deck.name = name
            deck.save(update_fields=["name"])
        yield


def _make_parent(registry: Apps, name: str, child: Any) -> None:
    def rows(label: str) -> Any:
        return registry.get_model(label)._base_manager

    copied = ("owner_id", "created_at", "front_language", "back_language")
    deck = rows("content.Deck").create(name=name, **{each: getattr(child, each) for each in copied})
    leitner = {"owner_id": deck.owner_id, "scheduler_name": Leitner.name}
    defaults = rows("memory.SchedulerDefaults").filter(**leitner).first()
    options = vars(Leitner(**defaults.options if defaults else {}))
    rows("memory.Policy").create(deck=deck, options=options, **leitner)
