"""A local server answers one call at a time, so a call may wait behind another of ours."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from .endpoint import is_openai
from .models import GenerationRun

MAX_CALLS_AHEAD = 3
# A command that is killed leaves its run marked as running.
MAX_RUN_AGE = timedelta(hours=1)


def seconds_allowed(run: GenerationRun) -> float:
    """The time for one call, and as much again for each other run that is under way."""
    others = GenerationRun.objects.exclude(pk=run.pk).filter(
        status=GenerationRun.Status.RUNNING, started_at__gt=timezone.now() - MAX_RUN_AGE
    )
    ahead = 0 if is_openai() else others[:MAX_CALLS_AHEAD].count()
    return float(settings.MODEL_TIMEOUT * (1 + ahead))


def most_seconds_allowed() -> float:
    return float(settings.MODEL_TIMEOUT * (1 + MAX_CALLS_AHEAD))
