from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from apps.accounts.http import LearnerRequest
from apps.accounts.storage.disks import database_file, free_bytes
from apps.accounts.storage.faults import last_refusal
from apps.admin_console.access import unlocked_only
from apps.admin_console.storage import backups
from apps.admin_console.storage.sizes import database_size


@unlocked_only
def storage(request: LearnerRequest) -> HttpResponse:
    file = database_file()
    context = {
        "size": database_size(),
        "temporary_free": free_bytes(settings.TEMPORARY_FOLDER),
        "last_refusal": last_refusal(),
        "sqlite": _about_sqlite(file) if file else None,
    }
    return render(request, "admin_console/storage.html", context)


def _about_sqlite(file: Path) -> dict[str, Any]:
    return {
        "free": free_bytes(file.parent),
        "backups": backups.daily_backups(file),
        "backup_folder": backups.backup_folder(file),
        "backup_days": settings.BACKUP_DAYS,
        "room_needed": backups.room_needed(file),
    }
