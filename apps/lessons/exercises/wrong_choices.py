"""Which of a prose lesson's other concepts could be taken for one of them."""

from collections.abc import Sequence
from enum import Enum, auto

from apps.content.models import Item
from apps.material.lemmas import CAPITALISE_NOUNS

from ..reading.key_words import stem
from .gaps import occurrences

ENDING = 3
"""So many letters make a family, as with "myopia" and "hyperopia"."""


class Kind(Enum):
    NUMBER = auto()
    NAME = auto()
    TERM = auto()


def plausible(item: Item, others: Sequence[Item], language: str) -> list[str]:
    """Of its kind, the most alike first, and with a capital only if it has one.

    One that the question mentions is seen to be wrong. One that is a part of it, as "economy" is
    of "command economy", may be right too. Equals keep their order, so give the nearest first.
    """
    kind, words = _kind(item, language), _stems(item.front)
    usable = [
        other
        for other in others
        if _kind(other, language) == kind
        and not occurrences(other.front, item.back)
        and not (_stems(other.front) <= words or words <= _stems(other.front))
    ]

    def unlikeness(other: Item) -> tuple[int, bool, int]:
        stems = _stems(other.front)
        ends_otherwise = other.front[-ENDING:] != item.front[-ENDING:]
        return -len(words & stems), ends_otherwise, abs(len(words) - len(stems))

    texts = [other.front for other in sorted(usable, key=unlikeness)]
    if kind != Kind.TERM or language in CAPITALISE_NOUNS:
        return texts
    recased = str.upper if item.front[:1].isupper() else str.lower
    return [recased(text[0]) + text[1:] if text[1:].islower() else text for text in texts]


def _kind(item: Item, language: str) -> Kind:
    """A capital that opens the sentence says nothing."""
    concept = item.front
    if concept[:1].isdigit():
        return Kind.NUMBER
    if language in CAPITALISE_NOUNS or not concept[:1].isupper():
        return Kind.TERM
    is_inside = any(
        item.back[start].isupper() and item.back[:start].rstrip()[-1:] not in ("", *'.!?:“"')
        for start, _ in occurrences(concept, item.back)
    )
    is_possessive = f"{concept}'s" in item.back.replace("’", "'")
    is_title = " " in concept and concept.split()[-1][0].isupper()
    return Kind.NAME if is_inside or is_possessive or is_title else Kind.TERM


def _stems(text: str) -> set[str]:
    return set(map(stem, text.split()))
