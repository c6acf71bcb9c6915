"""What Anki had of a note that came before exchanges were recorded, or in a shared deck.

Only a checksum of it was kept. Unless both sides have changed the same field since, the original is
some mixture of ours and theirs, and the checksum tells which.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice, product

from apps.notes.media import MediaFile
from apps.notes.models import Note
from apps.notes.note_types import FIELD_SEPARATOR, checksum, type_checksum
from apps.notes.rendering.notes import Renderer
from apps.notes.rendering.variants import ordinal_of

from ..records import AnkiNote
from .notes import text_of
from .versions import Version

MAX_MIXTURES = 64

type_sum_of = lru_cache(maxsize=64)(type_checksum)


def imported_checksum(
    fields: str, tags: str, type_sum: int, files: Mapping[str, MediaFile], ordinals: list[int]
) -> int:
    digests = sorted(file.digest.int for file in files.values()) if files else []
    return checksum((fields, tags, type_sum, digests, ordinals))


def original_of(
    note: Note,
    renderer: Renderer,
    variants: Collection[str],
    files: Mapping[str, MediaFile],
    theirs: AnkiNote | None = None,
) -> Version:
    ordinals = sorted(filter(renderer.has_template, {ordinal_of(each) or 0 for each in variants}))
    type_sum, tags = type_sum_of(renderer.note_type), [note.item.tags]
    if theirs:
        shared = (tag for tag in theirs.tags.split() if tag in note.item.tag_list)
        tags += [theirs.tags, " ".join(shared)]
    spellings = dict.fromkeys([*(f" {each.strip()} " for each in tags), *tags, ""])
    for fields, each in product(_mixtures(note.fields, theirs), spellings):
        if imported_checksum(fields, each, type_sum, files, ordinals) == note.checksum:
            return text_of(renderer.note_type, fields, each).version(note.modified)
    return Version(note.modified, None, [])


def _mixtures(ours: str, theirs: AnkiNote | None) -> Iterator[str]:
    yield ours
    if theirs:
        pairs = zip(ours.split(FIELD_SEPARATOR), theirs.fields.split(FIELD_SEPARATOR), strict=False)
        mixtures = product(*map(dict.fromkeys, pairs))
        yield from map(FIELD_SEPARATOR.join, islice(mixtures, 1, MAX_MIXTURES))
