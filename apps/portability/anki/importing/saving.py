"""Writes a plan and shows what was written ahead, as the steps of a long transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from itertools import chain
from operator import attrgetter
from uuid import UUID

from django.db.models import QuerySet

from apps.accounts.long_transactions import Steps
from apps.content.batches import BATCH_SIZE, batches
from apps.content.bulk import insert_ready_rows, update_ready_rows, update_rows
from apps.content.media import free_media
from apps.content.models import Attachment, Item
from apps.content.operations import append_entries, insert_items
from apps.content.wording import counted
from apps.memory.models import Card, Policy
from apps.memory.operations.cards import cards_of_items, offers_to_review
from apps.memory.operations.history import NewCard, append_histories, insert_cards
from apps.memory.operations.policies import move_cards
from apps.memory.queries import cards_to_move, policy_of
from apps.notes.models import Note
from apps.notes.operations import REWRITTEN_FIELDS, rewrite, store_note_type
from apps.notes.searching import search_text_of

from ...outcomes import Report, UnusableFileError
from .decks import Destination
from .existing import imported_so_far
from .plan import Part, Plan, PlannedCard

CHANGED_MEANWHILE = "Your library changed while the package was read. Try again."
NOTE_FIELDS = ("item", "note_type", "fields", "search_text", "modified", "checksum")
CARDS_MOVED_PER_STEP = 50


def save_plan(plan: Plan, now: datetime) -> Steps[Report]:
    if imported_so_far(plan.owner) != plan.imported_before:
        raise UnusableFileError(CHANGED_MEANWHILE)
    destinations = [each for each in plan.destinations.all if each.is_needed or each.policy]
    switched = [each for each in destinations if each.changes_scheduler]
    for each in destinations:
        each.save(now)
        yield 0
    steps = chain(_show_items(plan), _save_parts(plan, now), _save_cards(plan))
    expected = plan.parts.count * 2 + (len(plan.hidden_item_ids) + len(plan.cards)) / BATCH_SIZE
    for number, _ in enumerate(steps):
        yield min(number / expected, 1)
    for each in destinations:
        policy = policy_of(each.deck)
        if each.policy and each.policy != policy:  # The deck was given another while this was read.
            yield from _move(each.policy.cards.all(), policy, now)
    for each in switched:
        yield from _move(cards_to_move(each.deck), policy_of(each.deck), now)
        plan.notices.append(f"{each.deck} now uses FSRS, to carry on from Anki’s history.")
    if plan.updated:
        plan.owner.note_types.filter(notes=None).delete()
        plan.notices.insert(0, f"{counted(plan.updated, 'item')} updated from the package.")
    return Report(
        decks=sorted(plan.deck_names),
        items=plan.items,
        cards=len(plan.cards),
        reviews=plan.reviews,
        media=plan.new_files,
        duplicates=plan.duplicates,
        skipped=plan.skipped,
        suspended=plan.suspended,
        notices=plan.notices,
    )


def _show_items(plan: Plan) -> Iterator[None]:
    for batch in batches(plan.hidden_item_ids):
        Item.with_bin.filter(id__in=batch).update(bin_entry=None)
        yield


def _save_parts(plan: Plan, now: datetime) -> Iterator[None]:
    stored_type = cache(lambda type_id: store_note_type(plan.owner, plan.note_types[type_id]).pk)
    for part in plan.parts.take():
        _save_items(plan, part, now)
        Note.objects.filter(item__in=part.updates).delete()
        notes = [
            (
                plan.item_ids[origin],
                stored_type(type_id),
                fields,
                search_text_of(fields),
                modified,
                checksum,
            )
            for origin, _, type_id, fields, modified, checksum, _ in part.notes
        ]
        insert_ready_rows(Note, NOTE_FIELDS, notes)
        _attach_files(plan, part)
        update_ready_rows(Card, ["variant"], [(name, pk) for pk, name in part.variants.items()])
        _save_flags(part)
        yield
        for reviews in append_histories(owner_id=plan.owner.pk, histories=part.histories):
            plan.reviews += reviews
            yield


def _save_items(plan: Plan, part: Part, now: datetime) -> None:
    ids = insert_items(owner=plan.owner, rows=part.new_items, now=now)
    plan.item_ids.update(zip(part.new_items.columns.get("origin", ()), ids, strict=True))
    items = list(Item.objects.filter(id__in=part.updates))  # As they are now, under the lock.
    if len(items) < len(part.updates):
        raise UnusableFileError(CHANGED_MEANWHILE)
    for item in items:
        draft = part.updates[item.pk]
        plan.item_ids[draft.origin] = item.pk
        rewrite(item, draft)
        item.edited_at = now
    update_rows(items, REWRITTEN_FIELDS)


def _attach_files(plan: Plan, part: Part) -> None:
    outdated = Attachment.objects.filter(item__in=part.updates)
    replaced = set(outdated.values_list("media", flat=True))
    outdated.delete()
    ids: dict[UUID, int] = {}
    for batch in batches({file.digest for note in part.notes for file in note.files.values()}):
        ids.update(plan.owner.media.filter(digest__in=batch).values_list("digest", "id"))
    try:
        rows = [
            (plan.item_ids[note.origin], ids[file.digest], name)
            for note in part.notes
            for name, file in note.files.items()
        ]
    except KeyError as error:
        raise UnusableFileError(CHANGED_MEANWHILE) from error
    insert_ready_rows(Attachment, ("item", "media", "name"), rows)
    free_media(replaced)


def _save_flags(part: Part) -> None:
    """A flag that a card has here stays."""
    for flag in set(part.flags.values()):
        for batch in batches(pk for pk, theirs in part.flags.items() if theirs == flag):
            Card.with_bin.filter(id__in=batch, flag=Card.Flag.NONE).update(flag=flag)


def _save_cards(plan: Plan) -> Iterator[None]:
    by_destination = defaultdict(list)
    for card in sorted(plan.cards, key=attrgetter("position")):
        by_destination[card.destination].append(card)
    for destination, cards in by_destination.items():
        for batch in batches(cards):
            _add_to_deck(plan, destination, batch)
            yield


def _add_to_deck(plan: Plan, destination: Destination, cards: Sequence[PlannedCard]) -> None:
    deck = destination.deck
    review_deck_id = deck.pk if offers_to_review(deck) else None
    append_entries(deck=deck, item_ids=(plan.item_ids[card.origin] for card in cards))
    new = _new_cards(plan, [card for card in cards if not card.hidden_id], policy_of(deck))
    ids = insert_cards(owner_id=plan.owner.pk, cards=new, review_deck_id=review_deck_id)
    answered = [card.hidden_id for card in cards if card.hidden_id]
    answered += [
        pk for pk, card in zip(ids, new, strict=True) if card.history and card.history.results
    ]
    Card.with_bin.filter(id__in=answered).update(
        bin_entry=None, review_deck=review_deck_id, counted_for=review_deck_id
    )


def _new_cards(plan: Plan, cards: Sequence[PlannedCard], policy: Policy) -> list[NewCard]:
    new = [
        NewCard(
            plan.item_ids[card.origin],
            card.variant,
            card.flag,
            (card.history and card.history.policy.pk) or policy.pk,
            card.history,
        )
        for card in cards
    ]
    wanted = {(card.item_id, card.variant) for card in new}
    for stored in cards_of_items(card.item_id for card in new):
        if not wanted.isdisjoint(stored.values_list("item", "variant")):
            raise UnusableFileError(CHANGED_MEANWHILE)
    return new


def _move(cards: QuerySet[Card], policy: Policy, now: datetime) -> Steps[None]:
    """Cards with a log are replayed, which is slow."""
    ids = cards.order_by("id").values_list("id", flat=True)
    unstudied, studied = list(ids.filter(sequence=0)), list(ids.exclude(sequence=0))
    for batch in chain(batches(unstudied), batches(studied, CARDS_MOVED_PER_STEP)):
        move_cards(cards=Card.objects.filter(id__in=batch), policy=policy, now=now)
        yield 1
