"""Moving a draft from one stage to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from apps.accounts.locking import learner_lock
from apps.jobs.models import Job
from apps.jobs.operations import find_or_start_job, start_job, withdraw_jobs
from apps.jobs.work import Task
from apps.lessons.models import Draft
from apps.llm.models import GenerationRun
from apps.llm.operations import job_of


class ReadDraft(Task):
    """Reads a draft's material, or finds its tidbits."""

    function = "apps.lessons.creation.tasks.work_on"
    is_listed = False  # The draft has a tile of its own.

    def patience(self) -> timedelta:
        return timedelta(minutes=2)

    def explain(self, job: Job) -> str:
        kept = " What you gave is still here." if job.can_retry else ""
        return super().explain(job) + kept


def enter(draft: Draft, stage: str, *, now: datetime, run: GenerationRun | None = None) -> None:
    """Saves the draft. Work still under way for its last stage is cancelled."""
    if draft.pk:
        stop_work(draft, now)
    draft.stage, draft.run, draft.updated_at = stage, run, now
    draft.save()
    if draft.needs_reader:
        _start_reader(draft, now)


def stop_work(draft: Draft, now: datetime) -> None:
    for subject in filter(None, (draft, draft.awaited_run)):
        withdraw_jobs(jobs=Job.objects.about(subject), now=now)


def awaited_job(draft: Draft, now: datetime) -> Job | None:
    """None if the draft is waiting for the learner. One that has outlived its job is read anew."""
    if run := draft.awaited_run:
        return job_of(run, now)
    if not draft.needs_reader:
        return None
    return find_or_start_job(
        subject=draft, owner_id=draft.owner_id, start=lambda: _start_reader(draft, now)
    )


def drop_file(draft: Draft) -> None:
    if file := draft.file:
        draft.file = None
        draft.save(update_fields=["file"])
        file.delete()


@contextmanager
def locked_draft(draft: Draft) -> Iterator[Draft]:
    """Takes the learner's lock and reads the draft again."""
    with learner_lock(draft.owner_id):
        yield Draft.objects.get(pk=draft.pk)


def awaiting(run: GenerationRun) -> Draft | None:
    return Draft.objects.filter(run=run).first()


def _start_reader(draft: Draft, now: datetime) -> Job:
    return start_job(
        task=ReadDraft,
        owner_id=draft.owner_id,
        title="Reading a lesson’s material",
        arguments={"draft_id": draft.pk},
        subject=draft,
        now=now,
    )
