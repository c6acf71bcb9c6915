"""A lesson's attempts as events: one for each tidbit in each answer."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from apps.practice.grading import SCORES
from apps.practice.models import Judgement, Verdict

from ..models import Lesson

FORMAT_VERSION = 1


def events_of(lesson: Lesson) -> Iterator[dict[str, Any]]:
    judgements = judgements_in(lesson).order_by("attempt__answered_at", "attempt", "row")
    return (event_of(judgement, lesson) for judgement in judgements.iterator(chunk_size=200))


def judgements_in(lesson: Lesson) -> QuerySet[Judgement]:
    return (
        Judgement.objects.filter(card__item__entries__deck=lesson.deck, superseded=False)
        .filter(Q(verdict__in=SCORES) | Q(attempt__skipped=True))
        .select_related("card__item", "attempt__exercise__session")
    )


def event_of(judgement: Judgement, lesson: Lesson) -> dict[str, Any]:
    attempt, exercise = judgement.attempt, judgement.attempt.exercise
    return {
        "version": FORMAT_VERSION,
        "event_id": judgement.uuid,
        "session_id": exercise.session.uuid,
        "tidbit_id": judgement.card.item.uuid,
        "template_id": exercise.content.get("template_id", exercise.type),
        "learner_id": lesson.deck.owner.uuid,
        "timestamp": attempt.answered_at,
        "raw_response": attempt.response,
        "score": SCORES.get(Verdict(judgement.verdict)),
        "exercise_score": attempt.score,
        "response_time_ms": attempt.latency_ms,
        "hint_used": attempt.hint_used,
        "timed_out": attempt.timed_out,
        "confidence": attempt.confidence or None,
        "signal": judgement.signal,
        "exercise_config": exercise.content.get("config", {}),
    }
