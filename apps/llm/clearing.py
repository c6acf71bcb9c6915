"""A run's text is a copy of a learner's material, and goes when the last thing that uses it does.

The row stays, since its times, tokens and cost count towards the caps and the operator's bill.
"""

from datetime import datetime

from django.conf import settings
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.jobs.models import Job
from apps.jobs.operations import withdraw_jobs

from .failures import Failure
from .models import GenerationRun

Status = GenerationRun.Status

PENDING = Q(status__in=[Status.QUEUED, Status.RUNNING])
HAS_TEXT = ~Q(input="", input_hash="", output="", detail="", requests=[])


def clear_unused_runs(*, learner_id: int, now: datetime) -> None:
    """One that has yet to end is stopped, so that it neither sends its text nor stores a reply."""
    with learner_lock(learner_id):
        unused = _unused_by(learner_id)
        unfinished = list(unused.exclude(status=Status.SUCCEEDED).only("pk"))
        unused.filter(PENDING).update(
            status=Status.FAILED, failure=Failure.INTERRUPTED, finished_at=now
        )
        for run in unfinished:
            withdraw_jobs(jobs=Job.objects.about(run), now=now)
        for runs in (GenerationRun.objects.filter(retried_as__in=unused), unused):
            runs.update(input="", input_hash="", output="", detail="", requests=[], responses=[])


def learners_with_unused_runs() -> list[int]:
    owners = set(_unlinked().exclude(owner=None).values_list("owner", flat=True).distinct())
    return [each for each in sorted(owners) if _unused_by(each).exists()]


def _unused_by(learner_id: int) -> QuerySet[GenerationRun]:
    runs = _unlinked().filter(owner=learner_id)
    for in_use in notify(settings.RUNS_IN_USE, learner_id=learner_id):
        runs = runs.exclude(in_use)
    return runs


def _unlinked() -> QuerySet[GenerationRun]:
    """Runs with text that no row refers to, in the bin or out of it. A new model needs no code."""
    runs = GenerationRun.objects.filter(retried_as=None)
    for relation in GenerationRun._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model is not GenerationRun:
            key = relation.field
            runs = runs.filter(
                ~Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")}))
            )
    earlier_tries = GenerationRun.objects.filter(HAS_TEXT, retried_as=OuterRef("pk"))
    return runs.filter(HAS_TEXT | PENDING | Exists(earlier_tries))
