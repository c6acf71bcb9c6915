"""The lemma that a word list's entry stands for."""

import re

from apps.material.lemmas import CAPITALISE_NOUNS, lower
from apps.material.words import base_code
from apps.practice.matching import articles_of

# A plural, a second form or a remark: "der Hund, -e", "gehen (zu Fuß)".
REMARK = re.compile(r"\s*[,;/(（].*", re.DOTALL)
ARTICLE = re.compile(r"(\w+['’]|\w+ )(?=\S)")


def headword_of(entry: str, language: str) -> str:
    """Without its article. A list gives dictionary forms, so nothing is lemmatised."""
    entry = REMARK.sub("", entry).strip("¿?¡!. ")
    found = ARTICLE.match(entry)
    if found and lower(found[0], language).strip() in articles_of(language):
        return entry[found.end() :]
    return entry


def key_of(lemma: str, language: str) -> str:
    """Equal for two writings of one lemma. In German a capital makes another word."""
    return lemma if base_code(language) in CAPITALISE_NOUNS else lower(lemma, language)
