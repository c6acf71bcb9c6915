"""Writes a plan and shows what was written ahead, as the steps of a long transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from operator import attrgetter

from django.db.models import QuerySet

from apps.accounts.long_transactions import Steps
from apps.content.batches import BATCH_SIZE, batches
from apps.content.bulk import update_ready_rows
from apps.content.models import Item
from apps.content.operations import append_entries
from apps.memory.models import Card, Policy
from apps.memory.operations.cards import cards_of_items, offers_to_review
from apps.memory.operations.history import NewCard, append_histories, insert_cards
from apps.memory.operations.policies import move_cards
from apps.memory.operations.restoring import restore_cards
from apps.memory.queries import cards_to_move, policy_of

from ...outcomes import Report, UnusableFileError
from .decks import Destination
from .existing import imported_so_far
from .plan import Part, Plan, PlannedCard
from .saving_notes import CHANGED_MEANWHILE, NoteSaver

CARDS_MOVED_PER_STEP = 50


def save_plan(plan: Plan, now: datetime) -> Steps[Report]:
    if imported_so_far(plan.owner) != plan.imported_before:
        raise UnusableFileError(CHANGED_MEANWHILE)
    for each in plan.destinations.renamed():
        each.rename()
        yield 0
    destinations = plan.destinations.to_save()
    for each in destinations:
        each.save(now)
        yield 0
    plan.destinations.record_names()
    switched = [each for each in destinations if each.changes_scheduler]
    steps = chain(_show_items(plan), _save_parts(plan, now), _save_cards(plan, now))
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
    return Report(
        decks=sorted(each.name_here for each in plan.destinations.in_package() if each.size),
        items=plan.items,
        cards=len(plan.cards),
        reviews=plan.reviews,
        media=plan.new_files,
        duplicates=plan.duplicates,
        skipped=plan.skipped,
        suspended=plan.suspended,
        notices=[*plan.changes.lines(), *plan.notices],
    )


def _show_items(plan: Plan) -> Iterator[None]:
    for batch in batches(plan.hidden_item_ids):
        Item.with_bin.filter(id__in=batch).update(bin_entry=None)
        yield


def _save_parts(plan: Plan, now: datetime) -> Iterator[None]:
    notes = NoteSaver(plan, now)
    for part in plan.parts.take():
        notes.save(part)
        update_ready_rows(Card, ["variant"], [(name, pk) for pk, name in part.variants.items()])
        restore_cards(cards=Card.with_bin.filter(id__in=part.restored), now=now)
        _save_flags(part)
        _bury(plan, part.buried, now)
        yield
        for reviews in append_histories(owner_id=plan.owner.pk, histories=part.histories):
            plan.reviews += reviews
            yield
    notes.drop_unused_types()


def _save_flags(part: Part) -> None:
    """A flag that has been set here meanwhile stays."""
    for before, after in set(part.flags.values()):
        for batch in batches(pk for pk, flags in part.flags.items() if flags == (before, after)):
            Card.with_bin.filter(id__in=batch, flag=before).update(flag=after)


def _bury(plan: Plan, card_ids: list[int], now: datetime) -> None:
    for batch in batches(card_ids):
        Card.with_bin.filter(id__in=batch).update(buried_until=plan.owner.study_day(now) + 1)


def _save_cards(plan: Plan, now: datetime) -> Iterator[None]:
    by_destination = defaultdict(list)
    for card in sorted(plan.cards, key=attrgetter("position")):
        by_destination[card.destination].append(card)
    for destination, cards in by_destination.items():
        for batch in batches(cards):
            _add_to_deck(plan, destination, batch, now)
            yield


def _add_to_deck(
    plan: Plan, destination: Destination, cards: Sequence[PlannedCard], now: datetime
) -> None:
    deck, waiting = destination.deck, [card for card in cards if not card.hidden_id]
    review_deck_id = deck.pk if offers_to_review(deck) else None
    append_entries(deck=deck, item_ids=(plan.item_ids[card.guid] for card in cards))
    new = _new_cards(plan, waiting, policy_of(deck))
    ids = insert_cards(owner_id=plan.owner.pk, cards=new, review_deck_id=review_deck_id)
    saved = [(card.hidden_id, card) for card in cards if card.hidden_id]
    saved += zip(ids, waiting, strict=True)
    answered = [pk for pk, c in saved if c.hidden_id or (c.history and c.history.results)]
    Card.with_bin.filter(id__in=answered).update(
        bin_entry=None, review_deck=review_deck_id, counted_for=review_deck_id
    )
    _bury(plan, [pk for pk, card in saved if card.is_buried], now)


def _new_cards(plan: Plan, cards: Sequence[PlannedCard], policy: Policy) -> list[NewCard]:
    new = [
        NewCard(
            plan.item_ids[card.guid],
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
