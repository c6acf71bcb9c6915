"""The form under which a dictionary lists a word, by simplemma's lists and rules."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from .japanese import JapaneseWord
from .spans import Span
from .words import base_code

if TYPE_CHECKING:
    from simplemma.strategies import LemmatizationStrategy

# A list is read when it is first needed, in up to a second, and then takes up to 20 MB.
LISTS_KEPT = 4
LIST_NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}
# The rules take time by the square of a word's length.
MAX_WORD_LENGTH = 100
CAPITALISE_NOUNS = {"de", "lb"}
DOTLESS_I_LANGUAGES = {"tr", "az"}
JOINED_PRONOUN = {
    "es": re.compile(r"(?<=\w\w)(?:[mts]e|l[aeo]s?|n?os)$"),
    "it": re.compile(r"(?<=\w\w)(?:[mtscv][ie]|gli|l[aeio]|ne)$"),
}
UNSTRESSED = str.maketrans("áéíóú", "aeiou")
# What an apostrophe has taken from the word before it.
ELIDED = {
    "fr": {"c": "ce", "d": "de", "j": "je", "l": "le", "m": "me", "n": "ne", "qu": "que"}
    | {"s": "se", "t": "te"},
    "it": {"c": "ci", "d": "di", "l": "il", "m": "mi", "n": "ne", "s": "si", "t": "ti"}
    | {"all": "a", "dall": "da", "dell": "di", "nell": "in", "sull": "su"},
    "ca": {"d": "de", "l": "el", "m": "em", "n": "en", "s": "es", "t": "et"},
}


class _Strategies(NamedTuple):
    lists: "LemmatizationStrategy"
    lists_and_rules: "LemmatizationStrategy"


@cache
def _strategies() -> _Strategies:
    """Most processes never need a lemma, and need not load the library."""
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy  # noqa: PLC0415
    from simplemma.strategies.dictionaries import StreamDictionaryFactory  # noqa: PLC0415

    lists = StreamDictionaryFactory(cache_max_size=LISTS_KEPT)
    return _Strategies(DictionaryLookupStrategy(lists), DefaultStrategy(dictionary_factory=lists))


def lower(text: str, language: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("İ", "i").replace("’", "'")
    return (text.replace("I", "ı") if base_code(language) in DOTLESS_I_LANGUAGES else text).lower()


def listed_lemma(form: str, language: str) -> str | None:
    """None for what is no word, and in a language that has no list."""
    return _ask(_strategies().lists, form, language)


def other_lemmas(lemma: str, language: str) -> list[str]:
    """To try when a dictionary lacks that lemma, as it lacks a verb with its pronouns joined on."""
    guesses, stem = [listed_lemma(lemma, language)], lemma
    while (pronoun := JOINED_PRONOUN.get(language)) and (found := pronoun.search(stem)):
        stem = stem[: found.start()]
        verbs = (listed_lemma(each, language) for each in (stem, stem.translate(UNSTRESSED)))
        guesses += [verb for verb in verbs if verb and verb.endswith(("r", "re"))]
    return [guess for guess in guesses if guess and guess != lemma]


def lemma_of(word: Span, language: str) -> str:
    if isinstance(word, JapaneseWord):
        return word.lemma
    return _lemma_of_form(word.text, base_code(language))


@lru_cache(maxsize=20_000)
def _lemma_of_form(form: str, language: str) -> str:
    small = lower(form, language)
    if whole := ELIDED.get(language, {}).get(small):
        return whole
    # The lists are read with Python's idea of case, which is not Turkish's.
    form = unicodedata.normalize("NFC", form).replace("’", "'")
    if form.lower() != small and not listed_lemma(form, language):
        form = small
    return _ask(_strategies().lists_and_rules, form, language) or small


def _ask(strategy: "LemmatizationStrategy", form: str, language: str) -> str | None:
    if not 0 < len(form) <= MAX_WORD_LENGTH:
        return None
    try:
        return strategy.get_lemma(form, LIST_NAMES.get(language, language))
    except ValueError:
        return None
