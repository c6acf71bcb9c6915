from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.memory.operations.clock import recover_from_clock
from apps.practice.models import Session

from .models import Activity, Board
from .outlook import Outlook
from .snapshots import Snapshot
from .sources import SOURCES


def on_login(*, user: Learner, **signal: Any) -> None:
    visit_board(outlook=Outlook(user, timezone.now()))


def visit_board(*, outlook: Outlook) -> Board:
    recover_from_clock(learner=outlook.learner, now=outlook.now)
    board = _board_of(outlook.learner, outlook.now)
    refresh_board(board=board, outlook=outlook)
    return board


def refresh_board(*, board: Board, outlook: Outlook, types: Iterable[str] = SOURCES) -> None:
    snapshots = {
        (type_, reference): snapshot
        for type_ in types
        for reference, snapshot in SOURCES[type_](outlook).items()
    }
    # Most visits change nothing, and need not wait for the database behind someone's import.
    shown = {key: activity.snapshot for key, activity in _stored(board, types).items()}
    if shown == {key: asdict(snapshot) for key, snapshot in snapshots.items()}:
        return
    with learner_lock(board.owner_id):
        stored = _stored(board, types)
        for (type_, reference), snapshot in snapshots.items():
            mode = Activity.Mode.UNIQUE if reference else Activity.Mode.SINGLETON
            new = Activity(board=board, type=type_, reference=reference, mode=mode)
            _update(stored.pop((type_, reference), new), snapshot, outlook.now)
        for gone in stored.values():
            gone.delete()


def consume_toast_of(*, session: Session, now: datetime) -> None:
    if session.kind in SOURCES:
        board = _board_of(session.owner, now)
        refresh_board(board=board, outlook=Outlook(session.owner, now), types=[session.kind])
        started = board.activities.filter(type=session.kind, reference=session.reference)
        consume(activities=started, now=now)


def consume(*, activities: QuerySet[Activity], now: datetime) -> None:
    activities.update(state=Activity.State.IDLE, consumed=F("snapshot"), updated_at=now)


def _board_of(learner: Learner, now: datetime) -> Board:
    today = learner.study_date(now)
    if board := Board.objects.filter(owner=learner, visited_on=today).first():
        return board
    with learner_lock(learner.pk):
        return Board.objects.update_or_create(owner=learner, defaults={"visited_on": today})[0]


def _stored(board: Board, types: Iterable[str]) -> dict[tuple[str, UUID | None], Activity]:
    return {(each.type, each.reference): each for each in board.activities.filter(type__in=types)}


def _update(activity: Activity, snapshot: Snapshot, now: datetime) -> None:
    if activity.snapshot == asdict(snapshot):
        return
    if snapshot.due == 0:
        activity.consumed = None
    consumed = Snapshot(**activity.consumed) if activity.consumed else None
    has_news = snapshot.has_news_since(consumed)
    activity.state = Activity.State.TOASTED if has_news else Activity.State.IDLE
    activity.snapshot = asdict(snapshot)
    activity.updated_at = now
    activity.save()
