"""Which words a language really has, by simplemma's lists of forms and their lemmas."""

from collections.abc import Callable
from functools import cache

from .languages import Language

# A list is read when it is first needed, in up to a second, and then takes up to 20 MB.
LISTS_KEPT = 4
LIST_NAMES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs", "fil": "tl"}


@cache
def _lookup() -> Callable[[str, str], str | None]:
    """Most processes never check a near miss, and need not load the library."""
    from simplemma.strategies import DictionaryLookupStrategy  # noqa: PLC0415
    from simplemma.strategies.dictionaries import StreamDictionaryFactory  # noqa: PLC0415

    return DictionaryLookupStrategy(StreamDictionaryFactory(cache_max_size=LISTS_KEPT)).get_lemma


def lemma_of(word: str, language: Language) -> str | None:
    """None for what is no word, and in a language that has no list."""
    try:
        lemma = _lookup()(word, LIST_NAMES.get(language.code, language.code))
    except ValueError:
        return None
    return lemma and lemma.lower()


def is_word(word: str, language: Language) -> bool:
    return lemma_of(word, language) is not None
