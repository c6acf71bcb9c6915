"""Writes a deck's new items that have progress ahead, hidden, and later shows them."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from apps.content.batches import batches
from apps.content.models import Deck, Item
from apps.content.operations import ItemRows, insert_items, items_by_fingerprint
from apps.memory.models import Card, Policy
from apps.memory.operations.cards import offers_to_review
from apps.memory.operations.history import History, NewCard, insert_cards
from apps.memory.operations.policies import move_cards
from apps.memory.queries import learner_options, policy_of, proposed_scheduler
from apps.memory.schedulers import FSRS, SCHEDULERS, Scheduler

from ..hiding.rows import HiddenRows
from ..outcomes import Progress
from .progress import events_for, progress_of
from .reading import DeckFile
from .schema import CardProgress, Entry

ENTRIES_PER_TRANSACTION = 1000


class Shown(NamedTuple):
    item_ids: set[int]
    cards: list[tuple[int, str]]
    """Each card's item id and direction."""
    strangers: int
    """How many follow the file's scheduler rather than the deck's."""


class WrittenAhead:
    """`deck` is the one that the entries are expected to join, unless that will be a new one."""

    def __init__(
        self, hidden: HiddenRows, file: DeckFile, deck: Deck | None, now: datetime
    ) -> None:
        self._hidden, self._file, self._deck, self._now = hidden, file, deck, now
        self._owner = hidden.owner
        self._policy = policy_of(deck) if deck else self._new_policy(file.heading.scheduler)
        self._others: dict[str, Policy] = {}
        self._item_ids: dict[int, int] = {}
        """By fingerprint."""
        self._met: set[int] = set()

    def write(self, progress: Progress) -> None:
        entries = self._file.entries
        for number, batch in enumerate(batches(entries, ENTRIES_PER_TRANSACTION)):
            progress("Saving your progress", number * ENTRIES_PER_TRANSACTION / len(entries))
            if studied := list(self._studied_and_new(batch)):
                self._write(studied)

    def hand_policies_to(self, deck: Deck) -> None:
        """Takes them out of their hidden deck. Call it before `show`."""
        if self._deck is None and self._policy.pk:
            self._policy.refresh_from_db()  # Its options are then as JSON has them.
            current = policy_of(deck)
            suits = (current.scheduler_name, current.options) == (
                self._policy.scheduler_name,
                self._policy.options,
            )
            if suits:
                deck.policies.update(is_current=False)
            self._policy.deck, self._policy.is_current = deck, suits
            self._policy.save()
        others = [policy.pk for policy in self._others.values()]
        Policy.objects.filter(id__in=others).update(deck=None, is_current=True)

    def show(self, deck: Deck, fingerprints: Sequence[int]) -> Shown:
        """An item that the learner has made meanwhile stands, and ours stays hidden."""
        ours = {each: self._item_ids.pop(each) for each in fingerprints if each in self._item_ids}
        theirs = items_by_fingerprint(self._owner, list(ours))
        item_ids = [item_id for each, item_id in ours.items() if each not in theirs]
        Item.with_bin.filter(id__in=item_ids).update(
            bin_entry=None, front_language=deck.front_language, back_language=deck.back_language
        )
        cards = Card.with_bin.filter(item__in=item_ids)
        rows = list(cards.values_list("item", "variant", "policy"))
        review_deck = deck if offers_to_review(deck) else None
        cards.filter(variant__in=deck.directions).update(bin_entry=None, review_deck=review_deck)
        cards.filter(variant__in=deck.unasked_directions).update(bin_entry=None)
        if rows and (current := policy_of(deck)) != self._policy:
            move_cards(cards=cards.filter(policy=self._policy.pk), policy=current, now=self._now)
        strangers = sum(policy_id != self._policy.pk for *_, policy_id in rows)
        return Shown(set(item_ids), [row[:2] for row in rows], strangers)

    def _studied_and_new(self, entries: list[Entry]) -> Iterator[tuple[Entry, dict[str, History]]]:
        """Of two equal entries only the first can be new."""
        fingerprints = [entry.draft.fingerprint for entry in entries]
        known = items_by_fingerprint(self._owner, fingerprints)
        named = self._owner.items.filter(uuid__in=[each.uuid for each in entries if each.uuid])
        known_uuids = set(named.values_list("uuid", flat=True))
        for entry, fingerprint in zip(entries, fingerprints, strict=True):
            is_met = fingerprint in self._met
            self._met.add(fingerprint)
            if is_met or fingerprint in known or entry.uuid in known_uuids:
                continue
            if theirs := progress_of(entry, self._owner, self._now):
                yield entry, {way.value: self._history(each) for way, each in theirs.items()}

    def _history(self, theirs: CardProgress) -> History:
        """Only its own scheduler can read a state, so the card goes to that one."""
        policy = self._policy
        if theirs.state and theirs.scheduler != policy.scheduler_name:
            if theirs.scheduler not in self._others:
                self._others[theirs.scheduler] = self._new_policy(theirs.scheduler)
            policy = self._others[theirs.scheduler]
        history = History(policy)
        history.add(events_for(history.state, policy.scheduler, theirs, self._owner, self._now))
        return history

    def _new_policy(self, name: str) -> Policy:
        heading, scheduler = self._file.heading, self._scheduler(name)
        options = vars(scheduler)
        if self._deck is None and name == heading.scheduler == FSRS.name and heading.retention:
            options = options | {"retention": heading.retention}
        return Policy(owner=self._owner, scheduler_name=name, options=options)

    def _scheduler(self, name: str) -> Scheduler[Any]:
        if self._deck:
            return proposed_scheduler(self._deck, name)
        return SCHEDULERS[name](**learner_options(self._owner, name))

    def _write(self, studied: list[tuple[Entry, dict[str, History]]]) -> None:
        rows = ItemRows.of([entry.draft for entry, _ in studied])
        with self._hidden.lock() as entry:
            for policy in (self._policy, *self._others.values()):
                if policy.pk is None:
                    self._hidden.save_policy(policy)
            ids = insert_items(owner=self._owner, rows=rows, now=self._now, bin_entry_id=entry.pk)
            cards = [
                NewCard(item_id, direction, Card.Flag.NONE.value, history.policy.pk, history)
                for item_id, (_, histories) in zip(ids, studied, strict=True)
                for direction, history in histories.items()
            ]
            insert_cards(owner_id=self._owner.pk, cards=cards, bin_entry_id=entry.pk)
        self._item_ids.update(zip(rows.fingerprints, ids, strict=True))
