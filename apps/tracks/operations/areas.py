import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.db import transaction

from apps.content.drafts import ItemDraft
from apps.content.models import BinEntry, Deck, Item
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import Added, add_items
from apps.memory.operations.policies import set_deck_policy
from apps.memory.schedulers import Decay

from .. import bundles
from ..models import Area, Track


@transaction.atomic
def create_area(
    *, track: Track, name: str, now: datetime, meanings_in: str = "", **topic: str
) -> Area:
    """`topic` is any of description, guidance and tags. Meanings are in the native language."""
    deck = create_deck(
        owner=track.owner,
        name=name,
        now=now,
        scheduler=Decay.name,
        kind=Deck.Kind.AREA,
        asks=Deck.Asks.BOTH,
        front_language=track.language,
        back_language=meanings_in or track.owner.native_language,
    )
    if track.scheduler != Decay():
        set_deck_policy(deck=deck, scheduler=Decay.name, now=now, **track.policy.options)
    return track.areas.create(deck=deck, **topic)


def add_words(*, area: Area, drafts: Sequence[ItemDraft], now: datetime) -> Added:
    """Each draft has the word as its front and the meaning as its back."""
    drafts = [replace(draft, tags=tuple(area.tags.split())) for draft in drafts]
    if area.meanings_first:
        drafts = [replace(draft, front=draft.back, back=draft.front) for draft in drafts]
    known = Item.objects.filter(
        entries__deck__areas__track=area.track, front__in=[draft.front for draft in drafts]
    )
    same = {(item.front, sense): item.as_draft() for item in known for sense in _senses(item.back)}
    # "ship" and "ship, ferry" are one word with one history. "bank" and "bench" are two.
    drafts = [
        next(filter(None, (same.get((draft.front, s)) for s in _senses(draft.back))), draft)
        for draft in drafts
    ]
    return add_items(deck=area.deck, drafts=drafts, now=now)


def _senses(meaning: str) -> list[str]:
    return [sense.strip() for sense in re.split("[,;]", meaning.casefold())]


@transaction.atomic
def add_starter_area(*, track: Track, starter: bundles.Area, now: datetime) -> Area:
    """Adding it again only restores what is missing."""
    area = track.areas.filter(starter=starter.key).first() or create_area(
        track=track,
        name=f"{track.language_name}: {starter.name}",
        now=now,
        meanings_in="en",
        description=starter.name,
        starter=starter.key,
    )
    drafts = [ItemDraft(w.word, w.meaning, w.reading, notes=w.note) for w in starter.words]
    add_words(area=area, drafts=drafts, now=now)
    return area


def attach_deck(*, track: Track, deck: Deck) -> Area:
    """The deck keeps its scheduler and its settings."""
    return track.areas.get_or_create(deck=deck)[0]


def remove_area(*, area: Area, now: datetime) -> BinEntry | None:
    """An attached deck is only detached. Words that another deck holds stay there."""
    if not area.attached:
        return delete_deck(deck=area.deck, now=now)
    area.delete()
    return None
