from datetime import datetime
from typing import Any

from .models import Job


def poller_context(job: Job, now: datetime, *, is_fragment: bool) -> dict[str, Any]:
    """For `jobs/_poller.html`, which sends `shown` back and is only redrawn when that differs."""
    is_silent = job.is_silent(now)
    shown = f"{job.changed_at.timestamp()}-{is_silent}"
    return {"job": job, "is_silent": is_silent, "shown": shown, "is_fragment": is_fragment}
