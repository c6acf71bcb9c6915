from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus

from django.core.files import File
from django.http import JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.accounts.throttling import Rate
from apps.content.media import save_upload

from ..media import MediaFile
from .files import UploadError, as_picture, as_sound

UPLOADS = Rate("media uploads", 600, timedelta(hours=1))


@locks_itself
@require_POST
def picture(request: LearnerRequest) -> JsonResponse:
    return _upload(request, as_picture)


@locks_itself
@require_POST
def sound(request: LearnerRequest) -> JsonResponse:
    return _upload(request, as_sound)


def _upload(
    request: LearnerRequest, read: Callable[["File[bytes]"], tuple[bytes, str]]
) -> JsonResponse:
    """Replies with the name by which a note can show or play the file."""
    now = timezone.now()
    try:
        if "file" not in request.FILES:
            raise UploadError("Choose a file.")
        if not UPLOADS.allows(request.user.pk, now):
            raise UploadError(f"You can add {UPLOADS.limit} files an hour. Try again later.")
        data, content_type = read(request.FILES.getlist("file")[0])
    except UploadError as error:
        return JsonResponse({"problem": str(error)}, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    digest = save_upload(owner_id=request.user.pk, data=data, content_type=content_type, now=now)
    return JsonResponse({"name": MediaFile(digest, content_type).name})
