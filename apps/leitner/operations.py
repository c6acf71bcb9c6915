from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.practice.models import Session
from apps.practice.operations.sessions import return_to, start_session
from apps.practice.queries import unfinished_today
from apps.practice.registry import batch_planners

from .models import ReviewSettings


def on_login(*, user: Learner, **signal: Any) -> None:
    if not ReviewSettings.objects.filter(owner=user).exists():
        with learner_lock(user.pk):
            ReviewSettings.objects.get_or_create(owner=user)


def open_session(
    *,
    learner: Learner,
    kind: str,
    now: datetime,
    deck: Deck | None = None,
    reference: UUID | None = None,
    options: dict[str, Any] | None = None,
) -> Session:
    """Carries on with today's unfinished session of that sort, so its missed cards return."""
    options = options or {}
    sort: dict[str, Any] = {"kind": kind, "deck": deck, "reference": reference}
    same_mode = {"options__mode": options["mode"]} if "mode" in options else {}
    with learner_lock(learner.pk):
        if session := unfinished_today(learner, now, **sort, **same_mode):
            session.options = options
            session.save(update_fields=["options"])
            return return_to(session=session, now=now)
        moves_cards = batch_planners()[kind].moves_cards
        return start_session(
            learner=learner, now=now, options=options, moves_cards=moves_cards, **sort
        )


def plan_catch_up(*, learner: Learner, days: int, now: datetime) -> None:
    """Spreads what is due over some days, today included. No days drops the plan."""
    until = learner.study_date(now) + timedelta(days=days - 1) if days else None
    change_settings(learner=learner, catch_up_until=until)


def change_settings(*, learner: Learner, **values: Any) -> None:
    with learner_lock(learner.pk):
        ReviewSettings.objects.update_or_create(owner=learner, defaults=values)
