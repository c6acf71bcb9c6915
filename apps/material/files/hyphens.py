"""Words that a line's end has broken."""

import re

from ..language import language_of
from ..lemmas import listed_lemma

HYPHENS = "-\u2010\xad"
# German and its like write a new compound as one word, which no list has.
HYPHENATE_COMPOUNDS = {"en", "fr", "pt"}
MIN_PART_LENGTH = 4
# Lists have "infra-structure" beside "infrastructure", as they have "wellknown".
PREFIXES = {
    *("anti", "auto", "co", "counter", "de", "extra", "hyper", "infra", "inter", "intra", "macro"),
    *("micro", "multi", "over", "post", "pre", "re", "semi", "sub", "super", "trans", "ultra"),
    *("un", "under"),
}

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN = re.compile(r"(?<![\w-])([\w-]{1,40}[^\W\d])([-\u2010])[ \t]*\n([^\W\d]\S*) ?")


class Spellings:
    """Tells a compound from a broken word, by the text's other words and by the language's."""

    def __init__(self, text: str) -> None:
        self._known = {word.casefold() for word in _WORD.findall(text)}
        self._language = language_of(text)

    def keeps_hyphen(self, above: str, below: str) -> bool:
        """`above` ends in the hyphen."""
        head, tail = _WORD.findall(above)[-1].casefold(), _WORD.findall(below)[0].casefold()
        if head + tail in self._known:
            return False
        if f"{head}-{tail}" in self._known or (below[0].isupper() and above[-2].islower()):
            return True
        # A program that breaks words itself uses a hyphen of its own.
        if above[-1] != "-":
            return False
        if head in PREFIXES and listed_lemma(head + tail, self._language):
            return False
        if "-" in head or "-" in (listed_lemma(f"{head}-{tail}", self._language) or ""):
            return True
        if self._language not in HYPHENATE_COMPOUNDS or listed_lemma(head + tail, self._language):
            return False
        parts = (head, tail)
        return all(len(p) >= MIN_PART_LENGTH and listed_lemma(p, self._language) for p in parts)


def with_words_rejoined(text: str) -> str:
    """For prose that was copied out of a PDF. A poet's one broken word stays as it is."""
    broken = [found for found in _BROKEN.finditer(text) if found[3][0].islower()]
    if len(broken) < 2 and not any(found[2] != "-" for found in broken):
        return text
    spellings = Spellings(text)

    def rejoined(found: re.Match[str]) -> str:
        if not found[3][0].islower():
            return found[0]
        hyphen = "-" if spellings.keeps_hyphen(found[1] + found[2], found[3]) else ""
        return f"{found[1]}{hyphen}{found[3]}" + ("\n" if found[0].endswith(" ") else "")

    return _BROKEN.sub(rejoined, text)
