"""Items as plain text, written through the editor's form."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content import limits, models
from apps.content.access import owned_item, owned_word_deck
from apps.content.drafts import joined_tags
from apps.library.access import owned_word
from apps.library.forms.editor import SIDES, EditorForm
from apps.library.queries import words_of
from apps.memory.models import Card
from apps.memory.operations.binning import delete_items
from apps.memory.operations.items import move_items
from apps.notes.operations import add_note, edit_note
from apps.notes.rendering.formatting import as_html
from apps.notes.sources import source_of
from apps.notes.stock import BASIC
from apps.search.queries import find_items

from ..errors import InvalidInput
from ..reading import Tags
from .inputs import OPTIONAL, Body, submitted
from .paging import Page, page_of
from .searching import Search, found_by

router = Router(tags=["items"])

Text = Annotated[str, Field(max_length=limits.MAX_TEXT_LENGTH)]
Answers = Annotated[
    list[Annotated[str, Field(max_length=limits.MAX_ACCEPTED_LENGTH)]],
    Field(max_length=limits.MAX_ACCEPTED_ANSWERS),
]


class Item(BaseModel):
    id: UUID
    number: Annotated[int, Field(description="Its note id in Anki and AnkiConnect.")]
    kind: Literal["word", "factor", "tidbit"]
    front: str
    back: str
    reading: str
    notes: str
    accepted: list[str]
    accepted_fronts: list[str]
    tags: list[str]
    decks: list[UUID]
    cards: list[UUID]
    created_at: datetime
    edited_at: datetime


class ItemChange(Body):
    deck: Annotated[UUID, Field(description="The one deck that is to hold it.")] = OPTIONAL
    front: Annotated[Text, Field(description="`{{c1::this}}` makes a gap.")] = OPTIONAL
    back: Text = OPTIONAL
    reading: Annotated[str, Field(max_length=limits.MAX_READING_LENGTH)] = OPTIONAL
    notes: Text = OPTIONAL
    accepted: Annotated[Answers, Field(description="Other right backs.")] = OPTIONAL
    accepted_fronts: Answers = OPTIONAL
    tags: Tags = OPTIONAL


class NewItem(ItemChange):
    deck: UUID
    front: Annotated[Text, Field(min_length=1, description="`{{c1::this}}` makes a gap.")]
    back: Annotated[Text, Field(description="Needed unless the front has a gap.")] = OPTIONAL


@router.get("/items", response=Page[Item], summary="List or search items")
def list_items(request: LearnerRequest, search: Query[Search]) -> Any:
    return page_of(request, _with_links(found_by(request, search, find_items)), search, _shown)


@router.post("/items", response={200: Item, 201: Item})
def add_item(request: LearnerRequest, body: NewItem) -> Any:
    """If one has the same front, back and reading, it joins the deck as it is instead: 200."""
    with learner_lock(request.user.pk):
        deck = owned_word_deck(request, body.deck)
        form = submitted(partial(EditorForm, deck=deck), _as_fields(body.given))
        status = 200 if _is_known(request.user, form.edit.item) else 201
        [item_id] = add_note(edit=form.edit, deck=deck, now=timezone.now()).item_ids
        return Status(status, _read(item_id))


@router.get("/items/{item_id}", response=Item)
def get_item(request: LearnerRequest, item_id: UUID) -> Any:
    return _read(owned_item(request, item_id).pk)


@router.patch("/items/{item_id}", response=Item)
def change_item(request: LearnerRequest, item_id: UUID, body: ItemChange) -> Any:
    """The text of an item with gaps, or with an imported note type, is changed as a note."""
    now = timezone.now()
    with learner_lock(request.user.pk):
        item = owned_word(request, item_id)
        # A side that is sent back as it was read keeps its formatting.
        sent_back = [name for name in SIDES if getattr(body, name) == getattr(item, name)]
        changes = {name: value for name, value in body.given.items() if name not in sent_back}
        if changes.keys() - {"deck"}:
            fields = _changed_fields(item, changes)
            edit_note(edit=submitted(partial(EditorForm, instance=item), fields).edit, now=now)
        if "deck" in changes:
            items, target = (
                request.user.items.filter(pk=item.pk),
                owned_word_deck(request, body.deck),
            )
            move_items(items=items, source=None, target=target, now=now)
        return _read(item.pk)


@router.delete("/items/{item_id}", response={204: None})
def remove_item(request: LearnerRequest, item_id: UUID) -> None:
    """It leaves every deck, and waits in the bin with its history."""
    with learner_lock(request.user.pk):
        items = request.user.items.filter(pk=owned_word(request, item_id).pk)
        delete_items(learner=request.user, items=items, now=timezone.now())


def _is_known(learner: Learner, item: models.Item) -> bool:
    return words_of(learner).filter(fingerprint=item.as_draft().fingerprint).exists()


def _changed_fields(item: models.Item, changes: dict[str, Any]) -> dict[str, Any]:
    source = source_of(item)
    if source.note_type == BASIC:
        return _as_fields(changes)
    # Beside fields of its own an item has notes, which are text. With gaps they are a field.
    as_text = {"notes": changes.pop("notes")} if source.sides is None and "notes" in changes else {}
    if in_fields := changes.keys() & SIDES:
        problem = f"It is made from a note’s fields. Change those at notes/{item.uuid}."
        raise InvalidInput.in_fields(dict.fromkeys(sorted(in_fields), problem))
    return _as_fields(changes) | as_text


def _as_fields(values: dict[str, Any]) -> dict[str, Any]:
    """As the editor would send them."""
    writers: dict[str, Callable[[Any], str]] = {
        **dict.fromkeys(SIDES, lambda text: as_html(text.replace("\r\n", "\n"))),
        **dict.fromkeys(("accepted", "accepted_fronts"), "\n".join),
        "tags": joined_tags,
        "reading": str,
    }
    fields = {name: write(values[name]) for name, write in writers.items() if name in values}
    return fields | {"format": "html"}


def _with_links(items: QuerySet[models.Item]) -> QuerySet[models.Item]:
    return items.prefetch_related(
        Prefetch("decks", models.Deck.objects.only("uuid").order_by("id")),
        Prefetch("cards", Card.objects.only("uuid", "item").order_by("id")),
    )


def _read(item_id: int) -> dict[str, Any]:
    return _shown(_with_links(models.Item.objects.all()).get(pk=item_id))


def _shown(item: models.Item) -> dict[str, Any]:
    return {name: getattr(item, name) for name in Item.model_fields} | {
        "id": item.uuid,
        "tags": item.tag_list,
        "decks": [deck.uuid for deck in item.decks.all()],
        "cards": [card.uuid for card in item.cards.all()],
    }
