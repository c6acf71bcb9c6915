from datetime import timedelta

from django.utils import timezone
from django_q.tasks import async_task

from apps.content.batches import batches

from .models import Board
from .operations import refresh_board
from .outlook import Outlook

ACTIVE_FOR = timedelta(days=30)
BOARDS_A_JOB = 100


def refresh_active_boards() -> None:
    """Runs hourly. It only queues batches, so that no job nears the worker's time-out."""
    since = timezone.now().date() - ACTIVE_FOR
    active = Board.objects.filter(visited_on__gte=since, owner__is_active=True)
    for batch in batches(active.values_list("id", flat=True), BOARDS_A_JOB):
        async_task("apps.board.tasks.refresh_boards", batch)


def refresh_boards(board_ids: list[int]) -> None:
    for board in Board.objects.filter(id__in=board_ids).select_related("owner"):
        refresh_board(board=board, outlook=Outlook(board.owner, timezone.now()))
