from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone

from apps.accounts.http import LearnerRequest
from apps.jobs.models import Job

from .anki.conflicts.queries import open_conflicts
from .exports.queries import finished_exports
from .models import Conflict, Upload


def owned_upload(request: LearnerRequest, upload_id: UUID) -> Upload:
    kept = request.user.uploads.filter(file__expires_at__gt=timezone.now())
    return get_object_or_404(kept.select_related("file", "job"), uuid=upload_id)


def owned_export(request: LearnerRequest, job_id: UUID) -> Job:
    return get_object_or_404(finished_exports(request.user), uuid=job_id)


def owned_conflict(request: LearnerRequest, conflict_id: UUID) -> Conflict:
    return get_object_or_404(open_conflicts(request.user), uuid=conflict_id)
