"""The ways of asking a word, from the easiest up."""

from enum import StrEnum


class Rung(StrEnum):
    """The values name exercise types."""

    CHOICE = "word_choice"
    TILES = "word_tiles"
    GAP = "word_gap"
    DICTATION = "word_dictation"
    TRANSLATION = "translation"


LADDER = list(Rung)
TOP = [Rung.GAP, Rung.DICTATION, Rung.TRANSLATION]


def rung_for(*, reviews: int, misses: int, can_listen: bool) -> Rung:
    """Each right answer climbs a rung, and each miss drops one. The top three then take turns."""
    ladder, top = ([r for r in each if can_listen or r != Rung.DICTATION] for each in (LADDER, TOP))
    height = max(reviews - 2 * misses, 0)
    return ladder[height] if height < len(ladder) else top[(height - len(ladder)) % len(top)]
