"""Writes to items and decks alone. What must keep cards in step is in `memory.operations`."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any
from uuid import uuid4

from django.db.models import Max

from apps.accounts.models import Learner

from .batches import BATCH_SIZE, batches
from .bulk import insert_rows
from .drafts import ItemDraft, joined_tags
from .limits import MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH
from .models import Deck, DeckItem, Direction, Item, Media

DRAFT_FIELDS = (
    *("front", "back", "reading", "accepted", "accepted_fronts"),
    *("notes", "tags", "origin", "run_id", "faces", "choices", "rubric", "search_text"),
)


def find_or_create_items(
    *,
    owner: Learner,
    drafts: Sequence[ItemDraft],
    kind: Item.Kind,
    languages: tuple[str, str],
    now: datetime,
) -> list[int]:
    """The item id of each draft, in order. Call it under the owner's lock."""
    fingerprints = [draft.fingerprint for draft in drafts]
    own = owner.items.filter(kind=kind).values_list("fingerprint", "id")
    # For a long list, reading all the learner's items is quicker than asking for each.
    ids = dict(own if len(drafts) > BATCH_SIZE else own.filter(fingerprint__in=fingerprints))
    newest = Item.with_bin.aggregate(id=Max("id", default=0))["id"]
    missing: dict[int, ItemDraft] = {}
    for fingerprint, draft in zip(fingerprints, drafts, strict=True):
        if fingerprint not in ids:
            missing.setdefault(fingerprint, draft)
    columns = _columns(missing.values())
    insert_rows(
        Item,
        ("uuid", "fingerprint", *columns),
        zip((uuid4().hex for _ in missing), missing, *columns.values(), strict=True),
        owner_id=owner.pk,
        kind=kind,
        front_language=languages[0],
        back_language=languages[1],
        created_at=now,
    )
    ids.update(own.filter(id__gt=newest))
    return [ids[fingerprint] for fingerprint in fingerprints]


def append_entries(*, deck: Deck, item_ids: Iterable[int]) -> list[int]:
    """Puts items at the end of the deck, and returns those it did not hold yet."""
    joining = dict.fromkeys(item_ids)
    span = min(joining, default=0), max(joining, default=0)
    for held in deck.entries.filter(item__id__range=span).values_list("item", flat=True):
        joining.pop(held, None)
    last = deck.entries.aggregate(last=Max("position", default=0))["last"]
    insert_rows(DeckItem, ("position", "item"), enumerate(joining, last + 1), deck_id=deck.pk)
    return list(joining)


def accept_answer(*, item: Item, direction: str, answer: str) -> bool:
    """Keeps an answer as right for that direction. False if the item has no room for it."""
    if direction in item.faces and direction not in Direction.values:
        accepted = item.faces[direction].setdefault("accepted", [])
    else:
        accepted = item.accepted_fronts if direction == Direction.REVERSE else item.accepted
    if answer not in accepted:
        if len(answer) > MAX_ACCEPTED_LENGTH or len(accepted) >= MAX_ACCEPTED_ANSWERS:
            return False
        accepted.append(answer)
        item.save()
    return True


def free_media(media_ids: Iterable[int]) -> None:
    for batch in batches(media_ids):
        Media.objects.filter(id__in=batch, attachments=None).delete()


def _columns(drafts: Collection[ItemDraft]) -> dict[str, list[Any]]:
    """Each field's values. Most fields are empty in every draft, and are left to their default."""
    columns = {name: list(map(attrgetter(name), drafts)) for name in DRAFT_FIELDS}
    if any(columns["tags"]):
        columns["tags"] = list(map(joined_tags, columns["tags"]))
    return {name: values for name, values in columns.items() if any(values)}
