"""Moving a draft from one stage to the next."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.lessons.models import Draft
from apps.lessons.models.drafts import JOB_TIME_LIMIT
from apps.llm.models import GenerationRun


def enter(draft: Draft, stage: str, *, now: datetime, run: GenerationRun | None = None) -> None:
    """Saves the draft. Work still under way for its last stage finds it gone, and is dropped."""
    draft.stage, draft.run, draft.updated_at = stage, run, now
    draft.started, draft.problem = False, ""
    draft.save()
    if draft.needs_reader:
        # Named by its path, so that the web process never imports the readers.
        async_task("apps.lessons.creation.tasks.work_on", draft.pk, timeout=JOB_TIME_LIMIT.seconds)


@contextmanager
def locked_draft(draft: Draft) -> Iterator[Draft]:
    """Takes the learner's lock and reads the draft again."""
    with learner_lock(draft.owner_id):
        yield Draft.objects.get(pk=draft.pk)


def awaiting(run: GenerationRun) -> Draft | None:
    return Draft.objects.filter(run=run).first()
