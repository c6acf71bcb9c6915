"""A gloss as the short translations that it lists."""

import re

from apps.material.lemmas import lemma_of
from apps.material.words import words_of

ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
BETWEEN_PHRASES = re.compile(r"[,;/，；、]|\. ")
PARTICLES = {"en": re.compile(r"^(?:to|an?|the) (?=\S)|(?<=\w{3}) to$", re.IGNORECASE)}
# Longer ones explain a word, and do not translate it.
MAX_PHRASE_WORDS = 4

Phrase = tuple[str, ...]


def phrases_of(gloss: str, language: str) -> dict[Phrase, str]:
    """The words that a translation would have, and how the gloss writes them."""
    phrases: dict[Phrase, str] = {}
    particles = PARTICLES.get(language)
    for piece in BETWEEN_PHRASES.split(ASIDE.sub(" ", gloss)):
        written = " ".join(piece.split()).strip('!?."')
        bare = particles.sub("", written) if particles else written
        if not written.startswith(bare):
            written = (written[0].lower() + written[1:])[: written.index(bare) + len(bare)]
        phrase = tuple(word.text.lower() for word in words_of(bare, language))
        if 0 < len(phrase) <= MAX_PHRASE_WORDS:
            phrases.setdefault(phrase, written)
    return phrases


def words_to_match(text: str, language: str) -> set[str]:
    """Its forms and their lemmas. A gloss is matched as written, so "a being" is not in "is"."""
    words = list(words_of(text, language))
    return {word.text.lower() for word in words} | {lemma_of(w, language).lower() for w in words}
