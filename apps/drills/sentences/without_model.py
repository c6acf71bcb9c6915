"""With no model, the bundle's sentences test grammar and the pack's test words, by turns."""

from collections.abc import Callable, Sequence
from datetime import datetime

from apps.tracks.models import Track

from ..translations import Translation
from .built_in import Stock
from .choosing import Way
from .from_pack import next_from_pack


def next_sentence(
    track: Track, asked: Sequence[Translation], way: Way, now: datetime
) -> Translation | None:
    is_grammars_turn = track.ticks.exists() and not (asked and asked[-1].grammar)
    # Each source changes direction by itself, or taking turns would give each only one.
    from_pack = [each for each in asked if not each.sentence_key]
    built_in = [each for each in asked if each.sentence_key]
    sources: list[Callable[[], Translation | None]] = [
        lambda: next_from_pack(track, from_pack, way, now),
        lambda: Stock(track, now).next_after(built_in, way),
    ]
    found = (source() for source in (sources[::-1] if is_grammars_turn else sources))
    return next(filter(None, found), None)
