from dataclasses import asdict
from datetime import date
from typing import Annotated, Any, Literal
from uuid import UUID

from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field, StrictBool, StrictInt

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import learner_lock
from apps.leitner.planners.review import DailyReview
from apps.library.access import owned_card
from apps.memory import models
from apps.memory.operations.manual import set_suspended
from apps.memory.operations.marks import flag_card
from apps.memory.sides import sides_of
from apps.practice.history import History
from apps.practice.models import Session
from apps.search.queries import find_cards

from .inputs import OPTIONAL, Body
from .paging import Page, Paging, page_by_place, page_of
from .searching import Search, found_by

router = Router(tags=["cards"])

Flag = Annotated[StrictInt, Field(ge=0, le=max(models.Card.Flag), description="As in Anki.")]


class Side(BaseModel):
    text: str
    html: Annotated[str, Field(description="Cleaned. Empty if the text says it all.")]
    language: str
    reading: str


class Card(BaseModel):
    id: UUID
    item: UUID
    variant: Annotated[str, Field(examples=["forward", "reverse", "cloze 1"])]
    prompt: Side
    answer: Side
    status: Literal["new", "active", "mastered", "suspended"]
    due: Annotated[date | None, Field(description="The learner’s day, which starts at 04:00.")]
    interval: Annotated[int, Field(description="In days.")]
    reviews: int
    misses: int
    flag: Flag


class CardChange(Body):
    suspended: StrictBool = OPTIONAL
    flag: Flag = OPTIONAL


@router.get("/cards", response=Page[Card], summary="List or search cards")
def list_cards(request: LearnerRequest, search: Query[Search]) -> Any:
    cards = found_by(request, search, find_cards, item_field="item")
    return page_of(request, cards.select_related("item"), search, shown_card)


@router.get("/cards/{card_id}", response=Card)
def get_card(request: LearnerRequest, card_id: UUID) -> Any:
    return shown_card(owned_card(request, card_id))


@router.patch("/cards/{card_id}", response=Card)
def change_card(request: LearnerRequest, card_id: UUID, body: CardChange) -> Any:
    learner, now = request.user, timezone.now()
    with learner_lock(learner.pk):
        pk = owned_card(request, card_id).pk
        if "suspended" in body.given:
            set_suspended(learner=learner, card_id=pk, suspended=body.suspended, at=None, now=now)
        if "flag" in body.given:
            flag_card(learner=learner, card_id=pk, flag=body.flag)
        return shown_card(owned_card(request, card_id))


@router.get("/due", response=Page[Card], summary="List what is due")
def list_due(request: LearnerRequest, paging: Query[Paging]) -> Any:
    """What today’s review would ask, in order: due cards up to the daily limits, then new ones.

    An answered card leaves the list, so after answering ask for the first page again.
    """
    planner, now, nothing_yet = DailyReview(), timezone.now(), History([], None, 1)
    session = Session(owner=request.user, kind=planner.kind, started_at=now)

    def show(places: slice) -> list[dict[str, Any]]:
        plans = planner.fresh(session, nothing_yet, now, count=places.stop, in_hand=())
        return [shown_card(plan.card) for plan in plans[places]]

    return page_by_place(request, planner.expected(session, nothing_yet, now), paging, show)


def shown_card(card: models.Card) -> dict[str, Any]:
    sides = sides_of(card)
    names = ("variant", "status", "interval", "reviews", "misses", "flag")
    return {name: getattr(card, name) for name in names} | {
        "id": card.uuid,
        "item": card.item.uuid,
        "prompt": asdict(sides.prompt),
        "answer": asdict(sides.answer),
        "due": card.due_on,
    }
