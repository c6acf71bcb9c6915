"""What goes with an item besides its text. `pairs` maps the original's item ids to the copy's."""

from collections.abc import Mapping
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.bulk import insert_rows
from apps.content.models import Attachment, Deck, Media
from apps.content.operations import free_media
from apps.portability.models import AnkiNote, AnkiNoteType

FILES_IN_MEMORY = 20


def copy_belongings(*, original: Deck, deck: Deck, pairs: Mapping[int, int]) -> None:
    for model, copy in ((Attachment, _copy_attachments), (AnkiNote, _copy_anki_notes)):
        # Most words have none, and asking by deck is far quicker than naming every item.
        rows = model.objects.filter(item__entries__deck__in=(original, deck))
        having = set(rows.values_list("item", flat=True))
        copy(deck.owner, {a: b for a, b in pairs.items() if a in having or b in having})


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


def _copy_anki_notes(owner: Learner, pairs: Mapping[int, int]) -> None:
    """With its note, a copied item can be edited and exported as the original can."""
    names = ("fields", "modified", "checksum")
    types: dict[int, int] = {}
    for batch in batches(pairs):
        AnkiNote.objects.filter(item__in=[pairs[pk] for pk in batch]).delete()
        notes = AnkiNote.objects.filter(item__in=batch).values_list("item", "note_type", *names)
        for theirs in AnkiNoteType.objects.filter(id__in={row[1] for row in notes} - types.keys()):
            types[theirs.pk] = owner.anki_note_types.get_or_create(
                checksum=theirs.checksum, defaults={"definition": theirs.definition}
            )[0].pk
        rows = {pairs[pk]: (pairs[pk], types[kind], *rest) for pk, kind, *rest in notes}
        insert_rows(AnkiNote, ("item", "note_type", *names), rows.values())


def _own_media(owner: Learner, files: Mapping[UUID, int]) -> dict[UUID, int]:
    """Gives the learner those of the files that they lack. Returns their ids by digest."""
    names = ("digest", "content_type", "size", "data")
    held = set(owner.media.values_list("digest", flat=True))
    for batch in batches((files[digest] for digest in files.keys() - held), FILES_IN_MEMORY):
        rows = Media.objects.filter(id__in=batch).values_list(*names)
        insert_rows(Media, names, rows, owner_id=owner.pk)
    return dict(owner.media.values_list("digest", "id"))
