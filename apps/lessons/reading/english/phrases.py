"""The stretches of a sentence that could be a term."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from apps.material.language import could_be_noun
from apps.material.lemmas import listed_lemma
from apps.material.spans import Span

from ..key_words import carries_meaning, compounds_of
from ..terms import MAX_TERM_WORDS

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
# Words that are as often nouns.
_VERB_HERE = re.compile(
    r"\b(?:points? out\b|(?:states?|claims?) that\b|(?:views?|sees?) (?=[\w ]{3,30} as\b))"
    r"|\b(?:can|may|will|must|should|[cw]ould|might|[Tt]hey|[Ww]e|[Yy]ou|who"
    r"|[a-z]+s(?= \w+[^pbimo]ly )) (?:\w+ly |also |often |not )?(\w+)"
)
_OF_A_KIND = re.compile(r" (?:argument|theory|model|effect|hypothesis|approach)\b")
_QUOTED = re.compile(r"[“\"]([a-z][\w-]+(?: [\w-]+){1,2})[,.]?[”\"]")
_ABBREVIATION = re.compile(r" \(([A-Z])[A-Za-z]?[A-Z]+s?\)")
_POINTER = re.compile(r"figure|table|chapter|section|example|instance|et|al", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    span: Span
    is_whole: bool
    """Whether nothing that stands beside it seems to belong to it."""


def phrases_of(sentence: str) -> Iterator[Phrase]:
    for quoted in _QUOTED.finditer(sentence):
        if _fits(quoted[1].split()[0]):
            yield Phrase(Span(*quoted.span(1), quoted[1]), is_whole=True)
    yield from (each for each in _by_their_words(sentence) if not _is_cut_short(each, sentence))


def _is_cut_short(phrase: Phrase, sentence: str) -> bool:
    """Part of what stands in quotation marks."""
    quoted = _QUOTED.match(sentence, phrase.span.start - 1) if phrase.span.start else None
    return quoted is not None


def _by_their_words(sentence: str) -> Iterator[Phrase]:
    words = list(compounds_of(sentence, "en"))
    gaps = (sentence[before.end : word.start] for before, word in pairwise(words))
    joined = [False, *(gap in (" ", "-") for gap in gaps), False]
    verbs = {found.start(found.lastindex or 0) for found in _VERB_HERE.finditer(sentence)}
    units = {found.end() for found in re.finditer("/", sentence)}
    fits = [_fits(w.text) and w.start not in verbs and w.start not in units for w in words]
    for first in (number for number in range(len(words)) if fits[number]):
        begins = not (joined[first] and fits[first - 1]) or _ends_a_phrase(words[first - 1].text)
        links: set[str] = set()
        for last in range(first, min(first + MAX_TERM_WORDS, len(words))):
            text = words[last].text
            if last > first and not joined[last]:
                break
            if not fits[last]:
                if text not in _LINKS - links:
                    break
                links.add(text)
                continue
            ends = not (joined[last + 1] and fits[last + 1]) or _is_verb(words[last + 1].text, text)
            if could_be_noun(text, "en") or last == first:
                start, end = words[first].start, words[last].end
                if not text.endswith(("'s", "’s")):
                    span = Span(start, end, sentence[start:end])
                    short = _ABBREVIATION.match(sentence, end)
                    is_spelt = short and short[1] == span.text[0].upper()
                    yield Phrase(span, bool(is_spelt) if short else begins and ends)
            is_linked = joined[last + 1] and words[last + 1].text in _LINKS
            if _ends_a_phrase(text) and not (
                is_linked or _OF_A_KIND.match(sentence, words[last].end)
            ):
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
