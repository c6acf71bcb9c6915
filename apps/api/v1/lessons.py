from datetime import datetime
from functools import partial
from typing import Annotated, Any
from uuid import UUID

from ninja import Query, Router
from pydantic import BaseModel, Field

from apps.accounts.http import LearnerRequest
from apps.lessons import models
from apps.lessons.creation.access import owned_lesson
from apps.lessons.creation.queries import lessons_of
from apps.lessons.study.events import event_of, judgements_in

from .paging import Page, Paging, page_of

router = Router(tags=["lessons"])


class Lesson(BaseModel):
    id: Annotated[UUID, Field(description="Also finds its items, as their `deck`.")]
    name: str
    form: str
    goal: str
    created_at: datetime


class Event(BaseModel):
    """One tidbit in one answer, as in the lesson’s own download."""

    version: int
    event_id: UUID
    session_id: UUID
    tidbit_id: UUID
    template_id: str
    learner_id: UUID
    timestamp: datetime
    raw_response: Any
    score: float | None
    exercise_score: float | None
    response_time_ms: int
    hint_used: bool
    timed_out: bool
    confidence: str | None
    signal: str
    exercise_config: dict[str, Any]


@router.get("/lessons", response=Page[Lesson])
def list_lessons(request: LearnerRequest, paging: Query[Paging]) -> Any:
    return page_of(request, lessons_of(request.user), paging, _shown)


@router.get("/lessons/{deck_id}/events", response=Page[Event])
def list_attempt_events(request: LearnerRequest, deck_id: UUID, paging: Query[Paging]) -> Any:
    """In the order in which they were marked. A corrected verdict is a new event."""
    lesson = owned_lesson(request, deck_id)
    return page_of(request, judgements_in(lesson), paging, partial(event_of, lesson=lesson))


def _shown(lesson: models.Lesson) -> dict[str, Any]:
    deck = lesson.deck
    return {
        "id": deck.uuid,
        "name": deck.name,
        "form": lesson.form,
        "goal": lesson.goal,
        "created_at": deck.created_at,
    }
