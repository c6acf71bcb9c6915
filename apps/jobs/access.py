from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone

from apps.accounts.http import LearnerRequest

from .models import Job, StoredFile


def owned_job(request: LearnerRequest, job_id: UUID) -> Job:
    return get_object_or_404(request.user.jobs, uuid=job_id)


def owned_file(request: LearnerRequest, file_id: UUID) -> StoredFile:
    files = request.user.stored_files.filter(expires_at__gt=timezone.now()).exclude(size=None)
    return get_object_or_404(files, uuid=file_id)
