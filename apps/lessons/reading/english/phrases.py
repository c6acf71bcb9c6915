"""The stretches of a sentence that could be a term."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from apps.material.language import could_be_noun
from apps.material.lemmas import listed_lemma
from apps.material.spans import Span

from ..key_words import carries_meaning, compounds_of

MAX_WORDS = 6
_LINKS = {"of", "by"}
_LEADS = re.compile(
    r"(?:called|termed|named|dubbed|so-called|term|phrase|defined?|defines|calls?|involves?|causes?"
    r"|uses?|used|using|includes?|including|like|known)",
    re.IGNORECASE,
)
_VERBS = re.compile(
    r"(?:refers?|means?|describes?|consists?|involves?|occurs?|happens?|exists?|argues?|asserts?"
    r"|holds|suggests?|proposes?|posits|maintains|says|focuses|emphasi[sz]es|includes?|uses|seeks"
    r"|provides?|allows?|becomes?|became|makes?|made|takes?|took|tends?|began|comes?|came|gives?"
    r"|requires?|identifies|represents|results|whereby|wherein|contains?|depends?"
    r"|shows?|looks|helps?|called|known|termed)"
)
_ABBREVIATION = re.compile(r" \(([A-Z])[A-Za-z]?[A-Z]+s?\)")
_POINTER = re.compile(r"figure|table|chapter|section|example|instance|et|al", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    span: Span
    is_whole: bool
    """Whether nothing that stands beside it seems to belong to it."""


def phrases_of(sentence: str) -> Iterator[Phrase]:
    words = list(compounds_of(sentence, "en"))
    gaps = (sentence[before.end : word.start] for before, word in pairwise(words))
    joined = [False, *(gap in (" ", "-") for gap in gaps), False]
    fits = [_fits(word.text) for word in words]
    for first in (number for number in range(len(words)) if fits[number]):
        begins = not (joined[first] and fits[first - 1]) or _ends_a_phrase(words[first - 1].text)
        links = 0
        for last in range(first, min(first + MAX_WORDS, len(words))):
            text = words[last].text
            if last > first and not joined[last]:
                break
            if not fits[last]:
                if text not in _LINKS or (links := links + 1) > 1:
                    break
                continue
            ends = not (joined[last + 1] and fits[last + 1]) or _is_verb(words[last + 1].text, text)
            if could_be_noun(text, "en") or last == first:
                start, end = words[first].start, words[last].end
                if not text.endswith(("'s", "’s")):
                    span = Span(start, end, sentence[start:end])
                    short = _ABBREVIATION.match(sentence, end)
                    is_spelt = short and short[1] == span.text[0].upper()
                    yield Phrase(span, bool(is_spelt) if short else begins and ends)
            if _ends_a_phrase(text) and not (joined[last + 1] and words[last + 1].text in _LINKS):
                break


def _fits(word: str) -> bool:
    is_cue = _LEADS.fullmatch(word) or _VERBS.fullmatch(word) or _POINTER.fullmatch(word)
    return carries_meaning(word, "en") and not is_cue


def _ends_a_phrase(word: str) -> bool:
    """A possessive, an adverb, a plural or a verb in -s seldom describes the next word."""
    if word[0].isupper():
        return word.endswith(("'s", "’s"))
    return bool(re.search(r"(?:[^sui]s|[^pbimo]ly)$", word)) and not word.endswith("ics")


def _is_verb(word: str, after: str) -> bool:
    return word.islower() and (
        not could_be_noun(word, "en")
        or (after.islower() and _ends_a_phrase(after))
        or (not word.endswith(("s", "ing")) and listed_lemma(word, "en") not in (word, None))
    )
