from datetime import datetime

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck
from apps.jobs.files import KEPT_FOR
from apps.jobs.models import Job, StoredFile

from .tasks import Export

MAX_SMALL_DECK_ITEMS = 5000


def is_small(deck: Deck) -> bool:
    return tree.entries_in_tree(deck).count() <= MAX_SMALL_DECK_ITEMS


def finished_exports(owner: Learner) -> QuerySet[Job]:
    return Job.objects.of(Export).filter(owner=owner, status=Job.Status.DONE)


def file_of(job: Job, now: datetime) -> StoredFile | None:
    return StoredFile.objects.filter(uuid=job.result["file"], expires_at__gt=now).first()


def ready_files(owner: Learner, now: datetime) -> QuerySet[StoredFile]:
    recent = finished_exports(owner).filter(changed_at__gt=now - KEPT_FOR)
    ids = [result["file"] for result in recent.values_list("result", flat=True)]
    return owner.stored_files.filter(uuid__in=ids, expires_at__gt=now).order_by("-pk")
