"""For the first release's database and account files, with the models of the given registry."""

from django.apps.registry import Apps
from django.db.models import Exists, OuterRef


def mark_extra_entries(registry: Apps, **owned: int) -> None:
    """Each but the first of an item's."""
    entries = registry.get_model("content.DeckItem")._base_manager
    has_earlier = Exists(entries.filter(item=OuterRef("item"), id__lt=OuterRef("id")))
    of_owner = {f"item__{name}": value for name, value in owned.items()}
    entries.filter(has_earlier, **of_owner).update(is_extra=True)
