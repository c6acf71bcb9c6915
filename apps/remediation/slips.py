"""The right stem with the wrong ending, article or order."""

import re
from enum import StrEnum

from rapidfuzz.distance import Prefix

from apps.content.search import fold
from apps.practice.matching import articles_of

MOST_WRONG_ENDINGS = 2
LONGEST_ENDING = 4
# The answer checker knows the articles that start a dictionary entry. Sentences have these too.
INFLECTED_ARTICLES = {
    "de": "einen einem einer eines",
    "el": "οι τα τον την τη του της των τους τις ένας ένα έναν ενός μια μία μιας",
    "es": "unos unas",
    "fr": "du des de d",
}
# Each preposition, and the words in which an article has merged with it.
MERGED_ARTICLES = {
    "de": {"an": "am ans", "bei": "beim", "in": "im ins", "von": "vom", "zu": "zum zur"},
    "el": {"σε": "στο στον στη στην στα στους στις"},
    "es": {"a": "al", "de": "del"},
    "fr": {"a": "au aux"},
}


class Slip(StrEnum):
    ARTICLE = "article"
    ORDER = "word order"
    ENDING = "ending"


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))


def slip_in(given: str, expected: str, language: str) -> Slip | None:
    typed, wanted = words_in(given), words_in(expected)
    if not typed or typed == wanted:
        return None
    if sorted(typed) == sorted(wanted):
        return Slip.ORDER
    typed, wanted = (_without_articles(each, language) for each in (typed, wanted))
    if len(typed) != len(wanted):
        return None
    differing = [pair for pair in zip(typed, wanted, strict=True) if pair[0] != pair[1]]
    if not differing:
        return Slip.ARTICLE
    if len(differing) <= MOST_WRONG_ENDINGS and all(_share_a_stem(*pair) for pair in differing):
        return Slip.ENDING
    return None


def near_misses(expected: str, language: str) -> list[str]:
    """The answer as it would be with another article, or with two words changed over."""
    words = expected.split()
    articles = sorted(each for each in articles_of(language) if not each.endswith("'"))
    if len(words) > 1 and words[0].lower() in articles:
        others = [each for each in articles if each != words[0].lower()]
        cased = [each.capitalize() if words[0][0].isupper() else each for each in others]
        return [" ".join([article, *words[1:]]) for article in cased]
    # The first and last words stay, as a capital or a full stop would give the answer away.
    swaps = (
        [*words[:at], words[at + 1], words[at], *words[at + 2 :]]
        for at in range(1, min(len(words) - 2, 4))
    )
    return [" ".join(swapped) for swapped in swaps if swapped != words]


def _without_articles(words: list[str], language: str) -> list[str]:
    code = language.partition("-")[0]
    articles = words_in(" ".join([*articles_of(language), INFLECTED_ARTICLES.get(code, "")]))
    prepositions = {
        word: preposition
        for preposition, merged in MERGED_ARTICLES.get(code, {}).items()
        for word in words_in(merged)
    }
    return [prepositions.get(word, word) for word in words if word not in articles]


def _share_a_stem(one: str, other: str) -> bool:
    stem = Prefix.similarity(one, other)
    shortest_stem = 3 if one.isascii() else 2
    ending = max(len(one), len(other)) - stem
    return stem >= shortest_stem and ending <= min(stem, LONGEST_ENDING)
