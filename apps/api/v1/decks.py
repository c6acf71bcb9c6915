from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, StrictBool, StrictInt

from apps.accounts.http import LearnerRequest
from apps.accounts.languages import MAX_CODE_LENGTH
from apps.accounts.locking import learner_lock
from apps.content import models
from apps.content.access import owned_word_deck
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.queries import word_decks
from apps.leitner.models import MAX_DAILY_CARDS
from apps.library.forms.decks import DeckSettingsForm
from apps.memory.operations.binning import delete_deck, start_deletion
from apps.memory.operations.decks import create_deck, save_deck

from .inputs import OPTIONAL, Body, submitted
from .paging import Page, Paging, page_of

router = Router(tags=["decks"])

Name = Annotated[
    str, Field(min_length=1, max_length=MAX_DECK_NAME_LENGTH, description="`A::B` is B inside A.")
]
Language = Annotated[str, Field(max_length=MAX_CODE_LENGTH, examples=["de"])]
Limit = Annotated[StrictInt, Field(ge=0, le=MAX_DAILY_CARDS)]
Asks = Literal["forward", "reverse", "both"]
AskBy = Literal["flashcard", "typed", "choice"]


class Deck(BaseModel):
    id: UUID
    name: str
    front_language: str
    back_language: str
    asks: Asks
    ask_by: AskBy
    new_per_day: int | None
    reviews_per_day: int | None
    paused: bool
    archived: bool
    created_at: datetime


class DeckChange(Body):
    name: Name = OPTIONAL
    front_language: Language = OPTIONAL
    back_language: Language = OPTIONAL
    asks: Asks = OPTIONAL
    ask_by: AskBy = OPTIONAL
    new_per_day: Limit | None = OPTIONAL
    reviews_per_day: Limit | None = OPTIONAL
    paused: StrictBool = OPTIONAL


class NewDeck(DeckChange):
    name: Name


@router.get("/decks", response=Page[Deck])
def list_decks(request: LearnerRequest, paging: Query[Paging]) -> Any:
    return page_of(request, word_decks(request.user), paging, _shown)


@router.post("/decks", response={201: Deck})
def add_deck(request: LearnerRequest, body: NewDeck) -> Any:
    """Any deck above it that is missing is made too."""
    learner = request.user
    with learner_lock(learner.pk):
        blank = models.Deck(owner=learner, back_language=learner.native_language)
        form = submitted(partial(DeckSettingsForm, instance=blank), body.given)
        return _shown(create_deck(owner=learner, now=timezone.now(), **form.cleaned_data))


@router.get("/decks/{deck_id}", response=Deck)
def get_deck(request: LearnerRequest, deck_id: UUID) -> Any:
    return _shown(owned_word_deck(request, deck_id))


@router.patch("/decks/{deck_id}", response=Deck)
def change_deck(request: LearnerRequest, deck_id: UUID, body: DeckChange) -> Any:
    with learner_lock(request.user.pk):
        deck = owned_word_deck(request, deck_id)
        submitted(partial(DeckSettingsForm, instance=deck), body.given)
        save_deck(deck=deck)
        return _shown(deck)


@router.delete("/decks/{deck_id}", response={202: None, 204: None})
def remove_deck(request: LearnerRequest, deck_id: UUID) -> Any:
    """It goes to the bin with the decks inside it. For a large one that takes a while: 202."""
    deck, now = owned_word_deck(request, deck_id), timezone.now()
    if start_deletion(deck=deck, now=now):
        return Status(202, None)
    delete_deck(deck=deck, now=now)
    return Status(204, None)


def _shown(deck: models.Deck) -> dict[str, Any]:
    return {name: getattr(deck, name) for name in Deck.model_fields} | {"id": deck.uuid}
