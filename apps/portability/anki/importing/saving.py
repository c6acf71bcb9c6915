"""Writes a plan. The caller holds the learner's lock round it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from operator import attrgetter
from uuid import UUID

from apps.content.batches import batches
from apps.content.bulk import insert_ready_rows, insert_rows, update_rows
from apps.content.drafts import ItemDraft, joined_tags
from apps.content.models import Attachment, Item, Media
from apps.content.operations import append_entries, find_or_create_items, free_media
from apps.content.wording import counted
from apps.memory.models import Card, Policy
from apps.memory.operations.cards import offers_to_review
from apps.memory.operations.policies import move_cards
from apps.memory.queries import cards_to_move

from ...models import AnkiNote
from ...outcomes import Report, UnusableFileError
from .decks import Destination
from .existing import imported_so_far
from .plan import Plan
from .planning import type_checksum

CHANGED_MEANWHILE = "Your library changed while the package was read. Try again."
REWRITTEN_FIELDS = ("front", "back", "tags", "faces", "search_text")


def save_plan(plan: Plan, now: datetime) -> Report:
    if imported_so_far(plan.owner) != plan.imported_before:
        raise UnusableFileError(CHANGED_MEANWHILE)
    destinations = [each for each in plan.destinations.all if each.is_needed or each.policy]
    switched = [each for each in destinations if each.changes_scheduler]
    policies = {each: each.save(now) for each in destinations}
    plan.cards.sort(key=attrgetter("position"))
    added, updated = _save_items(plan, now)
    _save_notes(plan)
    media = _save_media(plan)
    update_rows(plan.renamed_cards, ["variant"])
    _save_cards(plan, policies)
    _save_flags(plan)
    reviews = plan.history.write()
    for each, policy in policies.items():
        if each.policy and each.policy != policy:  # The deck was given another while this was read.
            move_cards(cards=each.policy.cards.all(), policy=policy, now=now)
    for each in switched:
        move_cards(cards=cards_to_move(each.deck), policy=policies[each], now=now)
        plan.notices.append(f"{each.deck} now uses FSRS, to carry on from Anki’s history.")
    if updated:
        plan.notices.insert(0, f"{counted(updated, 'item')} updated from the package.")
    return Report(
        decks=sorted(plan.deck_names),
        items=added,
        cards=len(plan.cards),
        reviews=reviews,
        media=media,
        duplicates=plan.duplicates,
        skipped=plan.skipped,
        suspended=plan.suspended,
        notices=plan.notices,
    )


def rewrite(item: Item, draft: ItemDraft) -> None:
    """Gives an item what its note now says. What the learner added to it here stays."""
    for variant, face in draft.faces.items():
        if accepted := item.faces.get(variant, {}).get("accepted"):
            face["accepted"] = accepted
    item.front, item.back, item.faces = draft.front, draft.back, draft.faces
    item.tags = joined_tags(draft.tags)
    item.search_text = item.as_draft().search_text


def _save_items(plan: Plan, now: datetime) -> tuple[int, int]:
    new = [each.draft for each in plan.notes if each.item is None]
    ids = find_or_create_items(
        owner=plan.owner, drafts=new, kind=Item.Kind.WORD, languages=("", ""), now=now
    )
    plan.item_ids.update(zip((draft.origin for draft in new), ids, strict=True))
    updates = {each.item.pk: each.draft for each in plan.notes if each.item}
    plan.item_ids.update((draft.origin, pk) for pk, draft in updates.items())
    for batch in batches(updates):
        items = list(Item.objects.filter(id__in=batch))  # As they are now, under the lock.
        if len(items) < len(batch):
            raise UnusableFileError(CHANGED_MEANWHILE)
        for item in items:
            rewrite(item, updates[item.pk])
        update_rows(items, REWRITTEN_FIELDS)
    return len(new), len(updates)


def _save_notes(plan: Plan) -> None:
    type_ids = {}
    for key in {each.note.note_type_id for each in plan.notes}:
        note_type = plan.note_types[key]
        type_ids[key] = plan.owner.anki_note_types.get_or_create(
            checksum=type_checksum(note_type), defaults={"definition": asdict(note_type)}
        )[0].pk
    for batch in batches(each.item for each in plan.notes if each.item):
        AnkiNote.objects.filter(item__in=batch).delete()
    rows = (
        (
            plan.item_ids[draft.origin],
            type_ids[note.note_type_id],
            note.fields,
            note.modified,
            total,
        )
        for note, total, draft, _, _ in plan.notes
    )
    insert_rows(AnkiNote, ("item", "note_type", "fields", "modified", "checksum"), rows)
    plan.owner.anki_note_types.filter(notes=None).delete()


def _save_media(plan: Plan) -> int:
    """Returns how many files are new."""
    ids: dict[UUID, int] = dict(plan.owner.media.values_list("digest", "id"))
    before = len(ids)
    for file in (file for each in plan.notes for file in each.files.values()):
        if file.digest not in ids and (data := plan.media.data(file.digest)):
            ids[file.digest] = Media.objects.create(
                owner=plan.owner, size=len(data), data=data, **asdict(file)
            ).pk
    replaced: set[int] = set()
    for batch in batches(each.item for each in plan.notes if each.item):
        attachments = Attachment.objects.filter(item__in=batch)
        replaced.update(attachments.values_list("media", flat=True))
        attachments.delete()
    rows = (
        (plan.item_ids[each.draft.origin], ids[file.digest], name)
        for each in plan.notes
        for name, file in each.files.items()
    )
    insert_rows(Attachment, ("item", "media", "name"), rows)
    free_media(replaced)
    return len(ids) - before


def _save_cards(plan: Plan, policies: Mapping[Destination, Policy]) -> None:
    by_destination = defaultdict(list)
    for card in plan.cards:
        by_destination[card.destination].append(card)
    for destination, cards in by_destination.items():
        deck, policy = destination.deck, policies[destination]
        append_entries(deck=deck, item_ids=(plan.item_ids[card.origin] for card in cards))
        insert_ready_rows(
            Card,
            ("uuid", "item", "variant", "flag"),
            ((card.uuid, plan.item_ids[card.origin], card.variant, card.flag) for card in cards),
            owner_id=plan.owner.pk,
            policy_id=policy.pk,
            review_deck_id=deck.pk if offers_to_review(deck) else None,
        )
        _give_ids([card.with_events for card in cards if card.with_events], policy)


def _save_flags(plan: Plan) -> None:
    """A flag that a card has here stays."""
    for flag in set(plan.flags.values()):
        for batch in batches(pk for pk, theirs in plan.flags.items() if theirs == flag):
            Card.with_bin.filter(id__in=batch, flag=Card.Flag.NONE).update(flag=flag)


def _give_ids(cards: Sequence[Card], policy: Policy) -> None:
    for batch in batches(cards):
        by_uuid = {card.uuid: card for card in batch}
        for uuid, pk, item in Card.objects.filter(uuid__in=by_uuid).values_list(
            "uuid", "id", "item"
        ):
            card = by_uuid[uuid]
            card.pk, card.item_id = pk, item
            if not card.policy.pk:
                card.policy = policy
