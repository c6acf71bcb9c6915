"""A word's other form, as lists abbreviate it: bueno/a, petit, -e."""

from .accents import without_accents
from .dictionary import is_word
from .languages import Language

ENDINGS = frozenset(
    [
        "a",
        "as",
        "e",
        "es",
        "enne",
        "ère",
        "ere",
        "esa",
        "ette",
        "euse",
        "ienne",
        "ière",
        "in",
        "innen",
        "ive",
        "le",
        "na",
        "ne",
        "o",
        "os",
        "ra",
        "s",
        "se",
        "te",
        "trice",
        "triz",
        "ve",
    ]
)
MAX_LETTERS_REPLACED = 4


def with_ending(word: str, ending: str, language: Language) -> str:
    """It may be added, or take the place of the last letters: heureux/euse."""
    bare, start = without_accents(word, language), without_accents(ending, language)[0]
    cuts = range(1, min(MAX_LETTERS_REPLACED, len(word) - 1) + 1)
    overlapping = [cut for cut in cuts if len(ending) > 2 and bare[-cut] == start]
    usual = len(ending) if word.removesuffix("s").endswith(("o", "e")) and start in "ao" else 0
    tried = [*overlapping, usual, 0, 1]
    forms = [stem[: len(word) - cut] + ending for cut in tried for stem in (word, bare)]
    return next((form for form in forms if form != word and is_word(form, language)), forms[0])
