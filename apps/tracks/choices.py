"""Meanings to offer beside a word's own."""

from random import Random

from apps.lexicon.phrases import phrases_of

from .word_lists import Entry, WordList

CHOICES = 4
NEIGHBOURS = 60
MAX_CHOICE_LENGTH = 60
PARTS_OF_A_NOUN = {"m", "f", "n", "mf", "mp", "fp"}


def meanings_to_offer(words: WordList, entry: Entry, meaning: str, rng: Random) -> list[str]:
    """With its own, in a random order. The others are of words as common, and of the same kind."""
    first_rank = max(min(entry.rank - NEIGHBOURS // 2, words.size - NEIGHBOURS), 1)
    others = [w for w in words.entries(first_rank, NEIGHBOURS) if w.lemma != entry.lemma]
    rng.shuffle(others)
    others.sort(key=lambda w: (len(w.meaning) > MAX_CHOICE_LENGTH, _kind(w) != _kind(entry)))
    offered = [meaning]
    for other in others:
        taken = [entry.meaning, *offered]
        if not any(share_a_meaning(other.meaning, each, words.meanings_in) for each in taken):
            offered.append(other.meaning)
        if len(offered) == CHOICES:
            break
    rng.shuffle(offered)
    return offered


def share_a_meaning(one: str, other: str, language: str) -> bool:
    return one == other or bool(phrases_of(one, language).keys() & phrases_of(other, language))


def _kind(entry: Entry) -> tuple[str, bool]:
    return "noun" if entry.part in PARTS_OF_A_NOUN else entry.part, entry.meaning.startswith("to ")
