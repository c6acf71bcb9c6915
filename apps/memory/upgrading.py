"""Mends what the first release could store wrongly, in its database or its account files.

A migration runs this with the models of its time. So it takes them from the registry that it is
given, and may use no manager, method or field that they lack.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.db.models import Exists, OuterRef, Q

from apps.accounts.days import study_date
from apps.content.batches import batches

from .events import Entry, Kind
from .folding import replayed
from .models.events import event_of
from .schedulers import SCHEDULERS, Adaptive, Leitner, Rating
from .seeds import seed_of
from .tallying import results_of

RECOVERED = "Recovered words"


def mend_version_1(registry: Apps, *, now: datetime, **owned: int) -> None:
    """`owned` is `owner=…` for one learner, or nothing for all."""
    for _ in mending_version_1(registry, now=now, **owned):
        pass


def mending_version_1(registry: Apps, *, now: datetime, **owned: int) -> Iterator[None]:
    """The same, a short step at a time."""

    def rows(label: str) -> Any:
        return registry.get_model(label)._base_manager.filter(**owned)

    cards, events = rows("memory.Card"), registry.get_model("memory.ReviewEvent")._base_manager
    _bin_stray_items(registry, rows("content.Item"), now)
    yield from _rejoin_split_decks(cards, rows("memory.Policy"))

    # A first answer during a change of scheduler left the old one's state under the new one.
    last = events.filter(card=OuterRef("pk"), sequence=OuterRef("sequence"))
    is_unswitched = Exists(last.exclude(policy__scheduler_name=OuterRef("policy__scheduler_name")))
    following = events.filter(card=OuterRef("card"), sequence=OuterRef("sequence") + 1)
    out_of_order = events.filter(Exists(following.filter(at__lt=OuterRef("at"))))
    # A close or hinted answer counted towards a tidbit's mastery.
    is_near_miss = Exists(events.filter(card=OuterRef("pk"), rating=Rating.HARD))
    overrated = Q(is_near_miss, policy__scheduler_name=Adaptive.name)
    for batch in batches(list(cards.filter(sequence__gt=0).values_list("id", flat=True)), 500):
        these = cards.model._base_manager.filter(id__in=batch)
        switching = set(these.filter(is_unswitched).values_list("id", flat=True))
        faulty = switching.union(out_of_order.filter(card__in=batch).values_list("card", flat=True))
        faulty.update(these.filter(overrated).values_list("id", flat=True))
        yield
        for card in these.filter(id__in=faulty).select_related("policy", "owner"):
            _refold(card, switched_at=now if card.pk in switching else None)
            yield


def _bin_stray_items(registry: Apps, items: Any, now: datetime) -> None:
    """An edit could bring back a word that had just been deleted, in no deck."""
    entry_type = registry.get_model("content.DeckItem")
    has_deck = Exists(entry_type._base_manager.filter(item=OuterRef("pk")))
    strays = items.filter(~has_deck).exclude(kind="factor")

    def create(label: str, **fields: Any) -> Any:
        return registry.get_model(label)._base_manager.create(**fields)

    for owner_id in set(strays.values_list("owner", flat=True)):
        named = {"owner_id": owner_id, "name": RECOVERED}
        entry = create("content.BinEntry", kind="deck", removed_at=now, **named)
        deck = create("content.Deck", bin_entry=entry, created_at=now, **named)
        create("memory.Policy", owner_id=owner_id, deck=deck, scheduler_name=Leitner.name)
        for position, item in enumerate(list(strays.filter(owner=owner_id)), 1):
            items.filter(pk=item.pk).update(kind="word", bin_entry=entry)
            item.cards.update(bin_entry=entry, review_deck=None)
            place = {"former_deck": deck, "position": position, "was_followed": True}
            create("content.DeckItem", item=item, bin_entry=entry, **place)


def _rejoin_split_decks(cards: Any, policies: Any) -> Iterator[None]:
    """An import during a change of scheduler left its cards on the old one."""
    for policy in list(policies.filter(is_current=True).exclude(deck=None)):
        left = cards.filter(policy__deck=policy.deck_id)
        left.exclude(policy__scheduler_name=policy.scheduler_name).update(policy=policy)
        yield


def _refold(card: Any, *, switched_at: datetime | None) -> None:
    rows = list(card.events.select_related("policy").order_by("sequence"))
    if switched_at:
        switch = card.events.model(
            owner=card.owner,
            card=card,
            sequence=card.sequence + 1,
            kind=Kind.SWITCH.value,
            at=switched_at,
            study_date=study_date(switched_at, ZoneInfo(card.owner.time_zone)),
            data={"from": rows[-1].policy.scheduler_name},
            policy=card.policy,
            state_before=card.state,
        )
        rows.append(switch)
    log = [Entry(row.sequence, _scheduler_of(row.policy), event_of(row)) for row in rows]
    columns = replayed(log, _scheduler_of(card.policy), seed=seed_of(card.uuid))
    vars(card).update(columns, sequence=len(log))
    card.save()
    if switched_at:
        rows[-1].state_after = card.state
        rows[-1].save()
    card.tallies.all().delete()
    for day, result in results_of(log):
        card.tallies.create(owner=card.owner, item_id=card.item_id, day=day, result=result)


def _scheduler_of(policy: Any) -> Any:
    return SCHEDULERS[policy.scheduler_name](**policy.options)
