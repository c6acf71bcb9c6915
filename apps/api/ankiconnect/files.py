"""Pictures and sounds, taken only as data and checked as an Anki package's are."""

import re
import unicodedata
from base64 import b64decode
from dataclasses import replace
from datetime import datetime, timedelta
from html import escape
from pathlib import PurePosixPath

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.throttling import Rate
from apps.content.limits import MAX_MEDIA_NAME_LENGTH
from apps.content.media import save_upload
from apps.content.models import Item
from apps.notes.media import MediaFile
from apps.notes.sources import Source
from apps.portability.anki.reading.media import CONTENT_TYPES, SVG, is_still_drawing

from ..access import too_many
from ..errors import InvalidInput
from ..limits import FILES_PER_HOUR, MAX_DRAWING_MEGABYTES
from ..note_types import NamedType
from ..notes import finder
from .params import File, NoteContent

FILES = Rate("AnkiConnect files", FILES_PER_HOUR, timedelta(hours=1))
# A field could not name the file, or Anki could not store it.
UNSAFE_IN_NAME = re.compile(r"""[\[\]<>:"/?*^\\|\x00-\x1f]""")

Additions = list[tuple[str, str]]
"""A field's name, and the HTML that goes at its end."""


def store_media_file(learner: Learner, file: File, now: datetime) -> str:
    """A name that is used again means the new file to later notes. Earlier ones keep theirs."""
    return _store(learner, file, now, takes_name=file.delete_existing)


def store_files_in(
    learner: Learner, note: NoteContent, now: datetime, item: Item | None = None
) -> Additions:
    kinds = {"[sound:{}]": note.audio + note.video, '<img src="{}">': note.picture}
    additions = []
    for markup, files in kinds.items():
        for file in files:
            name = _store(learner, file, now, takes_name=False, item=item)
            additions += [
                (field, markup.format(escape(name, quote=False))) for field in file.fields
            ]
    return additions


def with_files(source: Source, named: NamedType, additions: Additions) -> Source:
    texts = list(source.texts)
    for field, html in additions:
        texts[named.place_of(field)] += html
    return replace(source, texts=tuple(texts))


def _store(
    learner: Learner, file: File, now: datetime, *, takes_name: bool, item: Item | None = None
) -> str:
    """Returns the name that a field is to use. Unless it `takes_name`, no other file loses one."""
    name = unicodedata.normalize("NFC", UNSAFE_IN_NAME.sub("", file.filename))
    data, content_type = _contents(file, name)
    if not FILES.allows(learner.pk, now):
        raise too_many(FILES, "files an hour")
    digest = save_upload(owner_id=learner.pk, data=data, content_type=content_type, now=now)
    with learner_lock(learner.pk):
        known = finder(learner.pk, item)(name)
        is_taken = known is not None and known.digest != digest and not takes_name
        if is_taken or len(name) > MAX_MEDIA_NAME_LENGTH:
            return MediaFile(digest, content_type).name
        media = learner.media.get(digest=digest)
        learner.file_names.update_or_create(name=name, defaults={"media": media})
    return name


def _contents(file: File, name: str) -> tuple[bytes, str]:
    if not file.data:
        raise InvalidInput("Send the file as “data”, in base64. Mnemo opens no path or url.")
    content_type = CONTENT_TYPES.get(PurePosixPath(name).suffix[1:].lower())
    if content_type is None:
        raise InvalidInput(f"“{name}” is not named as a picture, sound or film that browsers know.")
    try:
        data = b64decode(file.data.replace("\r", "").replace("\n", ""), validate=True)
    except ValueError:
        data = b""
    if not data:
        raise InvalidInput(f"The data of “{name}” is not base64.")
    if content_type == SVG and len(data) > MAX_DRAWING_MEGABYTES * 1_000_000:
        raise InvalidInput(f"“{name}” is over {MAX_DRAWING_MEGABYTES} MB, the limit for a drawing.")
    if content_type == SVG and not is_still_drawing(data):
        raise InvalidInput(f"“{name}” is broken, has a script or loads from elsewhere.")
    return data, content_type
