"""A track goes to the bin with its own areas. Attached decks and its grammar's history stay."""

from datetime import datetime

from apps.content.models import BinEntry, Deck
from apps.memory.operations.binning import take_deck, to_bin
from apps.memory.operations.restoring import restore

from ..models import OWN_KINDS, Track


def delete_track(*, track: Track, now: datetime) -> BinEntry | None:
    def take(entry: BinEntry) -> int:
        for area in track.areas.filter(deck__kind__in=OWN_KINDS).select_related("deck"):
            take_deck(area.deck, entry)
        return Track.objects.filter(pk=track.pk).update(bin_entry=entry)

    return to_bin(track.owner, BinEntry.Kind.TRACK, str(track), now, take)


def on_restore(*, entry: BinEntry, item_ids: list[int], now: datetime) -> str:
    tracks = Track.with_bin.filter(bin_entry=entry)
    if entry.owner.tracks.filter(starred=True).exists():
        tracks.update(starred=False)
    tracks.update(bin_entry=None)

    # An area that went to the bin before its track did has nowhere else to be.
    own_areas = Deck.objects.filter(owner=entry.owner, kind__in=OWN_KINDS)
    homeless = own_areas.exclude(areas__track__in=entry.owner.tracks.all())
    homes = Track.with_bin.filter(areas__deck__in=homeless, bin_entry__emptied=False)
    if (track := homes.first()) and track.bin_entry:
        restore(entry=track.bin_entry, now=now)
        return f"“{track}” was in the bin too, and is back with it."
    return ""


def on_destroy(*, entry: BinEntry) -> None:
    Track.with_bin.filter(bin_entry=entry).delete()
