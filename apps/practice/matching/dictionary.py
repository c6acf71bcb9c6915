"""Which words a language really has."""

from apps.material.lemmas import listed_lemma

from .languages import Language


def lemma_of(word: str, language: Language) -> str | None:
    """None for what is no word, and in a language that has no list."""
    lemma = listed_lemma(word, language.code)
    return lemma and lemma.lower()


def is_word(word: str, language: Language) -> bool:
    return lemma_of(word, language) is not None
