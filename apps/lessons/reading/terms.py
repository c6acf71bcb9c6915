"""The words and phrases that matter in one text."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from apps.material.language import could_be_noun, is_plain_word
from apps.material.spans import Span, width

from .key_words import carries_meaning, compounds_of, stem

Key = tuple[str, ...]
"""A term's stems, the same for all its spellings."""

MAX_TERM_WORDS = 6
MAX_WORDS = 3
"""Of a phrase that the text does not introduce as a term."""

# With no grammar to ask, a noun is known by the company it keeps.
_BEFORE_NOUN = {
    "en": "a an the of in on for with from by into this that these his her their our its my"
    " your each any some between about through",
    "es": "el la los las un una de del en con por al su sus cada",
    "fr": "le la les l un une des de du d en au aux son sa ses",
    "it": "il lo la i gli le l un una di del della in",
    "pt": "o a os as um uma de do da em no na",
    "nl": "de het een van in",
}
_POSSESSIVE = re.compile(r"['’]s$")
_INFLECTED = re.compile(r"(?:[^sui]s|ly)$")


def key_of(term: str, language: str) -> Key:
    return tuple(stem(word.text) for word in compounds_of(term, language))


def uses_of(keys: Collection[Key], sentence: str, language: str) -> Iterator[tuple[Key, Span]]:
    """Where these terms stand in the sentence. Of two that overlap, the longer counts."""
    words = compounds_of(sentence, language) if keys else []
    stems, first = _key(words), 0
    while first < len(words):
        runs = (stems[first : first + size] for size in range(MAX_TERM_WORDS, 0, -1))
        if key := next((run for run in runs if run in keys), ()):
            text = _POSSESSIVE.sub(
                "", sentence[words[first].start : words[first + len(key) - 1].end]
            )
            yield key, Span(words[first].start, words[first].start + len(text), text)
        first += len(key) or 1


class Terms:
    """Weighs a term by how often the text uses it, and how much like a noun."""

    def __init__(self, sentences: Iterable[str], headings: Iterable[str], language: str) -> None:
        self.language = language
        self.uses: Counter[Key] = Counter()
        self._uses_as_noun: Counter[Key] = Counter()
        self._names: set[Key] = set()
        self._in_heading = {key for text in headings for key, _ in self.found_in(text)}
        for sentence in sentences:
            for previous, run in self._runs(sentence):
                self._count(previous, run)

    def found_in(self, sentence: str) -> Iterator[tuple[Key, Span]]:
        """Every word or phrase of the sentence that has the shape of a term."""
        for _, run in self._runs(sentence):
            for words in self._phrases(run):
                text = _POSSESSIVE.sub("", sentence[words[0].start : words[-1].end])
                yield _key(words), Span(words[0].start, words[0].start + len(text), text)

    def weight(self, key: Key, spelling: str) -> float:
        uses, name = self.uses[key], key in self._names
        noun = name or self._uses_as_noun[key] > 0.1 * uses
        last = spelling.split()[-1]
        if len(key) > 1 and uses < 2 and not name and (not noun or _looks_like_verb(last)):
            return 0
        weight = (1 + math.log(uses)) * min(width(spelling) / 6, 1.5) * (1 + 0.4 * (len(key) - 1))
        weight *= 1.5 if key in self._in_heading else 1
        weight *= 1.3 if name else 1
        if self.language == "de" or self.language in _BEFORE_NOUN:
            weight *= 1 if noun else 0.1
        if (not name or len(key) == 1) and is_plain_word(last, self.language):
            weight *= 0.7 if len(key) > 1 else 0.2
        if not name and key not in self._in_heading and spelling == last and last.endswith("ing"):
            weight *= 0.4
        return weight if could_be_noun(last, self.language) else 0.2 * weight

    def _runs(self, sentence: str) -> Iterator[tuple[str, list[Span]]]:
        """Meaningful words that only spaces part, each run with the word before it."""
        previous, run, end = "", list[Span](), 0
        for word in compounds_of(sentence, self.language):
            fragment = sentence[end : word.start] in {".", "_"}  # As in "notes.txt".
            meaningful = carries_meaning(word.text, self.language) and not fragment
            if run and (not meaningful or sentence[end : word.start].strip()):
                yield previous, run
                previous, run = run[-1].text, []
            if meaningful:
                run.append(word)
            else:
                previous = word.text.lower()
            end = word.end
        if run:
            yield previous, run

    def _phrases(self, run: list[Span]) -> Iterator[list[Span]]:
        for last in range(len(run)):
            yield run[last : last + 1]
            for first in reversed(range(max(0, last + 1 - MAX_WORDS), last)):
                if not self._can_modify(run[first].text, run[first + 1].text):
                    break
                yield run[first : last + 1]

    def _can_modify(self, word: str, following: str) -> bool:
        if word[0].isupper() and following[0].isupper():
            return not _POSSESSIVE.search(word)
        if self.language == "de":
            return word[0].islower() and following[0].isupper()
        inflected = self.language == "en" and _INFLECTED.search(word)
        return not inflected and not is_plain_word(word, self.language)

    def _count(self, previous: str, run: list[Span]) -> None:
        # In "the mechanics created by" a participle trails the noun.
        nouns = [word for word in run if could_be_noun(word.text, "en")]
        head = nouns[-1] if nouns and self.language == "en" else run[0]
        introduced = previous in _BEFORE_NOUN.get(self.language, "").split()
        for words in self._phrases(run):
            key = _key(words)
            self.uses[key] += 1
            opens_sentence = not previous and words[0] is run[0]
            if not opens_sentence and all(word.text[0].isupper() for word in words):
                self._names.add(key)
            edge = head is words[-1 if self.language == "en" else 0]
            # "Chlorophyll absorbs", "Enzymes are": a subject needs no article.
            verb = run[len(words) : len(words) + 1]
            subject = opens_sentence and all(word.text.endswith(("s", "ed")) for word in verb)
            self._uses_as_noun[key] += (introduced and edge) or subject


def _looks_like_verb(word: str) -> bool:
    """The second word of "the cell divides" or "the task remaining"."""
    return word.endswith(("s", "ing")) and not word.endswith(("ics", "ss", "is", "us"))


def _key(words: list[Span]) -> Key:
    return tuple(stem(word.text) for word in words)
