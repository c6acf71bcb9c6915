"""Writing notes, with their items and cards. Call these under the owner's lock."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial

from django.db import transaction

from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.markup import MEDIA_ADDRESS
from apps.content.media import free_media
from apps.content.models import BinEntry, Deck, Item
from apps.content.operations import find_or_create_items
from apps.memory.models import Card
from apps.memory.operations.binning import take_cards, to_bin
from apps.memory.operations.cards import assign_review_decks, cards_of_items, create_cards
from apps.memory.operations.items import Added, join_deck
from apps.memory.operations.manual import suspend_cards
from apps.memory.operations.restoring import restore_cards
from apps.memory.queries import policy_of

from .editing import Edit
from .media import attach_files
from .models import Note, StoredNoteType
from .note_types import NoteType, type_checksum
from .searching import search_text_of
from .stock import NoteDraft

REWRITTEN_FIELDS = ("front", "back", "notes", "tags", "faces", "search_text", "edited_at")


def store_note_type(owner: Learner, note_type: NoteType) -> StoredNoteType:
    return owner.note_types.get_or_create(
        checksum=type_checksum(note_type), defaults={"definition": asdict(note_type)}
    )[0]


def write_notes(*, deck: Deck, drafts: Sequence[ItemDraft], item_ids: list[int]) -> Added:
    """Puts the drafts' items in the deck. A `NoteDraft`'s, if new, gets its note and cards."""
    if not any(isinstance(draft, NoteDraft) for draft in drafts):
        return join_deck(deck=deck, item_ids=item_ids)
    new: dict[int, ItemDraft] = {}
    for item_id, draft in zip(item_ids, drafts, strict=True):
        new.setdefault(item_id, draft)
    for cards in cards_of_items(item_ids):
        for item_id in cards.values_list("item", flat=True):
            new.pop(item_id, None)
    notes = {item_id: draft for item_id, draft in new.items() if isinstance(draft, NoteDraft)}
    note_types = dict.fromkeys(draft.note_type for draft in notes.values())
    stored = {note_type: store_note_type(deck.owner, note_type) for note_type in note_types}
    Note.objects.bulk_create(
        Note(
            item_id=pk,
            note_type=stored[each.note_type],
            fields=each.fields,
            search_text=search_text_of(each.fields),
            modified=0,
            checksum=0,
        )
        for pk, each in notes.items()
    )
    # New cards are learned in the order of their making, so plain items get theirs here too.
    gaps = {pk: list(each.faces) for pk, each in notes.items() if each.note_type.is_cloze}
    first_way = [deck.directions[0].value]
    wanted = [(pk, variant) for pk in new for variant in gaps.get(pk, first_way)]
    made = create_cards(policy=policy_of(deck), wanted=wanted)
    added = join_deck(deck=deck, item_ids=item_ids)
    return replace(added, cards=added.cards + made)


@transaction.atomic
def add_note(*, edit: Edit, deck: Deck, now: datetime) -> Added:
    """Adding the same again changes nothing, so a device may repeat it."""
    item = edit.item
    apply(edit)
    draft = item.as_draft()
    if not edit.is_plain:
        draft = NoteDraft(
            **asdict(draft), note_type=edit.source.note_type, fields=edit.source.fields
        )
    item_ids = find_or_create_items(
        owner=deck.owner,
        drafts=[draft],
        kind=Item.Kind.WORD,
        languages=(deck.front_language, deck.back_language),
        now=now,
    )
    attach_files(Item.objects.get(pk=item_ids[0]), edit.files)
    return write_notes(deck=deck, drafts=[draft], item_ids=item_ids)


@transaction.atomic
def edit_note(*, edit: Edit, now: datetime) -> BinEntry | None:
    """Each card keeps its history. That of a removed gap goes to the bin, and returns with it."""
    item = edit.item
    cards = list(item.cards.order_by("id"))
    leaving = {card: edit.lost[card.variant] for card in cards if card.variant in edit.lost}
    _save_source(edit, now)
    attach_files(item, edit.files)
    for old, new in edit.renamed.items():
        item.cards.filter(variant=old).update(variant=new, review_deck=None)
    restore_cards(cards=Card.with_bin.filter(item=item, variant__in=edit.variants), now=now)
    apply(edit)
    item.save()  # After restoring, which gives a card the face that it had.
    if cards:
        create_cards(policy=cards[0].policy, wanted=[(item.pk, each) for each in edit.variants])
    assign_review_decks(item.cards.filter(review_deck=None))
    for variant, problem in edit.broken.items():
        broken = item.cards.filter(variant=variant)
        suspend_cards(learner=item.owner, cards=broken, now=now, reason=problem)
    take = partial(take_cards, leaving)
    entry = to_bin(item.owner, BinEntry.Kind.ITEMS, "", now, take) if leaving else None
    _drop_unused_files(item, edit)
    return entry


def apply(edit: Edit) -> None:
    """Gives the edit's item its new text, and does not save it."""
    rewrite(edit.item, edit.draft)
    edit.item.origin = edit.draft.origin


def _save_source(edit: Edit, now: datetime) -> None:
    """An imported note stays when it is no longer needed, so that its next import knows it."""
    item = edit.item
    if edit.is_plain:
        Note.objects.filter(item=item, checksum=0).delete()
        Note.objects.filter(item=item).update(search_text="")
        return
    note = Note.objects.filter(item=item).first() or Note(item=item, modified=0, checksum=0)
    if not note.pk or note.note_type.note_type != edit.source.note_type:
        note.note_type = store_note_type(item.owner, edit.source.note_type)
    if note.pk and note.fields != edit.source.fields:
        item.edited_at = now  # The field may be one that no card shows.
    note.fields = edit.source.fields
    note.save()


def rewrite(item: Item, draft: ItemDraft) -> None:
    """Gives an item what its note now says. What the learner added to it here stays."""
    for variant, face in draft.faces.items():
        if accepted := item.faces.get(variant, {}).get("accepted"):
            face["accepted"] = accepted
    item.front, item.back, item.faces = draft.front, draft.back, draft.faces
    if isinstance(draft, NoteDraft):
        item.notes = draft.notes
    item.tags = joined_tags(draft.tags)
    item.search_text = item.as_draft().search_text


def _drop_unused_files(item: Item, edit: Edit) -> None:
    """A card in the bin still shows what it did, and so does one that came back from there."""
    faces = list(item.faces.values())
    for card in Card.with_bin.filter(item=item).select_related("bin_entry"):
        if card.bin_entry and (face := card.bin_entry.faces.get(str(card.uuid))):
            faces.append(face)
    html = "".join(face["prompt_html"] + face["answer_html"] for face in faces)
    dropped = item.attachments.exclude(name__in=edit.files).exclude(
        media__digest__in=set(MEDIA_ADDRESS.findall(html))
    )
    media_ids = list(dropped.values_list("media", flat=True))
    dropped.delete()
    free_media(media_ids)
