"""Making one log of two, for cards that ask the same. Call it under the lock."""

from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from django.db.models import F

from ..events import Entry, Event, Kind, ordered
from ..folding import replayed
from ..models import Card, MergedCard, Tally
from ..replay import logs_of
from .log import CARD_FIELDS, append_events


def merge_cards(*, kept: Card, other: Card, now: datetime) -> int:
    """Gives `kept` the other's log and leaves that one new, so that each answer counts once.

    Returns by how much the sequence numbers of the events that moved have grown.
    """
    offset = kept.sequence
    kept.flag = kept.flag or other.flag
    if (other.last_day or 0) > (kept.last_day or 0):
        kept.counted_for_id = other.counted_for_id
    events = _joining_events(kept, other, now)

    other.events.update(card=kept, sequence=F("sequence") + offset, target=F("target") + offset)
    # Appending a merge counts the card's tallies afresh, and takes these out of the day totals.
    Tally.objects.filter(card=other).update(card=kept, item=kept.item_id)
    kept.sequence += other.sequence
    append_events([(kept, event) for event in events])
    kept.save(update_fields=["flag"])

    other.merged.update(card=kept)
    MergedCard.objects.create(former_uuid=other.uuid, card=kept)
    vars(other).update(replayed([], other.policy.scheduler, seed=""))
    other.uuid, other.sequence, other.counted_for = uuid4(), 0, None
    other.save(update_fields=["uuid", *CARD_FIELDS])
    return offset


def _joining_events(kept: Card, other: Card, now: datetime) -> list[Event]:
    """Suspending or resetting one of two copies was never meant for the other."""
    at = max(now, kept.last_at or now, other.last_at or now)
    day, logs = kept.owner.study_day(at), logs_of([kept, other])
    own, theirs = ordered(logs[kept.pk]), ordered(logs[other.pk])
    resets = _resets_after(own, _learned_since(theirs))
    resets += [kept.sequence + each for each in _resets_after(theirs, _learned_since(own))]
    events = [Event(Kind.AMEND, at, day, target=each, data={"for": "merge"}) for each in resets]
    events.append(Event(Kind.MERGE, at, day))
    if kept.card_state.suspended != other.card_state.suspended:
        events.append(Event(Kind.RESUME, at, day))
    return events


def _learned_since(log: Sequence[Entry]) -> datetime | None:
    """When the progress that the card has now began."""
    since = None
    for event in (entry.event for entry in log):
        if event.kind == Kind.RESET:
            since = None
        elif event.kind in (Kind.IMPORT, Kind.DUE) or (event.kind == Kind.REVIEW and event.rating):
            since = since or event.at
    return since


def _resets_after(log: Sequence[Entry], time: datetime | None) -> list[int]:
    resets = (entry for entry in log if entry.event.kind == Kind.RESET)
    return [entry.sequence for entry in resets if time and entry.event.at >= time]
