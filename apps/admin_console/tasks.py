"""The hourly purge. docs/privacy.md states these periods."""

from contextlib import suppress
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone
from django_q.models import Failure

from apps.accounts.erasure.rows import delete_batch
from apps.accounts.models import Learner, Submission, Tally
from apps.accounts.operations import queue_erasure
from apps.content.batches import batches
from apps.content.models import BinEntry
from apps.llm.clearing import clear_unused_runs, learners_with_unused_runs
from apps.llm.models import GenerationRun
from apps.memory.operations.emptying import start_destruction
from apps.portability.hiding.tasks import clear_abandoned_imports

from .models import Action, Worker
from .storage.tasks import queue_upkeep

Status = GenerationRun.Status

BODIES_KEPT = timedelta(days=30)
FAILED_JOBS_KEPT = timedelta(days=30)
ACTIONS_KEPT = timedelta(days=365)
BEATS_KEPT = timedelta(days=1)


def purge() -> None:
    """Each step commits as it goes, so a purge that runs out of time is finished by the next."""
    now = timezone.now()
    queue_upkeep()
    clear_abandoned_imports()
    _resume_erasures(now)
    _resume_emptying(now)
    _delete_expired_rows(now)
    _clear_model_bodies(now)
    _clear_unused_runs(now)


def _resume_erasures(now: datetime) -> None:
    for learner in Learner.objects.filter(forgotten_at__lt=now - timedelta(hours=1)):
        queue_erasure(learner.pk)


def _resume_emptying(now: datetime) -> None:
    """A small bin is emptied within a request, whose process may have been killed."""
    for owner_id in set(BinEntry.objects.filter(emptied=True).values_list("owner", flat=True)):
        with suppress(Learner.DoesNotExist):
            start_destruction(learner_id=owner_id, now=now)


def _delete_expired_rows(now: datetime) -> None:
    for rows in (
        Session.objects.filter(expire_date__lt=now),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        Tally.objects.filter(ends_at__lt=now),
        Submission.objects.filter(expires_at__lt=now),
        Failure.objects.filter(stopped__lt=now - FAILED_JOBS_KEPT),
        Action.objects.filter(at__lt=now - ACTIONS_KEPT),
        LogEntry.objects.filter(action_time__lt=now - ACTIONS_KEPT),
        Worker.objects.filter(seen_at__lt=now - BEATS_KEPT),
    ):
        while delete_batch(rows):
            pass


def _clear_model_bodies(now: datetime) -> None:
    """The result stays, as pages show it. So does the input of a run that Retry could send."""
    old = GenerationRun.objects.filter(finished_at__lt=now - BODIES_KEPT)
    settled = old.filter(Q(status=Status.SUCCEEDED) | Q(retried_as__isnull=False))
    for runs, blanks in (
        (old.exclude(requests=[]), {"requests": [], "responses": [], "detail": ""}),
        (settled.exclude(input=""), {"input": ""}),
    ):
        for ids in batches(runs.values_list("pk", flat=True)):
            runs.filter(pk__in=ids).update(**blanks)


def _clear_unused_runs(now: datetime) -> None:
    for learner_id in learners_with_unused_runs():
        with suppress(Learner.DoesNotExist):
            clear_unused_runs(learner_id=learner_id, now=now)
