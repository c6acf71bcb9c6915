import time
from datetime import timedelta

from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.pauses import with_rests

from .models import Board
from .operations import refresh_board
from .outlook import Outlook

ACTIVE_FOR = timedelta(days=30)
BOARDS_A_JOB = 100
SECONDS_PER_JOB = 3
SECONDS_OF_REST = 30 * 60
"""The most that a round may rest in all, so that it is over before the next."""


def refresh_active_boards(after_id: int = 0) -> None:
    """Runs hourly. It does a few, and queues itself for the rest behind whatever is waiting."""
    stop_at = time.monotonic() + SECONDS_PER_JOB
    since = timezone.now().date() - ACTIVE_FOR
    active = Board.objects.filter(visited_on__gte=since, owner__is_active=True)
    boards = active.filter(id__gt=after_id).select_related("owner").order_by("id")[:BOARDS_A_JOB]
    last_id = None
    try:
        for board in with_rests(boards, longest=SECONDS_OF_REST / max(active.count(), 1)):
            last_id = board.pk
            refresh_board(board=board, outlook=Outlook(board.owner, timezone.now()))
            if time.monotonic() > stop_at:
                break
    finally:  # A board that fails does not hold up those after it.
        if last_id and active.filter(id__gt=last_id).exists():
            async_task("apps.board.tasks.refresh_active_boards", last_id)
