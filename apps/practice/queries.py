from dataclasses import dataclass
from datetime import datetime
from typing import Any

from apps.accounts.days import day_start
from apps.accounts.models import Learner
from apps.content.models import Item
from apps.memory.sides import sides_of

from .exercises.typed import Typed
from .figures import Figures
from .history import History
from .models import Attempt, Judgement, Method, Session, Verdict
from .registry import exercise_types

MOST_MISSES_LISTED = 20


@dataclass(frozen=True)
class Tally:
    answers: int
    first: Figures
    """Of each card's first answer: the second is given with the first in mind."""
    minutes: int
    missed: list[Item]


def tally(history: History) -> Tally:
    tested = [turn for turn in history.turns if turn.verdict != Verdict.NOT_TESTED]
    first = {turn.card_id: turn.verdict for turn in reversed(tested)}
    missed = [card_id for card_id, verdict in first.items() if verdict == Verdict.WRONG]
    return Tally(
        answers=len(history.turns),
        first=Figures.of(first.values()),
        minutes=max(1, round(history.seconds / 60)),
        missed=items_to_list(missed),
    )


def items_to_list(missed_card_ids: list[int]) -> list[Item]:
    return list(Item.objects.filter(cards__in=missed_card_ids[-MOST_MISSES_LISTED:]).distinct())


def unfinished_today(learner: Learner, now: datetime, **fields: Any) -> Session | None:
    """The latest session with those fields that began on this study day and has not ended."""
    today = day_start(learner.study_date(now), learner.zone)
    return learner.sessions.filter(ended_at=None, started_at__gte=today, **fields).last()


def answer_to_keep(judgement: Judgement) -> str:
    """What the learner typed and says was right, unless the item accepts it already."""
    attempt = judgement.attempt
    says_right = (judgement.method, judgement.verdict) == (Method.OVERTURNED, Verdict.CORRECT)
    if not says_right or attempt.exercise.type != Typed.name:
        return ""
    typed: str = attempt.response.get("answer", "")
    sides = sides_of(judgement.card)
    return "" if typed in (sides.answer.text, *sides.accepted) else typed


def answer_awaiting_next(session: Session) -> Attempt | None:
    """The answer whose verdict is on screen until the learner presses Next."""
    asked = session.exercises.filter(withdrawn=False)
    last = asked.select_related("attempt").order_by("position").last()
    if session.ended_at or last is None or not exercise_types()[last.type].verdict_template:
        return None
    return getattr(last, "attempt", None)
