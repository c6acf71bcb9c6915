from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from apps.accounts.storage.disks import database_file
from apps.admin_console.storage.problems import current_problems

register = template.Library()


@register.inclusion_tag("admin_console/_storage_problems.html")
def storage_problems() -> dict[str, Any]:
    return {
        "problems": [problem.name for problem in current_problems(timezone.now())],
        "temporary_folder": settings.TEMPORARY_FOLDER,
    }


@register.simple_tag
def backup_days() -> int:
    return settings.BACKUP_DAYS if database_file() else 0
