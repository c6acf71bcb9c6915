"""The pictures, sounds and films that a note names."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from uuid import UUID

from apps.content.media import release_uploads
from apps.content.models import Attachment, Item, Media

NAMED_BY_DIGEST = re.compile(r"([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})\.\w{1,10}")
ENDINGS = {
    "image/jpeg": "jpg",
    "image/svg+xml": "svg",
    "image/x-icon": "ico",
    "audio/mpeg": "mp3",
    "audio/mp4": "m4a",
    "video/ogg": "ogv",
}


@dataclass(frozen=True, slots=True)
class MediaFile:
    digest: UUID
    content_type: str

    @property
    def name(self) -> str:
        """By which any note of its owner's can show or play it."""
        ending = ENDINGS.get(self.content_type, self.content_type.partition("/")[2])
        return f"{self.digest.hex}.{ending}"


def attached_files(item_ids: Sequence[int]) -> dict[int, dict[str, MediaFile]]:
    rows = Attachment.objects.filter(item__in=item_ids).values_list(
        "item", "name", "media__digest", "media__content_type"
    )
    files: dict[int, dict[str, MediaFile]] = {}
    for item_id, name, digest, content_type in rows:
        files.setdefault(item_id, {})[name] = MediaFile(digest, content_type)
    return files


def file_finder(owner_id: int, item: Item | None) -> Callable[[str], MediaFile | None]:
    """Finds an item's own files, and any of the learner's that is named `DIGEST.ending`."""
    attached = attached_files([item.pk]).get(item.pk, {}) if item else {}

    @cache
    def find(name: str) -> MediaFile | None:
        if name in attached or not (named := NAMED_BY_DIGEST.fullmatch(name)):
            return attached.get(name)
        media = Media.objects.filter(owner=owner_id, digest=UUID(named[1])).first()
        return MediaFile(media.digest, media.content_type) if media else None

    return find


def attach_files(item: Item, files: Mapping[str, MediaFile]) -> None:
    """Call it under the lock that was held when the files were found."""
    digests = [file.digest for file in files.values()]
    held = Media.objects.filter(owner=item.owner_id, digest__in=digests)
    ids = dict(held.values_list("digest", "pk"))
    rows = (Attachment(item=item, name=name, media_id=ids[f.digest]) for name, f in files.items())
    Attachment.objects.bulk_create(rows, ignore_conflicts=True)
    release_uploads(list(ids.values()))
