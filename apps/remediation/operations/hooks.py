"""Memory hooks are seen with every answer, as notes are, but by their owner alone."""

from apps.content.limits import MAX_TEXT_LENGTH
from apps.content.models import Item


def add_hook(*, item: Item, hook: str) -> None:
    """Grammar takes none, since what it shows is its bundle's."""
    known = item.notes_and_hooks
    has_room = len(known) + len(hook) < MAX_TEXT_LENGTH
    if hook not in known and has_room and item.kind != Item.Kind.FACTOR:
        set_hooks(item=item, hooks=f"{item.hooks}\n{hook}".strip())


def set_hooks(*, item: Item, hooks: str) -> None:
    item.hooks = hooks
    item.save(update_fields=["hooks", "search_text"])
