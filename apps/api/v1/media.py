from typing import Annotated, Any
from uuid import UUID

from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from ninja import File, Query, Router, UploadedFile
from pydantic import BaseModel, Field

from apps.accounts.http import LearnerRequest
from apps.content import models, views
from apps.content.media import save_upload
from apps.notes.media import MediaFile
from apps.notes.uploads.files import UploadError, as_picture_or_sound
from apps.notes.uploads.views import UPLOADS

from ..access import too_many
from ..errors import InvalidInput
from .paging import Page, Paging, page_of

router = Router(tags=["media"])

BYTES = {"*/*": {"schema": {"type": "string", "format": "binary"}}}


class Media(BaseModel):
    id: Annotated[UUID, Field(description="A card’s HTML has it in the address `/media/ID/`.")]
    name: Annotated[str, Field(description='For a field: `<img src="NAME">` or `[sound:NAME]`.')]
    content_type: str
    size: int


@router.get("/media", response=Page[Media])
def list_media(request: LearnerRequest, paging: Query[Paging]) -> Any:
    return page_of(request, request.user.media.all(), paging, _shown)


@router.post("/media", response={201: Media})
def add_media(request: LearnerRequest, file: File[UploadedFile]) -> Any:
    """A picture or a sound, as in the editor. It is deleted after 30 days unless a note has it."""
    learner, now = request.user, timezone.now()
    if not UPLOADS.allows(learner.pk, now):
        raise too_many(UPLOADS, "files an hour")
    try:
        data, content_type = as_picture_or_sound(file)
    except UploadError as error:
        raise InvalidInput.in_fields({"file": str(error)}) from error
    digest = save_upload(owner_id=learner.pk, data=data, content_type=content_type, now=now)
    return _shown(learner.media.get(digest=digest))


@router.get("/media/{digest}", openapi_extra={"responses": {200: {"content": BYTES}}})
def get_media(request: LearnerRequest, digest: UUID) -> HttpResponseBase:
    """The file itself."""
    response = views.media(request, digest)
    patch_vary_headers(response, ["Authorization"])
    return response


def _shown(media: models.Media) -> dict[str, Any]:
    name = MediaFile(media.digest, media.content_type).name
    return {
        "id": media.digest,
        "name": name,
        "content_type": media.content_type,
        "size": media.size,
    }
