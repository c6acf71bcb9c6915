"""Orders a word's senses by how often the translations of its sentences use them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable

from apps.material.lemmas import lemma_of
from apps.material.words import base_code, words_of

from ..models import Sense
from .staging import Staging

ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）")
BETWEEN_PHRASES = re.compile(r"[,;/，；、]")
LEADING_PARTICLE = {"en": re.compile(r"^(?:to|an?|the) (?=\S)", re.IGNORECASE)}
# Longer ones explain a word, and do not translate it.
MAX_PHRASE_WORDS = 4
# A dictionary's own order is evidence too, and gives way only to a clear difference.
STEP = 1.3
SENSES = "SELECT text, part, reading, source FROM meaning WHERE {} ORDER BY source, -score, rowid"

Phrase = tuple[str, ...]


class Senses:
    """Show it every sentence with `observe`, and then ask for them `ranked`."""

    def __init__(self, staging: Staging, lemmas: Collection[str]) -> None:
        self._db, self._into, self._lemmas = staging.db, base_code(staging.languages.into), lemmas
        self._found: dict[str, dict[Phrase, int]] = {}
        for lemma in lemmas:
            phrases = [each for sense in self._listed(lemma) for each in self._phrases(sense.text)]
            if phrases:
                self._found[lemma] = dict.fromkeys(phrases, 0)
        self._total = 0
        self._with_lemma: Counter[str] = Counter()
        self._with_word: Counter[str] = Counter()
        self.confirmed: Counter[str] = Counter()
        """For each lemma, how many of its sentences' translations have one of its meanings."""

    def observe(self, lemmas: Iterable[str], translation: str) -> set[str]:
        """Returns the lemmas that the translation has a meaning of."""
        if not (self._found and translation):
            return set()
        spans = list(words_of(translation, self._into))
        # A gloss is matched as it is written, so "a being" is not found in "is".
        words = {each.text.lower() for each in spans}
        words.update(lemma_of(each, self._into).lower() for each in spans)
        self._total += 1
        self._with_word.update(words)
        confirmed = set()
        for lemma in lemmas:
            self._with_lemma[lemma] += 1
            found = self._found.get(lemma, {})
            for phrase in filter(words.issuperset, found):
                found[phrase] += 1
                confirmed.add(lemma)
        self.confirmed.update(confirmed)
        return confirmed

    def ranked(self, lemma: str) -> list[Sense]:
        def standing(sense: Sense) -> int:
            uses = [self._uses(lemma, phrase) for phrase in self._phrases(sense.text)]
            return -math.floor(math.log(max([0, *uses]) + 1, STEP))

        senses = self._listed(lemma)
        return sorted(senses, key=standing) if self.confirmed[lemma] else senses

    def _uses(self, lemma: str, phrase: Phrase) -> float:
        """Beyond what chance would give, since any translation may have "be" or "the"."""
        chance = math.prod(self._with_word[word] / self._total for word in phrase)
        return self._found[lemma][phrase] - chance * self._with_lemma[lemma]

    def _listed(self, lemma: str) -> list[Sense]:
        """A lemma that the sentences write in kana also has the meanings of its other spellings."""
        found = self._db.execute(SENSES.format("headword = ?"), [lemma]).fetchall()
        if lemma in self._lemmas:
            found += self._db.execute(SENSES.format("reading = ? AND reading != ''"), [lemma])
        return [
            Sense(text, part, reading, source, place)
            for place, (text, part, reading, source) in enumerate(dict.fromkeys(found))
        ]

    def _phrases(self, gloss: str) -> list[Phrase]:
        texts = [each.strip() for each in BETWEEN_PHRASES.split(ASIDE.sub(" ", gloss))]
        if particle := LEADING_PARTICLE.get(self._into):
            texts = [particle.sub("", each) for each in texts]
        phrases = [tuple(w.text.lower() for w in words_of(text, self._into)) for text in texts]
        return [phrase for phrase in phrases if 0 < len(phrase) <= MAX_PHRASE_WORDS]
