"""Which parts one press of Study has been through. It is kept in the browser's session.

It decides only what is offered next. What is left always comes from the plan, so another device
simply presses Study again.
"""

from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Sum
from pydantic import BaseModel

from apps.accounts.models import Learner
from apps.practice.models import Attempt, Session

from .plan import Part, Plan

KEY = "sitting"
SHORT_MINUTES = 5


class Sitting(BaseModel):
    day: int
    seconds: int | None = None
    """All the time that the learner has."""
    sessions: dict[str, str] = {}
    """Their UUIDs, by the key of each part that was begun."""
    began_at: datetime

    @classmethod
    def kept_in(cls, store: SessionBase, day: int) -> "Sitting | None":
        sitting = cls.model_validate(store[KEY]) if KEY in store else None
        return sitting if sitting and sitting.day == day else None

    def keep_in(self, store: SessionBase) -> None:
        store[KEY] = self.model_dump(mode="json")

    def holds(self, session: Session) -> bool:
        return str(session.uuid) in self.sessions.values()

    def next_part(self, plan: Plan, learner: Learner) -> tuple[Part, int | None] | None:
        """With how much of it there is time for, if that is not all."""
        left = None if self.seconds is None else self.seconds - self._seconds_spent(learner)
        for part in (each for each in plan.parts if each.key not in self.sessions):
            if left is None or left >= part.seconds:
                return part, None
            if (fitting := part.as_many_as_fit(left)) > 0:
                return part, fitting
        return None

    def _seconds_spent(self, learner: Learner) -> int:
        answers = Attempt.objects.filter(
            exercise__session__owner=learner,
            exercise__session__uuid__in=self.sessions.values(),
            answered_at__gte=self.began_at,
        )
        return int(answers.aggregate(total=Sum("latency_ms", default=0))["total"]) // 1000
