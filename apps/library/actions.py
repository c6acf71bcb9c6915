"""What a learner can do to one item or many."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.db import models
from django.db.models import QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.pauses import with_pauses
from apps.content.batches import batches
from apps.content.drafts import joined_tags
from apps.content.limits import MAX_TAGS
from apps.content.models import BinEntry, Deck, Item
from apps.content.wording import counted
from apps.memory.models import Card
from apps.memory.operations.binning import delete_items, remove_items
from apps.memory.operations.items import move_items, share_items
from apps.memory.operations.manual import reset_cards, resume_cards, revive_cards, suspend_cards

from .bin import removals


class Action(models.TextChoices):
    MOVE = "move", "Move to deck"
    SHARE = "share", "Also add to deck"
    TAG = "tag", "Add tags"
    UNTAG = "untag", "Remove tags"
    SUSPEND = "suspend"
    RESUME = "resume"
    REVIVE = "revive", "Bring back mastered"
    RESET = "reset", "Reset to new"
    REMOVE = "remove", "Remove from this deck"
    DELETE = "delete", "Delete"


CARD_ACTIONS: dict[Action, tuple[Callable[..., int], str]] = {
    Action.SUSPEND: (suspend_cards, "Suspended"),
    Action.RESUME: (resume_cards, "Resumed"),
    Action.REVIVE: (revive_cards, "Brought back"),
    Action.RESET: (reset_cards, "Reset"),
}


ITEMS_PER_BATCH = 500


@dataclass(frozen=True)
class Done:
    text: str
    entry: BinEntry | None = None
    """What Undo would restore."""


def perform(
    *,
    learner: Learner,
    action: Action,
    items: QuerySet[Item],
    now: datetime,
    source: Deck | None = None,
    target: Deck | None = None,
    tags: tuple[str, ...] = (),
) -> Done:
    """Does the action, and says what it changed. `source` is the deck being browsed, if any."""
    if action in CARD_ACTIONS:
        operation, done = CARD_ACTIONS[action]
        cards = Card.objects.filter(item__in=items.values("id"))
        return Done(f"{done} {counted(operation(learner=learner, cards=cards, now=now), 'card')}.")
    match action:
        case Action.MOVE if target:
            moved = move_items(items=items, source=source, target=target, now=now)
            return Done(f"Moved {counted(moved, 'item')} to {target}.")
        case Action.SHARE if target:
            joined = share_items(items=items, target=target)
            return Done(f"Added {counted(joined, 'item')} to {target}.")
        case Action.TAG:
            tagged, full = _retag(learner, items, add=tags)
            left = f" Left {counted(full, 'item')} that would have over {MAX_TAGS} tags."
            return Done(f"Tagged {counted(tagged, 'item')}.{left if full else ''}")
        case Action.UNTAG:
            untagged, _ = _retag(learner, items, remove=tags)
            return Done(f"Removed tags from {counted(untagged, 'item')}.")
        case Action.REMOVE if source:
            entry = remove_items(deck=source, items=items, now=now)
            return Done(f"Moved {_items_in(entry)} from {source} to the bin.", entry)
        case Action.DELETE:
            entry = delete_items(learner=learner, items=items, now=now)
            return Done(f"Moved {_items_in(entry)} to the bin.", entry)
    raise ValueError(f"{action} needs a deck.")


def _items_in(entry: BinEntry | None) -> str:
    return counted(removals([entry])[0].items if entry else 0, "item")


def _retag(
    learner: Learner,
    items: QuerySet[Item],
    *,
    add: tuple[str, ...] = (),
    remove: tuple[str, ...] = (),
) -> tuple[int, int]:
    """Returns how many items changed, and how many were left for having no room for more tags."""
    count = full = 0
    for batch in with_pauses(batches(items.values_list("id", flat=True), ITEMS_PER_BATCH)):
        with learner_lock(learner.pk):
            for item in Item.objects.filter(id__in=batch):
                tags = joined_tags(tag for tag in (*item.tag_list, *add) if tag not in remove)
                if len(tags.split()) > MAX_TAGS:
                    full += 1
                elif tags != item.tags:
                    item.tags = tags
                    item.save(update_fields=["tags", "search_text"])
                    count += 1
    return count, full
