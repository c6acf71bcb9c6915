from django.utils import timezone
from django_q.tasks import async_task

from apps.accounts.storage.disks import database_file
from apps.accounts.storage.reserve import fill_reserve, shrink_log

from .backups import keep_daily_backups
from .sizes import measure_large_sqlite

# Both the copy and the measuring read the whole database. The queue hands a job out again at 300.
UPKEEP_SECONDS = 280


def queue_upkeep() -> None:
    if database_file():
        async_task("apps.admin_console.storage.tasks.upkeep", timeout=UPKEEP_SECONDS)


def upkeep() -> None:
    """Hourly, so that a machine that is on for part of the day still gets its backup."""
    if file := database_file():
        shrink_log()
        fill_reserve()
        keep_daily_backups(file, timezone.now().date())
        measure_large_sqlite(file)
