"""The same items, as a note type and the HTML of its fields."""

from functools import partial
from typing import Annotated, Any
from uuid import UUID

from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import learner_lock
from apps.content.access import owned_word_deck
from apps.content.models import Item
from apps.library.access import owned_word
from apps.notes.sources import source_of
from apps.search.queries import find_items

from ..errors import InvalidInput
from ..note_types import NoteTypes
from ..notes import add_fields, change_fields
from ..reading import FieldsByName, Tags
from .inputs import Body
from .paging import Page, Paging, page_by_place, page_of
from .searching import Search, found_by

router = Router(tags=["notes"])


class NoteType(BaseModel):
    name: str
    fields: list[str]
    is_cloze: bool


class Note(BaseModel):
    id: Annotated[UUID, Field(description="The same as its item’s.")]
    note_type: str
    fields: Annotated[dict[str, str], Field(description="HTML as it was written, not cleaned.")]
    tags: list[str]


class NoteChange(Body):
    fields: Annotated[FieldsByName, Field(examples=[{"Front": "<b>der</b> Hund", "Back": "dog"}])]


class NewNote(NoteChange):
    deck: UUID
    note_type: str = "Basic"
    tags: Tags = []


@router.get("/note-types", response=Page[NoteType])
def list_note_types(request: LearnerRequest, paging: Query[Paging]) -> Any:
    shown = [
        {"name": each.name, "fields": each.fields, "is_cloze": each.note_type.is_cloze}
        for each in NoteTypes(request.user).by_name.values()
    ]
    return page_by_place(request, len(shown), paging, lambda places: shown[places])


@router.get("/notes", response=Page[Note], summary="List or search notes")
def list_notes(request: LearnerRequest, search: Query[Search]) -> Any:
    words = found_by(request, search, find_items).filter(kind=Item.Kind.WORD)
    show = partial(_shown, types=NoteTypes(request.user))
    return page_of(request, words.select_related("note__note_type"), search, show)


@router.post("/notes", response={201: Note})
def add_note(request: LearnerRequest, body: NewNote) -> Any:
    """It gets the cards that its type makes, even if another note says the same."""
    with learner_lock(request.user.pk):
        deck, types = owned_word_deck(request, body.deck), NoteTypes(request.user)
        if (named := types.named(body.note_type)) is None:
            raise InvalidInput.in_fields({"note_type": "You have no note type of that name."})
        source = named.filled(named.blank(), body.fields)
        item = add_fields(deck=deck, source=source, tags=body.tags, now=timezone.now())
        return _shown(owned_word(request, item.uuid), types)


@router.get("/notes/{item_id}", response=Note)
def get_note(request: LearnerRequest, item_id: UUID) -> Any:
    return _shown(owned_word(request, item_id), NoteTypes(request.user))


@router.patch("/notes/{item_id}", response=Note)
def change_note(request: LearnerRequest, item_id: UUID, body: NoteChange) -> Any:
    """Fields that are left out stay as they are. The card of a gap that goes waits in the bin."""
    with learner_lock(request.user.pk):
        item, types = owned_word(request, item_id), NoteTypes(request.user)
        old = source_of(item)
        source = types.of(old).filled(old, body.fields)
        change_fields(item=item, old=old, source=source, now=timezone.now())
        return _shown(owned_word(request, item_id), types)


def _shown(item: Item, types: NoteTypes) -> dict[str, Any]:
    source = source_of(item)
    named = types.of(source)
    return {
        "id": item.uuid,
        "note_type": named.name,
        "fields": named.values_in(source),
        "tags": item.tag_list,
    }
