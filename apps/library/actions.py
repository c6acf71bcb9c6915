"""What a learner can do to one item or many."""

from collections.abc import Callable
from datetime import datetime

from django.db import models, transaction
from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import update_rows
from apps.content.drafts import joined_tags
from apps.content.limits import MAX_TAGS
from apps.content.models import Deck, Item
from apps.content.wording import counted
from apps.memory.models import Card
from apps.memory.operations.items import delete_items, join_deck, move_items, remove_items
from apps.memory.operations.manual import reset_cards, resume_cards, revive_cards, suspend_cards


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


def perform(
    *,
    learner: Learner,
    action: Action,
    items: QuerySet[Item],
    now: datetime,
    source: Deck | None = None,
    target: Deck | None = None,
    tags: tuple[str, ...] = (),
) -> str:
    """Does the action, and says what it changed. `source` is the deck being browsed, if any."""
    if action in CARD_ACTIONS:
        operation, done = CARD_ACTIONS[action]
        cards = Card.objects.filter(item__in=items.values("id"))
        return f"{done} {counted(operation(learner=learner, cards=cards, now=now), 'card')}."

    ids = list(items.values_list("id", flat=True))
    match action:
        case Action.MOVE if target:
            move_items(items=items, source=source, target=target, now=now)
            return f"Moved {counted(len(ids), 'item')} to {target}."
        case Action.SHARE if target:
            joined = sum(join_deck(deck=target, item_ids=batch).items for batch in batches(ids))
            return f"Added {counted(joined, 'item')} to {target}."
        case Action.TAG:
            return f"Tagged {counted(_retag(ids, add=tags), 'item')}."
        case Action.UNTAG:
            return f"Removed tags from {counted(_retag(ids, remove=tags), 'item')}."
        case Action.REMOVE if source:
            remove_items(deck=source, items=items, now=now)
            return f"Removed {counted(len(ids), 'item')} from {source}."
        case Action.DELETE:
            delete_items(items=items)
            return f"Deleted {counted(len(ids), 'item')}."
    raise ValueError(f"{action} needs a deck.")


def _retag(item_ids: list[int], *, add: tuple[str, ...] = (), remove: tuple[str, ...] = ()) -> int:
    """Returns how many items changed. One with no room for the new tags is left as it is."""
    count = 0
    for batch in batches(item_ids):
        with transaction.atomic():
            changed = []
            for item in Item.objects.filter(id__in=batch).select_for_update(no_key=True):
                tags = joined_tags(tag for tag in (*item.tag_list, *add) if tag not in remove)
                if tags != item.tags and len(tags.split()) <= MAX_TAGS:
                    item.tags = tags
                    item.search_text = item.as_draft().search_text
                    changed.append(item)
            update_rows(changed, ("tags", "search_text"))
        count += len(changed)
    return count
