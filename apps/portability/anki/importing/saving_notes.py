"""Writes one part of a plan: its items, their notes, and what the next trade must know."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from uuid import UUID

from apps.content.batches import batches
from apps.content.bulk import insert_ready_rows, update_rows
from apps.content.media import free_media
from apps.content.models import Attachment, Item
from apps.content.operations import insert_items
from apps.notes.models import Note
from apps.notes.note_types import NoteType
from apps.notes.operations import REWRITTEN_FIELDS, rewrite, store_note_type
from apps.notes.searching import search_text_of

from ...outcomes import UnusableFileError
from ..models import Conflict, DeletedNote, Exchange
from ..syncing.own_type import OWN_TYPE
from ..type_options import TypeOptions
from .plan import Part, Plan

CHANGED_MEANWHILE = "Your library changed while the package was read. Try again."
NOTE_FIELDS = ("item", "note_type", "fields", "search_text", "modified", "checksum")
EXCHANGE_FIELDS = ("guid", "item", "note_type", "versions", "cards")
UPDATED_FIELDS = (*REWRITTEN_FIELDS, "reading", "accepted", "hooks", "origin", "fingerprint")


class NoteSaver:
    def __init__(self, plan: Plan, now: datetime) -> None:
        self._plan, self._now = plan, now
        self._stored: Callable[[NoteType], int] = cache(
            lambda note_type: store_note_type(plan.owner, note_type).pk
        )
        self._type_ids = {
            key: self._store_as_in_anki(each) for key, each in plan.note_types.items()
        }

    def save(self, part: Part) -> None:
        plan, redrawn = self._plan, [each.item_id for each in part.updates if each.draft]
        ids = insert_items(owner=plan.owner, rows=part.new_items, now=self._now)
        plan.item_ids.update(zip(part.new_guids, ids, strict=True))
        self._update_items(part)
        Conflict.objects.bulk_create(
            Conflict(item_id=item_id, field=field, ours=ours, theirs=theirs)
            for item_id, field, ours, theirs in part.clashes
        )
        Note.objects.filter(item__in=redrawn).delete()
        notes = [
            (plan.item_ids[guid], self._stored(kind), fields, search_text_of(fields), *rest)
            for guid, _, kind, fields, *rest, _ in part.notes
            if kind
        ]
        insert_ready_rows(Note, NOTE_FIELDS, notes)
        self._attach_files(part, redrawn)
        self._save_exchanges(part)

    def drop_unused_types(self) -> None:
        types = self._plan.owner.note_types
        used = Exchange.objects.filter(owner=self._plan.owner).values_list("note_type").distinct()
        types.filter(notes=None).exclude(id__in=[pk for (pk,) in used if pk]).delete()

    def _store_as_in_anki(self, note_type: NoteType) -> int | None:
        """Its options follow Anki's, unless an older package has older ones."""
        if note_type == OWN_TYPE:
            return None
        row = store_note_type(self._plan.owner, note_type)
        stored = row.note_type.options
        is_older = TypeOptions.of(note_type.options).mod < TypeOptions.of(stored).mod
        if stored != note_type.options and not is_older:
            row.definition["options"] = note_type.options
            row.save(update_fields=["definition"])
        return row.pk

    def _update_items(self, part: Part) -> None:
        # As they are now, under the lock.
        items = Item.objects.select_related("note").in_bulk(each.item_id for each in part.updates)
        for update in part.updates:
            item = items.get(update.item_id)
            if item is None or update.is_overtaken(item):
                raise UnusableFileError(CHANGED_MEANWHILE)
        for update in part.updates:
            item = items[update.item_id]
            if update.draft:
                rewrite(item, update.draft)
                item.origin = update.draft.origin
            vars(item).update(update.values, edited_at=self._now)
            draft = item.as_draft()
            item.fingerprint, item.search_text = draft.fingerprint, draft.search_text
        update_rows(list(items.values()), UPDATED_FIELDS)

    def _attach_files(self, part: Part, redrawn: list[int]) -> None:
        plan, ids = self._plan, dict[UUID, int]()
        for batch in batches({file.digest for note in part.notes for file in note.files.values()}):
            ids.update(plan.owner.media.filter(digest__in=batch).values_list("digest", "id"))
        try:
            rows = {
                (plan.item_ids[note.guid], name): ids[file.digest]
                for note in part.notes
                for name, file in note.files.items()
            }
        except KeyError as error:
            raise UnusableFileError(CHANGED_MEANWHILE) from error
        outdated = Attachment.objects.filter(item__in=redrawn)
        before = list(outdated.values_list("item", "name", "media"))
        rows = _in_conflicts(before, redrawn) | rows
        outdated.delete()
        attached = ((item_id, name, media_id) for (item_id, name), media_id in rows.items())
        insert_ready_rows(Attachment, ("item", "name", "media"), attached)
        free_media({media_id for *_, media_id in before})

    def _save_exchanges(self, part: Part) -> None:
        plan = self._plan
        if plan.knows_notes:
            for guids in batches(each.guid for each in part.exchanges):
                Exchange.objects.filter(owner=plan.owner, guid__in=guids).delete()
                DeletedNote.objects.filter(owner=plan.owner, guid__in=guids).delete()
        rows = (
            (guid, plan.item_ids[guid], self._type_ids[type_id], versions, cards)
            for guid, type_id, versions, cards in part.exchanges
        )
        insert_ready_rows(
            Exchange, EXCHANGE_FIELDS, rows, owner_id=plan.owner.pk, packed_at=plan.packed_at
        )


def _in_conflicts(
    attached: Iterable[tuple[int, str, int]], item_ids: list[int]
) -> dict[tuple[int, str], int]:
    """A text that the learner may yet choose keeps its files."""
    texts: dict[int, str] = {}
    for item_id, *both in Conflict.objects.filter(item__in=item_ids).values_list(
        "item", "ours", "theirs"
    ):
        texts[item_id] = "".join([texts.get(item_id, ""), *both])
    return {(pk, name): media for pk, name, media in attached if name in texts.get(pk, "")}
