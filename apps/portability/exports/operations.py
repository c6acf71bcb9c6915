from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.jobs.files import discard_files
from apps.jobs.models import Job
from apps.jobs.operations import start_job, withdraw_jobs

from .queries import file_of, is_small
from .tasks import Export


def start_export(*, owner: Learner, deck: Deck | None, format: str, now: datetime) -> Job:
    """Joins the same export if it is under way, and otherwise replaces it."""
    arguments = {"format": format, "deck_id": str(deck.uuid) if deck else None}
    with learner_lock(owner.pk):
        same = Job.objects.of(Export).filter(owner=owner, arguments=arguments)
        if under_way := same.unfinished().first():
            return under_way
        withdraw_jobs(jobs=same, now=now)
        if (latest := same.filter(status=Job.Status.DONE).order_by("pk").last()) and (
            file := file_of(latest, now)
        ):
            discard_files([file.pk])
        return start_job(
            task=Export,
            owner_id=owner.pk,
            title=f"Exporting {deck.name if deck else 'your account'}",
            arguments=arguments,
            subject=deck,
            is_large=not (deck and is_small(deck)),
            now=now,
        )
