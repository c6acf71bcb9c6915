"""The temporary folder, and how long the daily backups of a SQLite database are kept."""

import re
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from .environment import variable

# Python takes the first folder in which it can write. Asked now, it tells every process the same.
try:
    TEMPORARY_FOLDER = Path(tempfile.gettempdir())
except FileNotFoundError:
    TEMPORARY_FOLDER = Path(variable("TMPDIR") or "/tmp")

_days = variable("MNEMO_BACKUP_DAYS") or "3"
if not re.fullmatch(r"[0-9]{1,3}", _days):
    raise ImproperlyConfigured(
        f"MNEMO_BACKUP_DAYS must be a whole number from 0 to 999, not {_days!r}."
    )
BACKUP_DAYS = int(_days)
