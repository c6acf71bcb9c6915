from datetime import UTC, datetime
from http import HTTPStatus
from random import Random
from typing import Annotated, Any, Literal, Self
from uuid import UUID, uuid5

from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Status
from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    model_validator,
)

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.leitner.planners.review import DailyReview
from apps.library.access import owned_card_with_bin
from apps.memory import models
from apps.memory.operations.clock import recover_from_clock
from apps.memory.schedulers import Rating
from apps.practice.exercises.base import TryAgain
from apps.practice.exercises.flashcard import Flashcard
from apps.practice.exercises.typed import Typed
from apps.practice.matching import MAX_ANSWER_LENGTH
from apps.practice.models import Attempt, Session
from apps.practice.operations.answers import InvalidAnswer, submit_answer, void_answer
from apps.practice.operations.sessions import exercise_from
from apps.practice.planning import Plan

from ..errors import ApiError, InvalidInput
from .cards import Card, shown_card
from .inputs import OPTIONAL, Body

router = Router(tags=["answers"])

# An earlier time comes from a clock that was never set.
EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
MAX_MILLISECONDS = 2**31 - 1


def _spelt_out(value: object) -> object:
    """Seconds and milliseconds are too easily taken for each other."""
    if not (isinstance(value, str) and "T" in value.upper()):
        raise ValueError("write it as 2026-03-02T12:00:00Z")
    return value


class NewAnswer(Body):
    model_config = ConfigDict(
        json_schema_extra={"oneOf": [{"required": ["rating"]}, {"required": ["typed"]}]}
    )

    id: Annotated[UUID, Field(description="Make a random one, and keep it for any retry.")]
    card: UUID
    answered_at: Annotated[
        AwareDatetime,
        BeforeValidator(_spelt_out),
        Field(description="It counts as of then. A time in the future counts as now."),
    ]
    rating: Annotated[
        StrictInt,
        Field(ge=min(Rating), le=max(Rating), description="1 again, 2 hard, 3 good, 4 easy."),
    ] = OPTIONAL
    typed: Annotated[
        str, Field(max_length=MAX_ANSWER_LENGTH, description="For Mnemo to check.")
    ] = OPTIONAL
    latency_ms: Annotated[StrictInt, Field(ge=0, le=MAX_MILLISECONDS)] = 0

    @model_validator(mode="after")
    def _is_rated_or_typed(self) -> Self:
        if ("rating" in self.model_fields_set) == ("typed" in self.model_fields_set):
            raise ValueError("give either a rating or what was typed")
        if self.answered_at < EARLIEST:
            raise ValueError(f"answered_at is before {EARLIEST.year}")
        return self


class Answer(BaseModel):
    id: UUID
    answered_at: datetime
    received_at: datetime
    verdict: Literal["correct", "close", "wrong", "ungraded", "not_tested"]
    undone: bool
    card: Annotated[Card | None, Field(description="As it stands now.")]


@router.post("/answers", response={200: Answer, 201: Answer})
def add_answer(request: LearnerRequest, body: NewAnswer) -> Any:
    """It counts once. Sent again with the same id, it changes nothing: 200."""
    with learner_lock(request.user.pk):
        card = owned_card_with_bin(request, body.card)
        earlier = Attempt.objects.select_related("exercise").filter(uuid=body.id).first()
        if earlier is None:
            return Status(201, _shown(_answer(request.user, card, body, timezone.now())))
        if earlier.exercise.card_id != card.pk:
            raise ApiError(HTTPStatus.CONFLICT, "An answer to another card has this id.")
        return Status(200, _shown(earlier))


@router.get("/answers/{attempt_id}", response=Answer)
def get_answer(request: LearnerRequest, attempt_id: UUID) -> Any:
    return _shown(_owned_answer(request, attempt_id))


@router.delete("/answers/{attempt_id}", response={204: None})
def undo_answer(request: LearnerRequest, attempt_id: UUID) -> None:
    """Its card is left as if it had not been given. The log keeps both."""
    with learner_lock(request.user.pk):
        void_answer(exercise=_owned_answer(request, attempt_id).exercise, now=timezone.now())


def _owned_answer(request: LearnerRequest, attempt_id: UUID) -> Attempt:
    answers = Attempt.objects.filter(exercise__session__owner=request.user)
    return get_object_or_404(answers.select_related("exercise__session"), uuid=attempt_id)


def _answer(learner: Learner, card: models.Card, body: NewAnswer, now: datetime) -> Attempt:
    is_typed = "typed" in body.given
    if is_typed and not Typed().applies_to(card):
        raise InvalidInput.in_fields({"typed": "This card’s answer cannot be typed. Rate it."})
    given_at = min(body.answered_at, now)
    options = {"deck": card.review_deck, "four_buttons": True}
    plan = Plan(Typed.name if is_typed else Flashcard.name, card, options)
    exercise = exercise_from(
        plan, _session_of_day(learner, given_at, now), now, Random(body.id.int)
    )
    exercise.shown_at = given_at
    fields = {"answer_id": body.id, "answered_at": given_at, "latency_ms": body.latency_ms}
    fields |= {"answer": body.typed, "rating": body.rating}
    try:
        return submit_answer(exercise=exercise, answer=fields, now=now)
    except (InvalidAnswer, TryAgain) as refusal:
        raise InvalidInput(" ".join(refusal.args)) from refusal


def _session_of_day(learner: Learner, at: datetime, now: datetime) -> Session:
    """A day's answers are one review. It has ended, so that no page offers to carry on with it."""
    session, is_new = learner.sessions.get_or_create(
        uuid=uuid5(learner.uuid, f"API {learner.study_date(at)}"),
        defaults={"kind": DailyReview.kind, "started_at": at, "ended_at": at},
    )
    if is_new:
        recover_from_clock(learner=learner, now=now)
    return session


def _shown(attempt: Attempt) -> dict[str, Any]:
    cards = models.Card.with_bin.select_related("item")
    card = cards.filter(exercises=attempt.exercise).first()
    names = ("answered_at", "received_at", "verdict", "undone")
    return {name: getattr(attempt, name) for name in names} | {
        "id": attempt.uuid,
        "card": shown_card(card) if card else None,
    }
