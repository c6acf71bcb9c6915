"""What goes with an item besides its text. `pairs` maps the original's item ids to the copy's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import insert_rows
from apps.content.media import BYTES_PER_TRANSACTION, copy_media, free_media
from apps.content.models import Attachment, Deck, Media
from apps.notes.models import Note, StoredNoteType

from ..models import Copy


def copy_belongings(*, deck: Deck, pairs: Mapping[int, int]) -> None:
    for model, copy in ((Attachment, _copy_attachments), (Note, _copy_notes)):
        rows = model.objects.filter(item__in=[*pairs, *pairs.values()])  # Most words have none.
        having = set(rows.values_list("item", flat=True))
        copy(deck.owner, {a: b for a, b in pairs.items() if a in having or b in having})


@contextmanager
def films_ahead(original: Deck, copy: Copy, keys: Sequence[UUID]) -> Iterator[None]:
    """Copies those of the items' files that are too large for the transaction that follows."""
    owner = copy.deck.owner
    large = Media.objects.filter(
        attachments__item__uuid__in=keys, owner=original.owner_id, size__gt=BYTES_PER_TRANSACTION
    )
    digests = list(large.values_list("digest", flat=True))
    try:
        copy_media(owner_id=owner.pk, originals=large)
        yield
    finally:
        if digests:
            with learner_lock(owner.pk):
                free_media(owner.media.filter(digest__in=digests).values_list("id", flat=True))


def _copy_attachments(owner: Learner, pairs: Mapping[int, int]) -> None:
    replaced: set[int] = set()
    wanted: dict[tuple[int, str], UUID] = {}
    files: dict[UUID, int] = {}
    for batch in batches(pairs):
        old = Attachment.objects.filter(item__in=[pairs[pk] for pk in batch])
        replaced.update(old.values_list("media", flat=True))
        old.delete()
        theirs = Attachment.objects.filter(item__in=batch)
        for pk, name, file, digest in theirs.values_list("item", "name", "media", "media__digest"):
            wanted[pairs[pk], name], files[digest] = digest, file
    ids = _own_media(owner, files)
    rows = ((item_id, name, ids[digest]) for (item_id, name), digest in wanted.items())
    insert_rows(Attachment, ("item", "name", "media"), rows)
    free_media(replaced)


def _copy_notes(owner: Learner, pairs: Mapping[int, int]) -> None:
    """With its note, a copied item can be edited and exported as the original can."""
    names = ("fields", "search_text", "modified", "checksum")
    types: dict[int, int] = {}
    for batch in batches(pairs):
        Note.objects.filter(item__in=[pairs[pk] for pk in batch]).delete()
        notes = Note.objects.filter(item__in=batch).values_list("item", "note_type", *names)
        for theirs in StoredNoteType.objects.filter(
            id__in={row[1] for row in notes} - types.keys()
        ):
            types[theirs.pk] = owner.note_types.get_or_create(
                checksum=theirs.checksum, defaults={"definition": theirs.definition}
            )[0].pk
        rows = {pairs[pk]: (pairs[pk], types[kind], *rest) for pk, kind, *rest in notes}
        insert_rows(Note, ("item", "note_type", *names), rows.values())


def _own_media(owner: Learner, files: Mapping[UUID, int]) -> dict[UUID, int]:
    """Gives the learner those of the files that they lack. Returns their ids by digest."""
    for batch in batches(files.values()):
        copy_media(owner_id=owner.pk, originals=Media.objects.filter(id__in=batch))
    return dict(owner.media.values_list("digest", "id"))
